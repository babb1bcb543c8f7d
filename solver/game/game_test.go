package game_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver/game"
)

// rookMoves is the plain solver: the fewest moves of a rook from one square to
// each other. A move may end on a piece, but none starts from one. Two free rings
// lie around the board, which shows that the real solver needs only one.
func rookMoves(rows []string, fromX, fromY int) func(x, y int) int {
	w, h := len(rows[0]), len(rows)
	index := func(x, y int) int { return (y+1)*(w+4) + x + 1 }
	moves := slices.Repeat([]int{game.Impossible}, (w+4)*(h+4))
	moves[index(fromX, fromY)] = 0
	for queue := [][2]int{{fromX, fromY}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		next := moves[index(at[0], at[1])] + 1
		for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			for x, y := at[0]+d[0], at[1]+d[1]; x >= -1 && x <= w+2 && y >= -1 && y <= h+2; x, y = x+d[0], y+d[1] {
				piece := x >= 1 && x <= w && y >= 1 && y <= h && rows[y-1][x-1] == 'X'
				known := moves[index(x, y)]
				if known == game.Impossible {
					moves[index(x, y)] = next
					if !piece {
						queue = append(queue, [2]int{x, y})
					}
				} else if known < next {
					break // the rest of this line was reached from there
				}
				if piece {
					break
				}
			}
		}
	}
	return func(x, y int) int { return moves[index(x, y)] }
}

func draw(w, h int, piece func(x, y int) bool) []string {
	rows := make([]string, h)
	for y := range rows {
		row := []byte(strings.Repeat(" ", w))
		for x := range row {
			if piece(x, y) {
				row[x] = 'X'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// compare checks every pair of a start and an end, both numbered row by row from 0.
func compare(t *testing.T, rows []string, starts, ends []int) {
	w := len(rows[0])
	pairs, want := make([]game.Pair, 0, len(starts)*len(ends)), make([]int, 0, len(starts)*len(ends))
	for _, a := range starts {
		movesTo := rookMoves(rows, a%w+1, a/w+1)
		for _, b := range ends {
			pairs = append(pairs, game.Pair{X1: a%w + 1, Y1: a/w + 1, X2: b%w + 1, Y2: b/w + 1})
			want = append(want, movesTo(b%w+1, b/w+1))
		}
	}
	got, err := game.Solve(t.Context(), rows, pairs)
	test.Check(t, err)
	for i, p := range pairs {
		if got[i] != want[i] {
			t.Fatalf("%+v: got %d, want %d on\n%.2000s", p, got[i], want[i], strings.Join(rows, "|\n"))
		}
	}
}

func TestEverySmallBoard(t *testing.T) {
	t.Parallel()
	squares := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	for w := 1; w <= 4; w++ {
		for h := 1; h <= 4 && w*h <= len(squares); h++ {
			for pieces := range 1 << (w * h) {
				compare(t, draw(w, h, func(x, y int) bool { return pieces>>(y*w+x)&1 == 1 }), squares[:w*h], squares[:w*h])
			}
		}
	}
}

func TestRandomBoards(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	shapes := [][2]int{{1, 400}, {2, 400}, {3, 400}, {14, 15}, {16, 17}, {75, 75}}
	for _, side := range []int{48, 56, 64, 128, 256} {
		for w := side - 3; w <= side+1; w++ {
			shapes = append(shapes, [2]int{w, 1 + rng.IntN(16)})
		}
	}
	for _, shape := range shapes {
		for _, density := range []float64{0.05, 0.3, 0.42, 0.7} {
			for _, w := range shape {
				squares := shape[0] * shape[1]
				rows := draw(w, squares/w, func(_, _ int) bool { return rng.Float64() < density })
				compare(t, rows, rng.Perm(squares)[:3], rng.Perm(squares)[:45])
			}
		}
	}
}

func TestWindingCorridor(t *testing.T) {
	t.Parallel()
	const w, h = 5, 601
	rows := draw(w, h, func(x, y int) bool {
		return x == 0 || x == w-1 || y == 0 || y == h-1 || y%2 == 0 && x != 1+y%4
	})
	compare(t, rows, []int{w + 1, w*h/2 + w}, []int{0, w * h / 3, w*h - w - 2})
}

func TestSolveRefuses(t *testing.T) {
	for _, rows := range [][]string{nil, {""}, {"XX", "X"}, {"X/"}} {
		if _, err := game.Solve(t.Context(), rows, nil); err == nil {
			t.Errorf("Solve(%q) gave no error", rows)
		}
	}
	for _, p := range []game.Pair{{X1: 0, Y1: 1, X2: 1, Y2: 1}, {X1: 1, Y1: 1, X2: 3, Y2: 1}, {X1: 1, Y1: 2, X2: 1, Y2: 1}} {
		if _, err := game.Solve(t.Context(), []string{"XX"}, []game.Pair{p}); err == nil {
			t.Errorf("%+v gave no error", p)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := game.Solve(ctx, []string{"X"}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation: got %v", err)
	}
}
