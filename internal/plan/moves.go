package plan

import (
	"crypto/sha256"
	"path"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// A likeness is what a test has in common with a stored file.
type likeness struct {
	input, expected [sha256.Size]byte
	name            string
}

// likenesses go from the closest to the loosest, so that among copies of one input each finds its own former path.
var likenesses = []func(likeness) likeness{
	func(l likeness) likeness { return l },
	func(l likeness) likeness { return likeness{input: l.input, expected: l.expected} },
	func(l likeness) likeness { return likeness{input: l.input, name: l.name} },
	func(l likeness) likeness { return likeness{input: l.input} },
}

// vacate notes that the bytes of a stored input have left its path in this run. Empty bytes tell no file from another.
func (p *planner) vacate(f *File) {
	if !f.Missing && f.Size > 0 && f.Sum != [sha256.Size]byte{} {
		p.vacated = append(p.vacated, f)
	}
}

// findMoves gives each vacated path to at most one version that brings the same bytes to another.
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
	p.Tally.Moves = slices.Grow(p.Tally.Moves, len(movedOn)) // so that pointers into it stay good
	for i := range p.Versions {
		if v := &p.Versions[i]; v.Move != nil {
			// To overwrite a test is more than a move, unless that test has moved too.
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
