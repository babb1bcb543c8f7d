package game

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// moves is the plain solver: a search over squares, each reached by the fewest straight moves.
func moves(board *puzzle.Grid, p Pair) int32 {
	w, h := board.Width+2, board.Height+2
	depth := slices.Repeat([]int32{Impossible}, w*h)
	depth[p.Y1*w+p.X1] = 0
	for queue := []int{p.Y1*w + p.X1}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			for x, y, piece := at%w+d[0], at/w+d[1], false; x >= 0 && x < w && y >= 0 && y < h && !piece; x, y = x+d[0], y+d[1] {
				piece = x >= 1 && x < w-1 && y >= 1 && y < h-1 && board.At(x-1, y-1)
				if known := depth[y*w+x]; known != Impossible && known <= depth[at] {
					break // the rest of this line was reached from there
				} else if known == Impossible {
					if depth[y*w+x] = depth[at] + 1; !piece {
						queue = append(queue, y*w+x)
					}
				}
			}
		}
	}
	return depth[p.Y2*w+p.X2]
}

func randomCase(rng *rand.Rand, w, h, pairs int, piece func(x, y int) bool) *puzzle.Case {
	c := new(puzzle.Case)
	c.Grid.Reset(w, h)
	for i := range w * h {
		if piece(i%w, i/w) {
			c.Grid.Set(i%w, i/w)
		}
	}
	for i := range pairs {
		appendPair(c, i+1, Pair{X1: 1 + rng.IntN(w), Y1: 1 + rng.IntN(h), X2: 1 + rng.IntN(w), Y2: 1 + rng.IntN(h)})
	}
	return c
}

// compareWays answers c by a flood, if the board is small enough, and by a search with and without the table.
func compareWays(t *testing.T, s *scratch, c *puzzle.Case) {
	t.Helper()
	pace := puzzle.NewPace(t.Context())
	s.graph.build(&pace, &c.Grid)
	var first []int32
	for _, way := range []string{"flood", "search", "search with the table"} {
		if way == "flood" && maxRuns(c.Grid.Width, c.Grid.Height) >= maxNodes {
			continue
		} else if way == "search with the table" {
			s.graph.tabulate(&pace)
		}
		rows := slices.Clone(c.Values)
		s.player.reset(&s.graph, way == "flood")
		if s.player.answer(&pace, rows); first == nil {
			first = rows
		} else if !slices.Equal(rows, first) {
			t.Fatalf("%d x %d: the %s has other answers", c.Grid.Width, c.Grid.Height, way)
		}
	}
	for row := range slices.Chunk(first[:min(len(first), 2*rowSize)], rowSize) {
		if want := moves(&c.Grid, pairOf(row)); row[segmentsColumn] != want {
			t.Fatalf("got %v, want %d segments", row, want)
		}
	}
}

func TestAllWaysAgree(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	var s scratch
	shapes := [][2]int{{1, 1}, {1, 300}, {300, 1}, {2, 300}, {6, 6}, {14, 30}, {62, 5}, {63, 6}, {75, 75}, {126, 126}, {127, 127}}
	for _, shape := range shapes {
		for _, density := range []float64{0, 0.1, 0.3, 0.42, 0.6, 1} {
			pairs := []int{1, 63, 65, floodPairs, floodPairs + 1, 3 * floodPairs}[rng.IntN(6)]
			compareWays(t, &s, randomCase(rng, shape[0], shape[1], pairs, func(_, _ int) bool { return rng.Float64() < density }))
		}
	}
	// A chequerboard has the most runs, and these pairs make nodes of nearly all.
	compareWays(t, &s, randomCase(rng, 126, 126, 10_000, func(x, y int) bool { return (x+y)%2 == 0 }))
	// The paths along this corridor are both shorter and longer than a flood goes.
	const w, h = 5, 8*maxDepth + 1
	compareWays(t, &s, randomCase(rng, w, h, 1000, func(x, y int) bool {
		return x == 0 || x == w-1 || y == 0 || y == h-1 || y%2 == 0 && x != 1+y%4
	}))
}

func TestFloodSharedBetweenGoroutines(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	alone := randomCase(rng, 40, 40, 20*floodPairs+1, func(_, _ int) bool { return rng.IntN(3) == 0 })
	shared := &puzzle.Case{Grid: alone.Grid, Values: slices.Clone(alone.Values)}
	if solveCase(t.Context(), alone, 1) != nil || solveCase(t.Context(), shared, 3) != nil || !slices.Equal(alone.Values, shared.Values) {
		t.Error("the answers depend on the number of goroutines")
	}
}

func TestGrowAgreesWithGrowWords(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	pace := puzzle.NewPace(t.Context())
	for range 100 {
		density := rng.Float64()
		c := randomCase(rng, 1+rng.IntN(40), 1+rng.IntN(40), floodPairs, func(_, _ int) bool { return rng.Float64() < density })
		var g graph
		var f flood
		g.build(&pace, &c.Grid)
		f.network.build(&g)
		f.start(c.Values)
		for range 5 {
			var got, want growth
			wanted := make([]uint64, len(f.now))
			grow(&got, f.grown, f.now, f.network.nodes, f.network.neighbours)
			growWords(&want, wanted, f.now, f.network.nodes, f.network.neighbours)
			for i := 1; i < vectorWords; i += 2 {
				got.touched[i], got.met[i] = 0, 0
			}
			if got != want || !slices.Equal(f.grown, wanted) {
				t.Fatalf("%d x %d: got %x, want %x", c.Grid.Width, c.Grid.Height, got, want)
			}
			f.now, f.grown = f.grown, f.now
		}
	}
}

func TestWindingBoardEndsTheFloods(t *testing.T) {
	const side = 60
	// Diagonal walls, open at one end and the other in turn.
	wall := func(x, y int) bool {
		gap := max(1, x+y-(side-2))
		if (x+y)%2 == 0 {
			gap = min(side-2, x+y-1)
		}
		return min(x, y) == 0 || max(x, y) == side-1 || (x+y)%3 == 0 && x != gap
	}
	c := randomCase(rand.New(rand.NewPCG(1, 0)), side, side, 3*floodPairs, wall)
	s, pace := new(scratch), puzzle.NewPace(t.Context())
	compareWays(t, s, c)
	s.graph.build(&pace, &c.Grid)
	s.player.reset(&s.graph, true)
	if s.player.answer(&pace, c.Values); s.player.floods || len(s.player.search.graph.crossing) == 0 {
		t.Error("the player still floods, or searches without a table")
	}
}
