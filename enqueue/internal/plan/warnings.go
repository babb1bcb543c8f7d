package plan

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/store"
)

// warn lists what goes otherwise than the user may expect.
func (p *planner) warn(stored Batch, sources naming.Pairing) {
	say := func(format string, args ...any) { p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...)) }
	for _, rule := range sources.IdleRules {
		say("the rule %q paired no input with an answer; it is matched against the paths in the batch", rule)
	}
	if shifted := p.shiftedPaths(stored); len(shifted) > 0 {
		say("this run adds files that the batch has under shifted paths: %d, such as %s. Unless they were moved, "+
			"the sources were named otherwise; the same --root DIR on every run keeps the paths the same", len(shifted), shifted[0])
	}
	if p.Sync && p.wasAlone != "" {
		say("--sync spares every path that may be in %s, which is unreadable and had other paths "+
			"as the only source; give --root DIR to keep them the same", p.wasAlone)
	}
	if p.Sync && p.Partial {
		say("--sync removes nothing, since the source was not read to its end")
	}
	for _, source := range slices.Sorted(maps.Keys(p.spared)) {
		if source == "" {
			say("--sync removes nothing, since the source has no input at all; to delete a whole batch, use puzzleq prune")
		} else {
			say("--sync removes nothing under %s, since that source has no input at all; to remove its files, leave it out", source)
		}
	}
	if len(p.Mends) > 0 {
		say("the stored bytes of %d of the files were damaged, and are replaced; have the disk of Postgres checked", len(p.Mends))
	}
}

// shiftedPaths returns the absent files that come again with more or fewer leading folders, as when other sources are named.
func (p *planner) shiftedPaths(stored Batch) (shifted []string) {
	if p.Missing == 0 {
		return nil
	}
	type copyAt struct {
		sum  [sha256.Size]byte
		path string
	}
	whole, tails := map[copyAt]bool{}, map[copyAt]bool{}
	for _, v := range p.Versions {
		if v.Reason == store.NewPath {
			whole[copyAt{v.Input.Sum, v.Input.Path}] = true
			for _, tail := range tailsOf(v.Input.Path) {
				tails[copyAt{v.Input.Sum, tail}] = true
			}
		}
	}
	for _, f := range stored.Files {
		_, isMissing := slices.BinarySearch(p.Tally.MissingPaths, f.Path)
		_, isRemoved := slices.BinarySearch(p.Removals, f.Path)
		isNew := func(tail string) bool { return whole[copyAt{f.Sum, tail}] }
		if (isMissing || isRemoved) && (tails[copyAt{f.Sum, f.Path}] || slices.ContainsFunc(tailsOf(f.Path), isNew)) {
			shifted = append(shifted, f.Path)
		}
	}
	return shifted
}

// tailsOf returns what follows each slash of a path.
func tailsOf(path string) (tails []string) {
	for _, tail, found := strings.Cut(path, "/"); found; _, tail, found = strings.Cut(tail, "/") {
		tails = append(tails, tail)
	}
	return tails
}
