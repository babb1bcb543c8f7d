package maze_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/solver/maze"
)

// flood is the plain solver. It draws each cell as 3 x 3 pixels and fills every
// region; one that touches no border is a cycle, with 3 pixels for each half cell.
func flood(rows []string) maze.Answer {
	w, h := 3*len(rows[0]), 3*len(rows)
	filled := make([]bool, w*h)
	for y := range h {
		for column, wall := range []byte(rows[y/3]) {
			x := y % 3
			if wall == '/' {
				x = 2 - x
			}
			filled[y*w+3*column+x] = true
		}
	}
	var answer maze.Answer
	var region []int
	for start := range filled {
		if filled[start] {
			continue
		}
		filled[start], region = true, append(region[:0], start)
		closed := true
		for i := 0; i < len(region); i++ {
			x, y := region[i]%w, region[i]/w
			visit := func(x, y int) {
				if x < 0 || x == w || y < 0 || y == h {
					closed = false
				} else if !filled[y*w+x] {
					filled[y*w+x], region = true, append(region, y*w+x)
				}
			}
			visit(x-1, y)
			visit(x+1, y)
			visit(x, y-1)
			visit(x, y+1)
		}
		if closed {
			answer = maze.Answer{Cycles: answer.Cycles + 1, Longest: max(answer.Longest, len(region)/3)}
		}
	}
	return answer
}

func draw(w, h int, slash func(x, y int) bool) []string {
	rows := make([]string, h)
	for y := range rows {
		row := []byte(strings.Repeat(`\`, w))
		for x := range row {
			if slash(x, y) {
				row[x] = '/'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

func compare(t *testing.T, rows []string) {
	got, err := maze.Solve(t.Context(), rows)
	if want := flood(rows); err != nil || got != want {
		t.Fatalf("%d x %d: got %+v, %v; want %+v\n%.2000s", len(rows[0]), len(rows), got, err, want, strings.Join(rows, "\n"))
	}
}

func TestEverySmallMaze(t *testing.T) {
	t.Parallel()
	for w := 1; w <= 4; w++ {
		for h := 1; h <= 4; h++ {
			for walls := range 1 << (w * h) {
				compare(t, draw(w, h, func(x, y int) bool { return walls>>(y*w+x)&1 == 1 }))
			}
		}
	}
}

func TestRandomMazes(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	shapes := [][2]int{{1, 500}, {2, 3000}, {3, 3000}, {9, 1500}, {75, 75}, {4999, 4}, {5000, 30}, {5001, 4}}
	for _, side := range []int{56, 64, 112, 128, 256} {
		for w := side - 2; w <= side+2; w++ {
			shapes = append(shapes, [2]int{w, 2}, [2]int{w, 3 + rng.IntN(40)})
		}
	}
	for _, shape := range shapes {
		w, h := shape[0], shape[1]
		compare(t, draw(w, h, func(_, _ int) bool { return rng.IntN(2) == 0 }))
		if w*h < 20_000 {
			compare(t, draw(h, w, func(_, _ int) bool { return rng.IntN(4) == 0 }))
			// A chequerboard has the most roofs and valleys that a maze can.
			compare(t, draw(w, h, func(x, y int) bool { return (x+y)%2 == 0 != (rng.IntN(10) == 0) }))
		}
	}
}

func TestLargeRegularMazes(t *testing.T) {
	t.Parallel()
	const w, h = 5000, 60
	for name, test := range map[string]struct {
		rows []string
		want maze.Answer
	}{
		"chequerboard": {
			draw(w, h, func(x, y int) bool { return (x+y)%2 == 0 }),
			maze.Answer{Cycles: w/2*h/2 + (w/2-1)*(h/2-1), Longest: 4},
		},
		"nested diamonds": {
			draw(600, 600, func(x, y int) bool { return x < 300 == (y < 300) }),
			maze.Answer{Cycles: 300, Longest: 4 + 8*299},
		},
	} {
		if got, err := maze.Solve(t.Context(), test.rows); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, test.want)
		}
	}
}

func TestSolveRefuses(t *testing.T) {
	for _, rows := range [][]string{nil, {""}, {`//`, `/`}, {`/X`}} {
		if _, err := maze.Solve(t.Context(), rows); err == nil {
			t.Errorf("Solve(%q) gave no error", rows)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := maze.Solve(ctx, []string{`/`}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancellation: got %v", err)
	}
}
