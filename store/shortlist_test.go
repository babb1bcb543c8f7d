package store

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func lowerOneByOne(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

func TestLoweringChangesOnlyASCIICapitals(t *testing.T) {
	for pair := range 1 << 16 {
		// Seventeen bytes put both of the pair in every other place of a word, and one past it.
		text := bytes.Repeat([]byte{byte(pair), byte(pair >> 8)}, 9)[:17]
		if got, want := string(appendLower([]byte("X"), text)), "X"+lowerOneByOne(string(text)); got != want {
			t.Fatalf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestShortlistsAgreeWithSorting(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		word := func(letters int) (word string) {
			for range letters {
				word += []string{"a", "A", "b", "/", "1", "é", "É"}[rng.IntN(7)]
			}
			return word
		}
		filter := Filter{Search: word(rng.IntN(4)), After: word(rng.IntN(2))}
		shares := []*shortlist{newShortlist(filter), newShortlist(filter), newShortlist(filter)}
		var want []string
		for range rng.IntN(12) {
			var list []byte
			for range 1 + rng.IntN(maxPackFiles) {
				path := word(1 + rng.IntN(9))
				list = append(append(list, path...), 0)
				if path > filter.After && strings.Contains(lowerOneByOne(path), lowerOneByOne(filter.Search)) {
					want = append(want, path)
				}
			}
			shares[rng.IntN(len(shares))].sift(list)
		}
		got := merged(shares)
		slices.Sort(want)
		want = slices.Compact(want)
		if !slices.Equal(got.paths, want[:min(len(want), shortlistPaths)]) || got.complete() != (len(want) <= shortlistPaths) ||
			len(want) > 0 && string(got.last) != want[len(want)-1] {
			t.Fatalf("seed %d, %+v: %d paths of %d, the last %q", seed, filter, len(got.paths), len(want), got.last)
		}
	}
}

func BenchmarkSift(b *testing.B) {
	list := bytes.Repeat([]byte("Regional-Contests/Season-0999/Problem-Data/secret/a159fe09-case-0999009.in\x00"), maxPackFiles)
	for _, search := range []string{"777", "nothing", ".IN"} {
		b.Run(search, func(b *testing.B) {
			s := newShortlist(Filter{Search: search, After: "z"})
			b.SetBytes(int64(len(list)))
			for b.Loop() {
				s.sift(list)
			}
		})
	}
}
