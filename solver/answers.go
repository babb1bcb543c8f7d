package solver

import (
	"iter"

	"github.com/puzzleq/puzzleq/solver/game"
	"github.com/puzzleq/puzzleq/solver/maze"
)

// A MazeAnswer is the answer for one maze of a file: how many Cycles it has, and the length of the Longest. It
// matches a row of the SQL view mazes.
type MazeAnswer struct {
	CaseNo        int // from 1
	Width, Height int
	maze.Answer
}

// A PairAnswer is the answer for one pair of squares on a board: the fewest segments that join them. It matches a row
// of the SQL view pairs.
type PairAnswer struct {
	CaseNo, PairNo int // from 1
	Width, Height  int
	game.Pair
	Segments int // or [game.Impossible]
}

// Mazes yields the answers of a file of Slash Maze, in order. It yields nothing for another kind, or for a nil Result.
// A stored file has a nil Result if it is not solved, or if the filter that listed it did not ask for Results.
func (r *Result) Mazes() iter.Seq[MazeAnswer] {
	return typedRows(r, "maze", func(column func(int) int) MazeAnswer {
		return MazeAnswer{CaseNo: column(0), Width: column(1), Height: column(2), Answer: maze.Answer{Cycles: column(3), Longest: column(4)}}
	})
}

// Pairs yields the answers of a file of The Game, in order. It yields nothing for another kind, or a nil Result.
func (r *Result) Pairs() iter.Seq[PairAnswer] {
	return typedRows(r, "game", func(column func(int) int) PairAnswer {
		return PairAnswer{
			CaseNo: column(0), PairNo: column(1), Width: column(2), Height: column(3),
			Pair: game.Pair{X1: column(4), Y1: column(5), X2: column(6), Y2: column(7)}, Segments: column(8),
		}
	})
}

// typedRows converts each row of a result of that kind. The columns are numbered as in [Kind.Columns].
func typedRows[T MazeAnswer | PairAnswer](r *Result, kind Kind, convert func(column func(int) int) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if r == nil || r.Kind != kind {
			return
		}
		for row := range r.Rows() {
			if !yield(convert(func(i int) int { return int(row[i]) })) {
				return
			}
		}
	}
}
