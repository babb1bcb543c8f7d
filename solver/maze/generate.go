package maze

import (
	"math/rand/v2"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// generate fills the grid with one of several shapes that expose mistakes in solutions, and may flip a few walls.
func generate(rng *rand.Rand, c *puzzle.Case) {
	g := &c.Grid
	lean := rng.IntN(2) == 0
	// The centre is a corner of cells, inside the grid if that has any.
	cx, cy := 1+rng.IntN(max(g.Width-1, 1)), 1+rng.IntN(max(g.Height-1, 1))
	around := func(x, y int) bool { return (x < cx) == (y < cy) }
	diamonds := func(x, y int) bool { return (x+y+cx+cy)%2 == 0 }
	switch rng.IntN(10) {
	case 0: // no cycle
		stripes := rng.IntN(2)
		g.Fill(func(_, y int) bool { return lean == (y*stripes%2 == 0) })
	case 1: // one cycle
		g.Fill(func(x, y int) bool {
			if (x == cx-1 || x == cx) && (y == cy-1 || y == cy) {
				return around(x, y)
			}
			return lean
		})
	case 2: // nested cycles
		g.Fill(around)
	case 3: // as many cycles as fit
		g.Fill(diamonds)
	case 4, 5: // one very long cycle, or a long one among others
		g.Fill(diamonds)
		join(rng, g, cx, cy, []int{100, 50 + rng.IntN(40)}[rng.IntN(2)])
	default:
		g.Fill(func(_, _ int) bool { return rng.IntN(2) == 0 })
	}
	for range max(rng.IntN(9)-5, 0) {
		x, y := rng.IntN(g.Width), rng.IntN(g.Height)
		g.Put(x, y, !g.At(x, y))
	}
	c.Values = append(c.Values, int32(c.Number), int32(g.Width), int32(g.Height), 0, 0)
}

// join merges the small cycles of a grid of diamonds, starting with the diamond around the corner cx, cy. Flipping
// the wall between two diamonds makes one cycle of both. join does that along a random tree, and takes each step with
// the given chance in percent.
func join(rng *rand.Rand, g *puzzle.Grid, cx, cy, percent int) {
	var joined puzzle.Grid
	joined.Reset(g.Width+1, g.Height+1)
	joined.Set(cx, cy)
	for open := [][2]int{{cx, cy}}; len(open) > 0; {
		last, i := len(open)-1, rng.IntN(len(open))
		x, y := open[i][0], open[i][1]
		open[i], open = open[last], open[:last]
		for _, step := range [4][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			nx, ny := x+step[0], y+step[1]
			if nx > 0 && ny > 0 && nx < g.Width && ny < g.Height && !joined.At(nx, ny) && rng.IntN(100) < percent {
				joined.Set(nx, ny)
				g.Put(min(x, nx), min(y, ny), step[0] != step[1])
				open = append(open, [2]int{nx, ny})
			}
		}
	}
}
