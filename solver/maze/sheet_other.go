//go:build !amd64 || purego

package maze

import "github.com/puzzleq/puzzleq/solver/internal/puzzle"

func sweepSheet(*puzzle.Grid) (answer Answer, ok bool) { return Answer{}, false }
