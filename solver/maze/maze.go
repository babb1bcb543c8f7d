// Package maze solves Slash Maze (UVa 705): in a grid of diagonal walls, count
// the closed corridors and find the longest.
//
// [Solve] takes one grid in memory. To read and solve whole puzzle files, use package
// [github.com/puzzleq/puzzleq/solver]. To solve folders of them, use package
// [github.com/puzzleq/puzzleq].
package maze

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// Answer describes the closed corridors of a maze.
type Answer struct {
	Cycles  int // how many closed corridors there are
	Longest int // length of the longest, in half cells (a wall cuts each cell in two); 0 without a cycle
}

// Solve answers one maze. The rows must all have the same length, and consist of / and \.
func Solve(ctx context.Context, rows []string) (Answer, error) {
	if err := ctx.Err(); err != nil {
		return Answer{}, err
	}
	grid, err := puzzle.FromRows(rows, alphabet)
	if err != nil {
		return Answer{}, err
	}
	return solve(ctx, &grid)
}

func solve(ctx context.Context, g *puzzle.Grid) (Answer, error) {
	if g.Width == 1 || g.Height == 1 {
		return Answer{}, nil
	}
	if answer, ok := sweepSheet(g); ok {
		return answer, nil
	}
	return sweep(ctx, g)
}

// alphabet makes a cell's bit 1 for a slash.
var alphabet = puzzle.NewAlphabet('\\', '/')

// These are the indexes of the answers in a row of the result.
const (
	cyclesColumn  = 3
	longestColumn = 4
)

// Definition describes this puzzle to package solver. Other callers have no use for it.
func Definition() *puzzle.Definition {
	return &puzzle.Definition{
		Name:    "maze",
		Noun:    "maze",
		Heading: "Maze #",
		Columns: []puzzle.Column{
			{Name: "case_no", Key: true},
			{Name: "width"},
			{Name: "height"},
			{Name: "cycles", Answer: true},
			{Name: "longest", Answer: true},
		},
		Symbols:     puzzle.NewSet(`/\`),
		Read:        read,
		Write:       write,
		Solve:       solveCase,
		Cost:        cost,
		Explain:     explain,
		Generate:    generate,
		Cuts:        cuts,
		AppendJudge: appendJudge,
		Answers:     []string{"% Cycles; the longest has length %.", "There are no cycles."},
		IsJudgeLine: isJudgeLine,
		Describe:    describe,
		Contrast:    contrast,
	}
}

func solveCase(ctx context.Context, c *puzzle.Case, _ int) error {
	answer, err := solve(ctx, &c.Grid)
	c.Values[cyclesColumn], c.Values[longestColumn] = int32(answer.Cycles), int32(answer.Longest)
	return err
}

func cost(width, height, _ int) puzzle.Cost {
	// Allow for both a frontier and a sheet, since one file may need both.
	work, memory := 100+2*(width+8)*height, puzzle.GridSize(width, height)+2*frontierSize
	if width > maxSweepWidth {
		work, memory = work+4*(height+2)*width, memory+puzzle.GridSize(height, width)
	}
	return puzzle.Cost{Work: time.Duration(work), Memory: int64(memory)}
}
