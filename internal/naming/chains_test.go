package naming

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestChainsAgreeWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var c chains[int]
	want := map[uint64][]int{}
	for i := range 3 * pageSize {
		key := rng.Uint64N(40)<<40 | rng.Uint64N(200) // many share a bucket
		if got := slices.Collect(c.at(key)); !slices.Equal(got, want[key]) || c.hasMore(key, 2) != (len(got) > 2) {
			t.Fatalf("after %d values, key %x has %v, want %v", i, key, got, want[key])
		}
		c.add(key, i)
		want[key] = slices.Insert(want[key], 0, i)
	}
}
