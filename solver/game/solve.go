package game

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

type scratch struct {
	graph  graph
	search search
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// maxPooledPlaces keeps huge graphs out of the pool, which would hold one for each core.
const maxPooledPlaces = 1 << 22

func (s *scratch) release() {
	if s.graph.board = nil; cap(s.graph.crossing) <= maxPooledPlaces {
		scratches.Put(s)
	}
}

func solveCase(ctx context.Context, c *puzzle.Case, goroutines int) error {
	pairs := len(c.Values) / rowSize
	if pairs == 0 {
		return nil
	}
	s := scratches.Get().(*scratch)
	defer s.release()
	pace := puzzle.NewPace(ctx)
	if s.graph.build(&pace, &c.Grid); pace.Err() != nil {
		return pace.Err()
	}
	if helpers := int(cost(c.Grid.Width, c.Grid.Height, pairs).Helpers(min(goroutines, pairs))); helpers > 0 {
		return s.share(ctx, c.Values, 1+helpers)
	}
	s.search.reset(&s.graph)
	s.search.answer(&pace, c.Values)
	return pace.Err()
}

// share has several goroutines take turns at the pairs, each with a search of its own.
func (s *scratch) share(ctx context.Context, rows []int32, goroutines int) error {
	const turnsEach = 64 // enough to even out hard and easy pairs
	size := int64(len(rows)/rowSize/(turnsEach*goroutines)+1) * rowSize
	var started, taken atomic.Int64
	return puzzle.Together(ctx, goroutines, func(ctx context.Context) error {
		own := &s.search
		if started.Add(1) > 1 {
			own = new(search)
		}
		own.reset(&s.graph)
		pace := puzzle.NewPace(ctx)
		for total := int64(len(rows)); pace.Err() == nil; {
			start := taken.Add(size) - size
			if start >= total {
				break
			}
			own.answer(&pace, rows[start:min(start+size, total)])
		}
		return pace.Err()
	})
}

func (s *search) answer(pace *puzzle.Pace, rows []int32) {
	for ; len(rows) > 0 && pace.Spend(8); rows = rows[rowSize:] {
		rows[segmentsColumn] = s.segments(pace, pairOf(rows))
	}
}

// distance counts the steps between the squares, ignoring pieces.
func (p Pair) distance() int {
	return max(p.X1-p.X2, p.X2-p.X1) + max(p.Y1-p.Y2, p.Y2-p.Y1)
}

func cost(width, height, pairs int) puzzle.Cost {
	const rounding = 32 << 10 // of each slice to whole pages, and the fixed parts
	c := puzzle.Cost{Work: time.Duration(100 + (width+8)*height/8), Memory: int64(puzzle.GridSize(width, height)) + rounding}
	if pairs > 0 {
		places := 2 * int64(width+2) * int64(height+2)
		c.Work += time.Duration(2*places + int64(pairs)*(200+places/10))
		if places > maxPooledPlaces {
			c.Work += time.Duration(5 * places) // fresh memory, and more than the cache holds
		}
		c.PerHelper = places + 4*int64(maxRuns(width, height)) + rounding
		c.Memory += 4*places + places/8 + c.PerHelper
	}
	return c
}
