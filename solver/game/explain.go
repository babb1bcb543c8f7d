package game

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

func explain(ctx context.Context, c *puzzle.Case, index int) (*puzzle.Picture, error) {
	pace := puzzle.NewPace(ctx)
	picture := puzzle.NewPicture(&pace, &c.Grid, puzzle.Empty, puzzle.Piece)
	picture.Margin = 1
	if len(c.Values) == 0 {
		picture.Caption = "no pairs"
		return picture, pace.Err()
	}
	p := pairOf(c.Values[index*rowSize:])
	first, last := centre(int32(p.X1), int32(p.Y1)), centre(int32(p.X2), int32(p.Y2))
	picture.Marks = []puzzle.Point{first, last}

	points := []puzzle.Point{first, last}[:min(p.distance(), 1)+1]
	if p.distance() > 1 {
		var g graph
		if g.build(&pace, &c.Grid); pace.Err() != nil {
			return nil, pace.Err()
		}
		tree := growTree(&pace, &g, g.exitsOf(g.square(p.X1, p.Y1)))
		if points = tree.path(g.exitsOf(g.square(p.X2, p.Y2)), first, last); points == nil {
			picture.Region = tree.region()
		}
	}
	segments := Impossible
	if points != nil {
		segments = len(points) - 1
		picture.Lines = []puzzle.Polyline{{Points: points, Length: segments, Main: true}}
	}
	picture.Caption = fmt.Sprintf("(%d, %d) to (%d, %d): %s", p.X1, p.Y1, p.X2, p.Y2, inWords(segments))
	return picture, pace.Err()
}

func centre(column, row int32) puzzle.Point { return puzzle.Point{X: 2*column - 1, Y: 2*row - 1} }

// A tree is a breadth-first search from one endpoint that remembers its way.
type tree struct {
	pace  *puzzle.Pace
	graph *graph
	order []int32 // the runs reached, nearest first
	// entry holds the square at which a path turns into each run, plus 1;
	// root for a run that starts the path, and 0 for one not reached.
	entry []int32
}

const root = -1

func growTree(pace *puzzle.Pace, g *graph, from exits) *tree {
	t := &tree{pace: pace, graph: g, order: make([]int32, 0, len(g.runs)), entry: make([]int32, len(g.runs))}
	for _, r := range from {
		t.reach(r, root)
	}
	for i := 0; i < len(t.order) && pace.Err() == nil; i++ {
		r := t.order[i]
		for p := g.runs[r].first; p <= g.runs[r].last && pace.Spend(1); p += g.step(r) {
			t.reach(g.crossings[p]^r, p+1)
		}
	}
	return t
}

func (t *tree) reach(r, entry int32) {
	if r != 0 && t.entry[r] == 0 {
		t.entry[r] = entry
		t.order = append(t.order, r)
	}
}

// path returns the corners of a shortest path that ends in one of to, or nil.
func (t *tree) path(to exits, first, last puzzle.Point) []puzzle.Point {
	g := t.graph
	for _, r := range t.order {
		if r != to[0] && r != to[1] && r != to[2] && r != to[3] {
			continue
		}
		points := []puzzle.Point{last}
		for t.entry[r] != root && t.pace.Spend(1) {
			p := t.entry[r] - 1
			points = append(points, centre(p%g.stride, p/g.stride))
			r ^= g.crossings[p]
		}
		points = append(points, first)
		slices.Reverse(points)
		return points
	}
	return nil
}

func (t *tree) region() []bool {
	g := t.graph
	region := make([]bool, len(g.crossings))
	for _, r := range t.order {
		for p := g.runs[r].first; p <= g.runs[r].last && t.pace.Spend(1); p += g.step(r) {
			region[p] = true
		}
	}
	return region
}
