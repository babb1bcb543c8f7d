package intake

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/test"
)

// The inputs are more than a spool keeps in memory.
func TestRosterAndWaitingRoomWorkWithOrWithoutADisk(t *testing.T) {
	const inputs = 6000
	input := func(i int) hashedInput {
		name := fmt.Sprint(i, strings.Repeat("N", 1000))
		in := hashedInput{Input: Input{Path: name, Key: []string{name, "key" + name}[i%2], Data: []byte(name[:i%999]), Size: int64(i % 999)}}
		in.Profile.Kind, in.Profile.Foreign, in.Profile.Memory, in.KindForced, in.sum = "maze", i%3 == 0, int64(i), i%5 == 0, in.hash()
		return in
	}
	for _, hasDisk := range []bool{true, false} {
		t.Setenv("TMPDIR", t.TempDir()+map[bool]string{false: "/none"}[hasDisk])
		var r roster
		var room waitingRoom
		admitted := 0
		for i := range inputs {
			in := input(i)
			if r.add(&in.Input, storedAs{int64(i), ^uint64(i), int64(2 * i)}); room.admit(&in, inputs) {
				admitted++
			}
		}
		listed := 0
		test.Check(t, r.each(func(in naming.Input, as storedAs) {
			if want := input(listed); in != want.forPairing() || as != (storedAs{int64(listed), ^uint64(listed), int64(2 * listed)}) {
				t.Fatalf("input %d is listed as %.9v, %v", listed, in, as)
			}
			listed++
		}))
		seats := room.callAll()
		for i, at := range seats {
			if got := test.Must(room.read(at)); fmt.Sprint(got) != fmt.Sprint(input(i)) {
				t.Fatalf("input %d came back changed", i)
			}
		}
		if listed != inputs || len(seats) != admitted || admitted == 0 || admitted == inputs != hasDisk {
			t.Errorf("with a disk: %t; %d listed, %d admitted and %d let out", hasDisk, listed, admitted, len(seats))
		}
		r.spool.Close()
		room.spool.Close()
	}
}

func TestWaitingInputsGiveWayOnAShortDisk(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir()+"/none")
	l := &lease{scan: 1}
	s := &Scan{lease: l, census: beginCensus(t.Context(), l), pairing: naming.NewPairing(naming.Rules{}), contents: contents{byStart: map[uint32]int32{}}}
	sent := 0
	feed := s.Feed(func(p Parcel) error { sent += len(p.inputs); return nil })
	defer feed.Close()
	const inputs = pack.MaxBytes / maxWaitingSize
	for round, want := range []int{0, 2 * inputs} {
		var chunk Chunk
		for i := range inputs {
			name := fmt.Sprint(round, "/", i)
			chunk.Inputs = append(chunk.Inputs, Input{Path: name, Key: name, Data: make([]byte, maxWaitingSize), Size: maxWaitingSize})
			chunk.Answers = append(chunk.Answers, Expected{Path: name + ".ans", Targets: []naming.Target{{Key: name + ".in"}}})
		}
		if test.Check(t, feed.Add(t.Context(), chunk)); sent != want {
			t.Errorf("after chunk %d, %d inputs were sent, want %d", round+1, sent, want)
		}
	}
}
