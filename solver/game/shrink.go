package game

import (
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// cuts are the ways to shrink a board. Each leaves at least one pair, and a piece on both squares of every pair.
var cuts = []puzzle.Cut{
	// The first cut removes nothing. It puts a piece on each endpoint, as the contest's rules require.
	{Parts: func(*puzzle.Case) int { return 1 }, Without: func(c *puzzle.Case, _, _ int) *puzzle.Case { return c.Edited(placeEndpoints) }},
	{Parts: countPairs, Without: withoutPairs},
	puzzle.BandCut(true, movePairs),
	puzzle.BandCut(false, movePairs),
	puzzle.BitCut(placeEndpoints),
}

func countPairs(c *puzzle.Case) int { return len(c.Values) / rowSize }

func withoutPairs(c *puzzle.Case, from, to int) *puzzle.Case {
	if to-from == countPairs(c) {
		return nil
	}
	return &puzzle.Case{Grid: c.Grid, Values: slices.Concat(c.Values[:from*rowSize], c.Values[to*rowSize:])}
}

// movePairs copies the pairs of c to smaller, which lacks a band of rows or columns. A square in that band moves to
// the nearest one that is left. A pair is dropped if its squares then coincide.
func movePairs(smaller, c *puzzle.Case, removed puzzle.Band) bool {
	move := func(line int) int { return max(line-removed.To+removed.From, min(line, removed.From), 1) }
	for row := range slices.Chunk(c.Values, rowSize) {
		p := pairOf(row)
		if removed.Rows {
			p.Y1, p.Y2 = move(p.Y1), move(p.Y2)
		} else {
			p.X1, p.X2 = move(p.X1), move(p.X2)
		}
		if p.X1 != p.X2 || p.Y1 != p.Y2 {
			appendPair(smaller, countPairs(smaller)+1, p)
		}
	}
	placeEndpoints(smaller)
	return len(smaller.Values) > 0 || len(c.Values) == 0
}

func placeEndpoints(c *puzzle.Case) {
	for row := range slices.Chunk(c.Values, rowSize) {
		p := pairOf(row)
		c.Grid.Set(p.X1-1, p.Y1-1)
		c.Grid.Set(p.X2-1, p.Y2-1)
	}
}
