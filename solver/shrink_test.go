package solver_test

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/puzzleq/puzzleq/internal/contestant"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

// shrink returns the smallest input that fails.
func shrink(t *testing.T, input []byte, fails func([]byte) bool) []byte {
	tried := map[string]bool{}
	test.Check(t, solver.Shrink(t.Context(), input, "", func(smaller []byte) bool {
		if tried[string(smaller)] {
			t.Fatalf("offered twice:\n%s", smaller)
		}
		if tried[string(smaller)] = true; !fails(smaller) {
			return false
		}
		input = smaller
		return true
	}))
	return input
}

func TestMistakesShrinkToWhatTheyNeed(t *testing.T) {
	for _, c := range []struct {
		kind                 solver.Kind
		mistake              contestant.Mistake
		cases, rows, squares int
	}{
		{"game", contestant.StaysInside, 1, 1, 6},
		{"game", "target-stays-empty", 1, 2, 100},
		{"game", "pairs-numbered-on", 2, 2, 2},
		{"maze", "small-array", 1, 1, 75},
		{"maze", "zero-cycles", 1, 1, 1},
		{"maze", "swapped-sides", 1, 1, 30},
	} {
		t.Run(string(c.kind)+"/"+string(c.mistake), func(t *testing.T) {
			t.Parallel()
			s := suspect{t, c.kind, c.mistake}
			for seed := range *seeds {
				// One series starts small, and the other is large from the start.
				large := solver.NewSeries(c.kind, 300, seed)
				large.Side.Min = 30
				for _, series := range []solver.Series{solver.NewSeries(c.kind, 300, seed), large} {
					input := shrink(t, s.firstFailure(series), s.fails)
					result, rows, squares := solve(t, string(input)), 0, 0
					for row := range result.Rows() {
						rows, squares = rows+1, max(squares, valueOf(c.kind, row, "width")*valueOf(c.kind, row, "height"))
					}
					if !s.fails(input) || result.Cases != c.cases || rows != c.rows || squares > c.squares {
						t.Errorf("seed %d gave:\n%s", seed, input)
					}
				}
			}
		})
	}
}

func TestShrinkingMendsDeviations(t *testing.T) {
	untidy := "Title\r\n80 2\r\nx..x\r\n.x\r\n1 1 1 1\r\n2 1 80 2\r\n"
	if got, want := string(shrink(t, []byte(untidy), func(input []byte) bool {
		return len(solve(t, string(input)).Values) > 0 && !bytes.Contains(input, []byte("1 1 1 1"))
	})),
		"2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShrinkingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, input := solver.NewSeries("maze", 1, 1).File(0)
	tries := 0
	err := solver.Shrink(ctx, input, "", func([]byte) bool {
		tries++
		cancel()
		return true
	})
	if !errors.Is(err, context.Canceled) || tries != 1 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}
