package solver

import (
	"bytes"
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// searchedLines bounds the search for a grid, since most files without one are large tests of other puzzles.
const searchedLines = 1000

// hasGrid reports whether data looks like a puzzle file with a damaged start. It looks for a row of a grid among the
// lines that a header announces, or for rows without a header that are followed by "0 0".
func hasGrid(data []byte) bool {
	s := text.NewScanner(context.Background(), data)
	var n text.Numbers
	var width, rowsLeft int
	var strayRow bool
	for lines := 0; lines < searchedLines && s.NextNumbers(&n); lines++ {
		switch {
		case n.Are(2) && n.Zeros() && strayRow:
			return true
		case n.Are(2):
			width, rowsLeft = n.Values[0], max(n.Values[1], 1)
			continue
		case n.Count > 0:
		case isTellingRow(&s, n.Line):
			if strayRow = true; rowsLeft > 0 {
				return true
			}
		case rowsLeft > 0 && isDamagedRow(n.Line, width):
			return true
		}
		rowsLeft--
	}
	return false
}

// isTellingRow reports whether line is a row of a maze or a board. A row of only dots does not count, since the grids
// of many other puzzles have those.
func isTellingRow(s *text.Scanner, line []byte) bool {
	return len(bytes.Trim(line, ". \t")) > 0 && isAnyRow(s, line)
}

// isDamagedRow reports whether line has the given width and consists mostly of one kind's symbols. Only kinds with a
// symbol in every cell count, since the symbols of the others (X and dots) are common in other puzzles.
func isDamagedRow(line []byte, width int) bool {
	return len(line) == width && slices.ContainsFunc(definitions, func(d *puzzle.Definition) bool {
		return !d.BlankRows && 2*countSymbols(line, d) > min(width, sampleSize)
	})
}

// isOtherText reports whether data has text, and none of its first lines is of a judge format.
func isOtherText(data []byte) bool {
	s := text.NewScanner(context.Background(), data)
	lines := 0
	for ; lines < searchedLines; lines++ {
		line, ok := s.NextFilled()
		if !ok {
			break
		}
		line = answer.TrimSpace(line)
		lower := bytes.ToLower(line[:min(len(line), maxLine)])
		if opensLikeJudgeFormat(line) || slices.ContainsFunc(definitions, func(d *puzzle.Definition) bool { return d.IsJudgeLine(lower) }) {
			return false
		}
	}
	return lines > 0
}

// IsWhole reports whether data is a valid puzzle file with at least one case and the closing "0 0". It solves
// nothing. The kind may be empty, as in [Options].
func IsWhole(data []byte, kind Kind) bool {
	b := batches.Get().(*batch)
	defer b.release()
	var f file
	err := f.open(context.Background(), data, kind)
	for f.scanner.IgnoreDeviations(); err == nil && !f.done; {
		err = b.read(&f)
	}
	return err == nil && f.cases > 0 && f.closed
}
