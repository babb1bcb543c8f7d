// Package maze solves Slash Maze (UVa 705): in a grid of diagonal walls, count
// the closed corridors and find the longest.
//
// It takes a grid in memory. Package solver reads whole puzzle files.
package maze

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// Answer describes the closed corridors of a maze.
type Answer struct {
	Cycles  int
	Longest int // in half cells; 0 without a cycle
}

// Solve answers the maze whose rows, all of one length, are made of / and \.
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

// The places of the answers in a row.
const (
	cyclesColumn  = 3
	longestColumn = 4
)

// Definition plugs this kind into package solver, and is of no other use.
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
	work, memory := 100+2*(width+8)*height, puzzle.GridSize(width, height)+2*frontierSize // or a sheet; a file may need both
	if width > maxSweepWidth {
		work, memory = work+4*(height+2)*width, memory+puzzle.GridSize(height, width)
	}
	return puzzle.Cost{Work: time.Duration(work), Memory: int64(memory)}
}
