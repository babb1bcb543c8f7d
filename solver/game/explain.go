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
	first, last := centre(p.X1, p.Y1), centre(p.X2, p.Y2)
	picture.Marks = []puzzle.Point{first, last}

	points := []puzzle.Point{first, last}[:min(p.distance(), 1)+1]
	if p.distance() > 1 {
		var g graph
		if g.build(&pace, &c.Grid); pace.Err() != nil {
			return nil, pace.Err()
		}
		tree := growTree(&pace, &g, g.exitRuns(nil, p.X1, p.Y1))
		if points = tree.path(g.exitRuns(nil, p.X2, p.Y2), first, last); points == nil {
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

func centre(column, row int) puzzle.Point {
	return puzzle.Point{X: int32(2*column - 1), Y: int32(2*row - 1)}
}

// A tree is a breadth-first search from one endpoint that records how it reached each run, so that the
// path can be drawn.
type tree struct {
	pace    *puzzle.Pace
	graph   *graph
	steps   []step // the runs reached, nearest first
	reached []bool
}

// A step records that the search turned into run from the step with the index from, at place in that step's run.
type step struct{ run, from, place int32 }

// root is the value of from in the first step of a path.
const root = -1

func growTree(pace *puzzle.Pace, g *graph, exits []int32) *tree {
	t := &tree{pace: pace, graph: g, reached: make([]bool, g.places())}
	t.steps = make([]step, 0, maxRuns(g.board.Width, g.board.Height))
	for _, run := range exits {
		t.reach(step{run: run, from: root})
	}
	for i := 0; i < len(t.steps) && pace.Err() == nil; i++ {
		t.walk(t.steps[i].run, func(place int32) {
			other, _ := g.across(place)
			t.reach(step{run: g.runAt(other), from: int32(i), place: place})
		})
	}
	return t
}

func (t *tree) reach(s step) {
	if !t.reached[s.run] {
		t.reached[s.run] = true
		t.steps = append(t.steps, s)
	}
}

func (t *tree) walk(run int32, visit func(place int32)) {
	for place := run; t.pace.Spend(1); place++ {
		if visit(place); t.graph.isEnd(place) {
			return
		}
	}
}

// path returns the corners of a shortest path that ends in one of exits, or nil.
func (t *tree) path(exits []int32, first, last puzzle.Point) []puzzle.Point {
	i := slices.IndexFunc(t.steps, func(s step) bool { return slices.Contains(exits, s.run) })
	if i < 0 {
		return nil
	}
	points := []puzzle.Point{last}
	for s := t.steps[i]; s.from != root && t.pace.Spend(1); s = t.steps[s.from] {
		points = append(points, centre(t.graph.square(s.place)))
	}
	points = append(points, first)
	slices.Reverse(points)
	return points
}

func (t *tree) region() []bool {
	g := t.graph
	region := make([]bool, g.width*g.height)
	for _, s := range t.steps {
		t.walk(s.run, func(place int32) { region[g.inRow(g.square(place))] = true })
	}
	return region
}
