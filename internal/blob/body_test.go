package blob

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/workload"
)

func roundTrip(t *testing.T, plain []byte) (folded bool) {
	t.Helper()
	body := encode(plain)
	if got := decode(body); got == nil || !bytes.Equal(got, plain) {
		t.Fatalf("%q came back as %q", plain, got)
	}
	return bytes.HasPrefix(body, []byte(foldedMark))
}

func TestGridsComeBackExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	folded := 0
	const rounds = 3000
	for range rounds {
		var plain []byte
		for range rng.IntN(4) {
			grid := workload.Maze(rng, 1+rng.IntN(40), 1+rng.IntN(9))
			if rng.IntN(2) == 0 {
				grid = workload.Board(rng, 1+rng.IntN(40), 1+rng.IntN(9), rng.Float64(), 1)
			}
			end := []string{"\n", "\r\n", "\r", " \n"}[rng.IntN(4)*rng.IntN(2)]
			plain = append(plain, bytes.ReplaceAll(grid, []byte("\n"), []byte(end))...)
		}
		for i := rng.IntN(4); i > 0 && len(plain) > 0; i-- {
			plain[rng.IntN(len(plain))] = []byte{'/', '\\', ' ', 'X', '\n', '\r', byte(rng.Uint32())}[rng.IntN(7)]
		}
		if roundTrip(t, plain[:len(plain)-rng.IntN(min(3, len(plain)+1))]) {
			folded++
		}
	}
	if folded < rounds/4 || folded == rounds {
		t.Errorf("%d of %d were folded, which leaves one form untested", folded, rounds)
	}
}

func TestOnlyTheTwoSymbolsAreFolded(t *testing.T) {
	for _, s := range styles {
		row := strings.Repeat(string([]byte{s.zero, s.one, s.one}), 7) + s.end
		for x := range len(row) {
			for other := range 256 {
				plain := []byte(strings.Repeat(row, 5))
				plain[len(row)+x] = byte(other)
				if got := unfold(fold(plain)); !bytes.Equal(got, plain) {
					t.Fatalf("%q came back as %q", plain, got)
				}
			}
		}
	}
}

// This is the stored form, which must stay readable.
func TestFoldedForm(t *testing.T) {
	const plain, folded = "9 2\n\\///////\\\n/\\\\//////\n X     X\r\n", "\x22\x0d" + "\x049 2\n\x00\x09\x02\x00\x03\x08\x01\x00" + "\x01\x01\x06\x00\x82"
	if got := unfold([]byte(folded)); string(got) != plain {
		t.Errorf("unfolded to %q", got)
	}
}

func TestDamageIsNeverReadAsOtherBytes(t *testing.T) {
	for _, plain := range [][]byte{workload.Maze(rand.New(rand.NewPCG(1, 0)), 30, 9), []byte("Maze #1:\nThere are no cycles.\n\n")} {
		body := encode(plain)
		var damaged [][]byte
		for i := range body {
			for bit := range 8 {
				flipped := bytes.Clone(body)
				flipped[i] ^= 1 << bit
				damaged = append(damaged, flipped)
			}
			if damaged = append(damaged, body[:i]); i != len(foldedMark) {
				damaged = append(damaged, body[i:])
			}
		}
		for _, body := range damaged {
			if got := decode(body); got != nil && !bytes.Equal(got, plain) {
				t.Errorf("%q was read as %q", body, got)
			}
		}
	}
}

func FuzzBody(f *testing.F) {
	f.Add([]byte("8 2\n////\\\\\\\\\n\\\\\\\\////\n0 0\n"))
	f.Fuzz(func(t *testing.T, plain []byte) { roundTrip(t, plain) })
}
