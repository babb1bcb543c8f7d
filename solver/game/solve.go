package game

import (
	"context"
	"sync"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

type scratch struct {
	graph  graph
	search search
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func solveCase(ctx context.Context, c *puzzle.Case, _ int) error {
	if len(c.Values) == 0 {
		return nil
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	pace := puzzle.NewPace(ctx)
	g := &s.graph
	if g.build(&pace, &c.Grid); pace.Err() != nil {
		return pace.Err()
	}
	s.search.reset(g)
	for rows := c.Values; len(rows) > 0 && pace.Spend(8); rows = rows[rowSize:] {
		p := pairOf(rows)
		if d := p.distance(); d <= 1 {
			rows[segmentsColumn] = int32(d)
			continue
		}
		rows[segmentsColumn] = s.search.segments(&pace, g, g.exitsOf(g.square(p.X1, p.Y1)), g.exitsOf(g.square(p.X2, p.Y2)))
	}
	return pace.Err()
}

// distance counts the steps between the squares, ignoring pieces.
func (p Pair) distance() int {
	return max(p.X1-p.X2, p.X2-p.X1) + max(p.Y1-p.Y2, p.Y2-p.Y1)
}

func cost(width, height, pairs int) puzzle.Cost {
	squares := int64(width+2) * int64(height+2)
	return puzzle.Cost{Work: time.Duration(squares * int64(4+pairs/4)), Memory: 32 * squares}
}
