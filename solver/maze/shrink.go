package maze

import "github.com/puzzleq/puzzleq/solver/internal/puzzle"

// cuts remove rows and columns, and then turn slashes into backslashes, until only the cycles that matter are left.
var cuts = []puzzle.Cut{
	puzzle.BandCut(true, anyGridIsAMaze),
	puzzle.BandCut(false, anyGridIsAMaze),
	puzzle.BitCut(func(*puzzle.Case) {}),
}

func anyGridIsAMaze(_, _ *puzzle.Case, _ puzzle.Band) bool { return true }
