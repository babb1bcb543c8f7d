package puzzle

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// Whichever way rows are packed, reading stops at the first that is not clean, and leaves no bit of it.
func TestReadCleanAgreesWithPlainReading(t *testing.T) {
	t.Parallel()
	const height = 4
	rng, a := rand.New(rand.NewPCG(1, 0)), NewAlphabet(' ', 'X')
	for width := 1; width <= 4*vectorSize+2; width++ {
		for range 30 {
			var data []byte
			var got, want Grid
			got.Reset(width, height)
			want.Reset(width, height)
			clean, size := rng.IntN(height+1), 0
			for y := range height {
				for x := range width {
					bit := rng.IntN(2)
					if data = append(data, " X"[bit]); bit == 1 && y < clean {
						want.Set(x, y)
					}
				}
				if y == clean {
					data[len(data)-1-rng.IntN(width)] = "\x00!xY\xA0\xD8\n"[rng.IntN(7)]
				}
				if data = append(data, []string{"\n", "\n", "\n", "\r\n"}[rng.IntN(4)]...); y < clean {
					size = len(data)
				}
			}
			tail := bytes.Repeat([]byte{'0'}, wordSize+rng.IntN(2*vectorSize))
			s := text.NewScanner(t.Context(), slices.Concat(data, tail))
			rows := a.ReadClean(&s, &got, 0)
			if rows != clean || s.Line() != clean || len(s.Text())-len(s.Rest()) != size || !bytes.Equal(got.Bits, want.Bits) {
				t.Fatalf("%q: got %d rows as %x, want %d as %x", data, rows, got.Bits, clean, want.Bits)
			}
		}
	}
}
