// Package game solves The Game (UVa 710): join two squares of a board with the
// fewest horizontal and vertical segments, crossing no piece. The path may leave
// the board.
//
// [Solve] takes one board in memory. To read and solve whole puzzle files, use package
// [github.com/puzzleq/puzzleq/solver]. To solve folders of them, use package
// [github.com/puzzleq/puzzleq].
package game

import (
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// Impossible is the answer for a pair that no path joins.
const Impossible = puzzle.None

// A Pair is two squares to join. X is the column and Y the row, both counted from 1 at the top left.
type Pair struct{ X1, Y1, X2, Y2 int }

// Solve returns, for each pair, the fewest segments that join its squares, or [Impossible]. The board's rows must all
// have the same length, with an X for a piece and a space for an empty square.
func Solve(ctx context.Context, rows []string, pairs []Pair) ([]int, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	grid, err := puzzle.FromRows(rows, alphabet)
	if err != nil {
		return nil, err
	}
	c := puzzle.Case{Number: 1, Grid: grid}
	for i, p := range pairs {
		if min(p.X1, p.Y1, p.X2, p.Y2) < 1 || max(p.X1, p.X2) > grid.Width || max(p.Y1, p.Y2) > grid.Height {
			return nil, fmt.Errorf("pair %d is off the %d x %d board", i+1, grid.Width, grid.Height)
		}
		appendPair(&c, i+1, p)
	}
	if err := solveCase(ctx, &c, 1); err != nil {
		return nil, err
	}
	segments := make([]int, len(pairs))
	for i := range segments {
		segments[i] = int(c.Values[i*rowSize+segmentsColumn])
	}
	return segments, nil
}

// alphabet makes a square's bit 1 for a piece.
var alphabet = puzzle.NewAlphabet(' ', 'X')

// These are the indexes of the values in a row of the result, and the row's length.
const (
	numberColumn   = 1
	pairColumn     = 4
	segmentsColumn = 8
	rowSize        = 9
)

// Definition describes this puzzle to package solver. Other callers have no use for it.
func Definition() *puzzle.Definition {
	return &puzzle.Definition{
		Name:    "game",
		Noun:    "board",
		Heading: "Board #",
		Columns: []puzzle.Column{
			{Name: "case_no", Key: true},
			{Name: "pair_no", Key: true},
			{Name: "width"},
			{Name: "height"},
			{Name: "x1"},
			{Name: "y1"},
			{Name: "x2"},
			{Name: "y2"},
			{Name: "segments", Answer: true},
		},
		Symbols:     puzzle.NewSet("Xx."),
		BlankRows:   true,
		Read:        read,
		Write:       write,
		Solve:       solveCase,
		Cost:        cost,
		Explain:     explain,
		Generate:    generate,
		Cuts:        cuts,
		AppendJudge: appendJudge,
		Answers:     []string{"Pair %: % segments.", "Pair %: impossible."},
		IsJudgeLine: isJudgeLine,
		Describe:    describe,
		Contrast:    contrast,
	}
}

func appendPair(c *puzzle.Case, number int, p Pair) {
	c.Values = append(puzzle.Reserve(c.Values, rowSize),
		int32(c.Number), int32(number), int32(c.Grid.Width), int32(c.Grid.Height),
		int32(p.X1), int32(p.Y1), int32(p.X2), int32(p.Y2), Impossible)
}

func pairOf(row []int32) Pair {
	p := row[pairColumn:segmentsColumn]
	return Pair{X1: int(p[0]), Y1: int(p[1]), X2: int(p[2]), Y2: int(p[3])}
}
