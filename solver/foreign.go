package solver

import (
	"bytes"
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// searchedLines bounds the search for a grid, since most files without one are large tests of other problems.
const searchedLines = 1000

// hasGrid looks for what is left of a puzzle whose opening is damaged: a row
// among the lines that a header announces, or rows that lost their header and end in "0 0".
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

// isTellingRow leaves out a row of dots, which the grids of many problems have.
func isTellingRow(s *text.Scanner, line []byte) bool {
	return len(bytes.Trim(line, ". \t")) > 0 && isAnyRow(s, line)
}

// isDamagedRow needs a kind that has a symbol in every cell. The others share theirs with too many problems.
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

// IsWhole reports whether data is a valid puzzle file that has cases and its closing "0 0". It solves nothing.
// The kind may be empty, as in [Options].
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
