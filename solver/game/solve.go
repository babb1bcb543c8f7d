package game

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

type scratch struct {
	graph  graph
	player player
}

// A player is what one goroutine needs to answer the pairs of a board. If floods is set, a flood goes first, and the
// search gets only the pairs that the flood leaves unanswered.
type player struct {
	floods bool
	flood  flood
	search search
	// tabulated is the player's own copy of the graph, with the table of crossings. It is built only if a flood
	// leaves pairs to the search.
	tabulated graph
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

const (
	// maxPooledPlaces keeps huge graphs out of the pool, which would hold one for each core.
	maxPooledPlaces = 1 << 22
	// maxTabulatedPlaces bounds the table of crossings to 128 MiB.
	maxTabulatedPlaces = 1 << 25
	// These bound the memory of all extra goroutines on one board. A board too large for the table of crossings gets
	// less, so that the largest boards stay under 400 MiB on any number of cores.
	helpersOfBoard, helpersOfHugeBoard = 512 << 20, 192 << 20
)

func (s *scratch) release() {
	if s.graph.board, s.player.tabulated.board = nil, nil; s.graph.places() <= maxPooledPlaces {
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
	s.graph.build(&pace, &c.Grid)
	flooded := floods(c.Grid.Width, c.Grid.Height, pairs)
	if !flooded && s.graph.places() <= maxTabulatedPlaces {
		s.graph.tabulate(&pace)
	}
	if pace.Err() != nil {
		return pace.Err()
	}
	if helpers := int(cost(c.Grid.Width, c.Grid.Height, pairs).Helpers(min(goroutines, pairs))); helpers > 0 {
		return s.share(ctx, c.Values, 1+helpers, flooded)
	}
	s.player.reset(&s.graph, flooded)
	s.player.answer(&pace, c.Values)
	return pace.Err()
}

// share has several goroutines take turns at the pairs, each with a player of its own.
func (s *scratch) share(ctx context.Context, rows []int32, goroutines int, flooded bool) error {
	const turnsEach = 64 // enough to even out hard and easy pairs
	size := int64(len(rows)/rowSize/(turnsEach*goroutines)+1) * rowSize
	if flooded {
		size = floodPairs * rowSize
	}
	var started, taken atomic.Int64
	return puzzle.Together(ctx, goroutines, func(ctx context.Context) error {
		own := &s.player
		if started.Add(1) > 1 {
			own = new(player)
		}
		own.reset(&s.graph, flooded)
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

func (p *player) reset(g *graph, floods bool) {
	if p.floods = floods; floods {
		p.flood.network.build(g)
	}
	p.search.reset(g)
}

func (p *player) answer(pace *puzzle.Pace, rows []int32) {
	for group := range slices.Chunk(rows, floodPairs*rowSize) {
		flooded := p.floods
		if flooded {
			p.afterFlood(pace, p.flood.answer(pace, group), len(group)/rowSize)
		}
		for row := range slices.Chunk(group, rowSize) {
			if !pace.Spend(8) {
				return
			}
			if !flooded || row[segmentsColumn] == unanswered {
				row[segmentsColumn] = p.search.segments(pace, pairOf(row))
			}
		}
	}
}

// afterFlood prepares the search for the pairs that a flood left unanswered. If that is most of them, the board is
// too winding for floods, and the player stops using them.
func (p *player) afterFlood(pace *puzzle.Pace, left, pairs int) {
	if p.floods = 2*left <= pairs; left == 0 || p.search.graph == &p.tabulated {
		return
	}
	table := p.tabulated.crossing
	p.tabulated = *p.search.graph
	p.tabulated.crossing = table
	p.tabulated.tabulate(pace)
	p.search.reset(&p.tabulated)
}

// distance counts the steps between the squares, ignoring pieces.
func (p Pair) distance() int {
	return max(p.X1-p.X2, p.X2-p.X1) + max(p.Y1-p.Y2, p.Y2-p.Y1)
}

func cost(width, height, pairs int) puzzle.Cost {
	const rounding = 32 << 10 // allows for each slice being rounded up to whole pages, and for the fixed parts
	c := puzzle.Cost{Work: time.Duration(100 + (width+8)*height/8), Memory: int64(puzzle.GridSize(width, height)) + rounding}
	if pairs > 0 {
		places := 2 * int64(width+2) * int64(height+2)
		if floods(width, height, pairs) {
			c.Work += time.Duration(4*places + 5*places*int64((pairs+floodPairs-1)/floodPairs))
		} else {
			c.Work += time.Duration(2*places + int64(pairs)*(200+places/10))
		}
		if places > maxPooledPlaces {
			c.Work += time.Duration(5 * places) // fresh memory, and more than the cache holds
		}
		c.PerHelper = places + 4*int64(maxRuns(width, height)) + floodMemory(width, height) + rounding
		c.ForHelpers = helpersOfBoard
		// A larger board has no table, but that of an earlier one may be in the pool.
		table := 4 * places
		if places > maxTabulatedPlaces {
			table, c.ForHelpers = 4*maxPooledPlaces, helpersOfHugeBoard
		}
		c.Memory += table + places/8 + places/16 + c.PerHelper
	}
	return c
}
