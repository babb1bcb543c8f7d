package solver

import (
	"slices"

	"github.com/puzzleq/puzzleq/solver/game"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/maze"
)

// definitions is the one list of puzzle kinds.
var definitions = []*puzzle.Definition{
	maze.Definition(),
	game.Definition(),
}

// Kind names a kind of puzzle: "maze" or "game". The empty Kind asks for
// detection, and is the kind of a file that has no cases.
type Kind string

// Column describes one value in a result's rows. Its fields are Name, Key (it helps to identify the row within its
// file) and Answer (it is computed, not read from the file).
type Column = puzzle.Column

// Kinds returns every kind.
func Kinds() []Kind {
	kinds := make([]Kind, len(definitions))
	for i, d := range definitions {
		kinds[i] = kindOf(d)
	}
	return kinds
}

// Columns describes the rows of this kind's results; case_no comes first.
// It returns nil for an empty or unknown kind.
func (k Kind) Columns() []Column {
	if d := k.definition(); d != nil {
		return slices.Clone(d.Columns)
	}
	return nil
}

func (k Kind) definition() *puzzle.Definition {
	for _, d := range definitions {
		if d.Name == string(k) {
			return d
		}
	}
	return nil
}

func kindOf(d *puzzle.Definition) Kind {
	if d == nil {
		return ""
	}
	return Kind(d.Name)
}
