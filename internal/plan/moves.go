package plan

import (
	"crypto/sha256"
	"path"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// A likeness holds the fields on which a test and a stored file are compared to detect a move.
type likeness struct {
	input, expected [sha256.Size]byte
	name            string
}

// likenesses are tried from the strictest to the loosest, so that each copy of one input finds its own former path.
var likenesses = []func(likeness) likeness{
	func(l likeness) likeness { return l },
	func(l likeness) likeness { return likeness{input: l.input, expected: l.expected} },
	func(l likeness) likeness { return likeness{input: l.input, name: l.name} },
	func(l likeness) likeness { return likeness{input: l.input} },
}

// vacate records that a stored input has left its path in this run, so it may have moved. Empty files are ignored,
// since they all look alike.
func (p *planner) vacate(f *File) {
	if !f.Missing && f.Size > 0 && f.Sum != [sha256.Size]byte{} {
		p.vacated = append(p.vacated, f)
	}
}

// findMoves matches each vacated path with at most one new version that has the same input at another path.
func (p *planner) findMoves() {
	if len(p.vacated) == 0 {
		return
	}
	movedOn := map[string]bool{}
	for _, compared := range likenesses {
		origins := map[likeness][]int{}
		for i, f := range p.vacated {
			if f != nil {
				key := compared(likeness{f.Sum, f.ExpectedSum, path.Base(f.Path)})
				origins[key] = append(origins[key], i)
			}
		}
		for i := 0; i < len(p.Versions) && len(origins) > 0; i++ {
			v := &p.Versions[i]
			if v.Move != nil || v.Reason != store.NewPath && v.Reason != store.InputChanged {
				continue
			}
			key := compared(likeness{v.Input.Sum, expectedSumOf(v.Test), path.Base(v.Input.Path)})
			if found := origins[key]; len(found) > 0 {
				move(v, p.vacated[found[0]])
				movedOn[v.Move.From], p.vacated[found[0]], origins[key] = true, nil, found[1:]
			}
		}
	}
	p.Tally.Moves = slices.Grow(p.Tally.Moves, len(movedOn)) // so that appending keeps pointers into it valid
	for i := range p.Versions {
		if v := &p.Versions[i]; v.Move != nil {
			// A move that overwrites another test is not pure, unless that test has moved too.
			v.Move.Pure = v.Move.Pure && (v.Reason == store.NewPath || movedOn[v.Input.Path])
			p.Tally.Moves = append(p.Tally.Moves, *v.Move)
			v.Move = &p.Tally.Moves[len(p.Tally.Moves)-1]
		}
	}
}

func move(v *Version, from *File) {
	pure := from.ExpectedSum == expectedSumOf(v.Test) && from.Kind == v.Input.Kind && from.Comparison == v.Comparison && from.Setback == None
	v.Move = &store.Move{From: from.Path, To: v.Input.Path, Pure: pure}
}

// IsPureMove reports that nothing about the test has changed but its path.
func (v Version) IsPureMove() bool { return v.Move != nil && v.Move.Pure }
