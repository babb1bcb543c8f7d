package solver

import (
	"context"
	"strings"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

type (
	// A Picture is one case with what proves its answer, such as a cycle or a path. It can be drawn
	// without knowing the kind of puzzle. It has a Title, a Caption, and a grid of Width x Height Cells.
	// Over the grid go Lines (the cycles or the path), Marks (a pair's squares) and, for an impossible
	// pair, the Region that its first square can reach.
	//
	// Cells are named by column and row, from 1 at the top left. Points are in half
	// cells from the grid's top left corner, with Y growing downward, so the cell in
	// column c and row r has its centre at (2c-1, 2r-1).
	Picture = puzzle.Picture
	// A Polyline is a chain of straight strokes through Points: a maze's cycle or a board's path.
	Polyline = puzzle.Polyline
	// A Point is a position in a [Picture], in half cells.
	Point = puzzle.Point
	// Cell is the content of one cell of a [Picture].
	Cell = puzzle.Cell
)

// The contents that a cell can have.
const (
	Empty     = puzzle.Empty
	Piece     = puzzle.Piece
	Slash     = puzzle.Slash
	Backslash = puzzle.Backslash
)

// Explain solves one case of a file, and returns a picture that shows why its answer is right. Cases and pairs count
// from 1. Pair 0 means the first pair, if the case has any. The kind may be empty, as in [Options]. An invalid file
// gives the [*Error] that [Solve] would.
func Explain(ctx context.Context, data []byte, kind Kind, caseNo, pairNo int) (*Picture, error) {
	c, err := chooseCase(ctx, data, kind, caseNo, pairNo)
	if err != nil {
		return nil, err
	}
	pairNo = max(pairNo, min(c.pairs, 1))
	picture, err := c.kind.Explain(ctx, &c.Case, max(pairNo-1, 0))
	if err != nil {
		return nil, err
	}
	title := place(c.kind, caseNo, pairNo)
	picture.Title = strings.ToUpper(title[:1]) + title[1:]
	picture.Case, picture.Cases, picture.Pair, picture.Pairs = caseNo, c.cases, pairNo, c.pairs
	return picture, nil
}
