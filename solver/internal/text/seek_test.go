package text

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSeekNumbersAgreesWithReadingEachLine(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	pieces := []string{"\n", "\n", "\r", "\r\n", " ", ",", "X", "x", "X X  XX X   ", "0", "12", "3 4", "\u00A0"}
	for i := range 3000 {
		var data []byte
		for range rng.IntN(40) {
			if data = append(data, pieces[rng.IntN(len(pieces))]...); i < 5 {
				data = append(data, strings.Repeat(" ", rng.IntN(2)*(pollBytes-rng.IntN(16)))...)
			}
		}
		plain, seeking := NewScanner(t.Context(), data), NewScanner(t.Context(), data)
		var got, want Numbers
		for line, ok := plain.Next(); ok; line, ok = plain.Next() {
			if plain.Split(line, &want); want.Count == 0 {
				continue
			}
			if !seeking.SeekNumbers(&got) || string(got.Line) != string(line) || got.Values != want.Values || got.Tail != want.Tail {
				t.Fatalf("%.200q: got %.40q, want %.40q", data, got.Line, line)
			}
		}
		if seeking.SeekNumbers(&got) {
			t.Fatalf("%.200q: got %.40q after the last line", data, got.Line)
		}
	}
}
