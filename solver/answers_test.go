package solver_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/solver/game"
	"github.com/puzzleq/puzzleq/solver/maze"
)

func TestTypedAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		file  string
		mazes []solver.MazeAnswer
		pairs []solver.PairAnswer
	}{
		"mazes": {file: "6 4\n\\//\\\\/\n\\///\\/\n//\\\\/\\\n\\/\\///\n3 1\n///\n0 0\n", mazes: []solver.MazeAnswer{
			{CaseNo: 1, Width: 6, Height: 4, Answer: maze.Answer{Cycles: 2, Longest: 16}},
			{CaseNo: 2, Width: 3, Height: 1},
		}},
		"boards": {file: "1 1\nX\n0 0 0 0\n5 4\nXXXXX\nX   X\nXXX X\n XXX\n1 3 4 4\n2 3 3 4\n0 0 0 0\n0 0\n", pairs: []solver.PairAnswer{
			{CaseNo: 2, PairNo: 1, Width: 5, Height: 4, Pair: game.Pair{X1: 1, Y1: 3, X2: 4, Y2: 4}, Segments: 3},
			{CaseNo: 2, PairNo: 2, Width: 5, Height: 4, Pair: game.Pair{X1: 2, Y1: 3, X2: 3, Y2: 4}, Segments: game.Impossible},
		}},
		"no case": {file: "0 0\n"},
		"invalid": {file: "2 2\n/"},
	} {
		result, err := solver.Solve(t.Context(), []byte(c.file), solver.Options{})
		if name != "invalid" {
			test.Check(t, err)
		}
		if diff := cmp.Diff(c.mazes, slices.Collect(result.Mazes())) + cmp.Diff(c.pairs, slices.Collect(result.Pairs())); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
