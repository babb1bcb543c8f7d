package text

import (
	"math/rand/v2"
	"testing"
)

// A trailing tab changes no number, but makes Split take its slow path instead of splitClean.
func TestCleanLinesSplitAsOthersDo(t *testing.T) {
	const symbols = "00123456789    ,x"
	rng := rand.New(rand.NewPCG(1, 0))
	s := NewScanner(t.Context(), nil)
	for range 50_000 {
		line := make([]byte, rng.IntN(16))
		for i := range line {
			line[i] = symbols[rng.IntN(len(symbols))]
		}
		var got, want Numbers
		s.Split(line, &got)
		s.Split(append(line, '\t'), &want)
		if got.Count != want.Count || got.Values != want.Values || got.Starts != want.Starts || got.Tail != min(want.Tail, len(line)) {
			t.Fatalf("%q gives %+v, and with a tab after it %+v", line, got, want)
		}
	}
}
