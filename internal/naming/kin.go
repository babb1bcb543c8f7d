package naming

import (
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
)

// Kin returns keys for a path. Two files with no key in common have no bearing on each
// other in a [Pairing], so a group that shares none with the rest can be paired by itself.
func (r Rules) Kin(path string) []uint64 {
	name, _ := label.Unnumbered(path)
	name = label.TrimCompression(name)
	stem, _ := cutWordExt(name)
	forms := outlineOf(name).forms
	names := append(forms[:], outlineOf(stem).forms[bare])
	for _, target := range targets(name, 1) {
		names = append(names, target.Path)
	}
	for _, rule := range r.answers {
		if answer, ok := rule.apply(name); ok {
			names = append(names, answer)
		}
	}
	var keys []uint64
	for _, name := range names {
		if key := hash(label.Fold(name)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
