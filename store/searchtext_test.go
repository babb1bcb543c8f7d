package store

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestAPathIsFoundByItsPartsAndItsOtherSpellings(t *testing.T) {
	test.Check(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200"), flag.Set("rapid.nofailfile", "true")))
	pieces := []string{"@AZ[`az{", "E", "é", "e\u0301\u0323", "ᾳ", "ß", "İ", "Σ", "ς", "한", "\u212a", `\\`, `\x`, "*", "?", "[", "]", "(", "."}
	name := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(t *rapid.T) {
		folder, part := name.Draw(t, "folder"), name.Draw(t, "part")
		stored := folder + "/" + name.Draw(t, "before") + part + ".in"
		for _, typed := range []string{part, "*" + part + ".IN", folder + "/*", norm.NFC.String(stored), norm.NFD.String(stored)} {
			if !newSearch(typed).finds(stored) {
				t.Errorf("%q is not found by %q", stored, typed)
			}
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	for _, path := range []string{"archive/Week12/0123456.in", "archive/Été 12/0123456.in", "アーカイブ/迷路12/0123456.in"} {
		for _, typed := range []string{"none", "*.in", "*2/?.in"} {
			b.Run(path+" "+typed, func(b *testing.B) {
				s := newSearch(typed)
				for b.Loop() {
					s.finds(path)
				}
			})
		}
	}
}
