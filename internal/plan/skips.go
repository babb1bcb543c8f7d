package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/store"
)

// planSkips counts the files that are not used, and compares them with the stored ones.
func (p *planner) planSkips(stored map[string]naming.Skip, sources naming.Pairing) {
	skips, unlisted := slices.Concat(sources.Skips, p.waiting), maps.Clone(stored)
	slices.SortFunc(skips, func(a, b naming.Skip) int { return strings.Compare(a.Path, b.Path) })
	skips = slices.DeleteFunc(skips, func(s naming.Skip) bool { return naming.IsUnder(s.Path, p.Unsettled) })
	for _, skip := range skips {
		if old := stored[skip.Path]; old != skip {
			p.Skips, p.Idle = append(p.Skips, skip), p.Idle && !skip.Unreadable && !old.Unreadable
		}
		delete(unlisted, skip.Path)
	}
	p.count(skips)

	forget := func(path string) {
		if old, found := unlisted[path]; found && !naming.IsUnder(path, p.Unsettled) {
			p.StaleSkips, p.Idle = append(p.StaleSkips, path), p.Idle && !old.Unreadable
			delete(unlisted, path)
		}
	}
	for i := 0; i < len(sources.Tests) && len(unlisted) > 0; i++ {
		t := &sources.Tests[i]
		if forget(t.Input.Path); t.Expected != nil {
			forget(t.Expected.Path)
		}
	}
	for path, old := range unlisted {
		// A watch forgets skips even in an empty source. Otherwise every upload would leave its temporary name behind.
		_, spared := p.emptySourceOf(path)
		if old.IsFault() && p.elsewhere[path] && !p.rules.Excluded(path) {
			p.Tally.OldFaults = append(p.Tally.OldFaults, store.Skip(old))
		} else if old.IsFault() || (p.Sync && !spared || p.Repeated) && p.presenceOf(path) == absent {
			forget(path)
		}
	}
	slices.SortFunc(p.Tally.OldFaults, func(a, b store.Skip) int { return strings.Compare(a.Path, b.Path) })
	slices.Sort(p.StaleSkips)
}

// count adds the skips to the tally. They must be sorted by path.
func (p *planner) count(skips []naming.Skip) {
	t, byReason := &p.Tally, map[string]store.SkipCount{}
	for _, skip := range skips {
		if skip.IsFault() {
			t.Faults = append(t.Faults, store.Skip(skip))
		}
		if skip.Unreadable {
			p.Unreadable = append(p.Unreadable, skip)
			continue
		}
		c := byReason[skip.Reason]
		byReason[skip.Reason] = store.SkipCount{Reason: skip.Reason, Files: c.Files + 1, FirstPath: cmp.Or(c.FirstPath, skip.Path)}
		if skip.Advice != "" {
			t.Unpaired, t.FirstUnpaired = t.Unpaired+1, cmp.Or(t.FirstUnpaired, skip.Path)
		}
	}
	t.Unreadable, t.Skipped = int64(len(p.Unreadable)), slices.AppendSeq([]store.SkipCount{}, maps.Values(byReason))
	slices.SortFunc(t.Skipped, func(a, b store.SkipCount) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(a.Reason, b.Reason))
	})
}
