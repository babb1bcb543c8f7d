package solver

import (
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// Extract returns one case of a file as a file of its own, in the contest's format. Cases and pairs count
// from 1, and pair 0 means all the pairs. The kind may be empty, as in [Options].
// An invalid file gives the [*Error] that [Solve] would.
func Extract(ctx context.Context, data []byte, kind Kind, caseNo, pairNo int) ([]byte, error) {
	c, err := chooseCase(ctx, data, kind, caseNo, pairNo)
	if err != nil {
		return nil, err
	}
	if size := len(c.kind.Columns); pairNo > 0 {
		c.Values = c.Values[(pairNo-1)*size : pairNo*size]
	}
	return append(appendCase(nil, c.kind, &c.Case), closing...), nil
}

// A chosenCase is an unsolved case, with the number of cases in its file and the number of its own pairs.
type chosenCase struct {
	puzzle.Case
	kind         *puzzle.Definition
	cases, pairs int
}

// chooseCase reads a whole file and returns one case. It fails if the file has no such case or pair. pairNo may be 0
// for no particular pair.
func chooseCase(ctx context.Context, data []byte, kind Kind, caseNo, pairNo int) (*chosenCase, error) {
	var f file
	if err := f.open(ctx, data, kind); err != nil {
		return nil, err
	}
	var chosen chosenCase
	var other puzzle.Case
	for !f.done {
		c := &other
		if f.cases+1 == caseNo {
			c = &chosen.Case
		}
		c.Values = c.Values[:0]
		if err := f.next(c); err != nil {
			return nil, err
		}
	}
	if chosen.Number == 0 {
		return nil, fmt.Errorf("there is no case %d: the file has %s", caseNo, text.Count(f.cases, "case"))
	}
	if chosen.kind, chosen.cases = f.kind, f.cases; f.kind.HasPairs() {
		chosen.pairs = len(chosen.Values) / len(f.kind.Columns)
	}
	if pairNo < 0 || pairNo > chosen.pairs {
		return nil, fmt.Errorf("there is no pair %d: %s has %s", pairNo, place(f.kind, caseNo, 0), text.Count(chosen.pairs, "pair"))
	}
	return &chosen, nil
}
