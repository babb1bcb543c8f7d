package textview

import (
	"slices"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	// linesAbove is the context before an offending line.
	linesAbove = 3
	// excerptWidth is the most characters shown of a line.
	excerptWidth = 80
)

// A MarkedLine is a line split at the column of an error, so that a narrow screen can keep that column in view.
type MarkedLine struct {
	Number             int
	Before, Mark, Rest string
}

// Excerpt returns the offending line of an invalid file, with its fault marked, after a few of those above it.
func Excerpt(data []byte, line, column int) (lines []MarkedLine) {
	for n := max(line-linesAbove, 1); n < line; n++ {
		lines = append(lines, cutAt(n, solver.Line(data, n), max(column-1, 0), 0))
	}
	return append(lines, cutAt(line, solver.Line(data, line), max(column-1, 0), 1))
}

// cutAt splits a line at a column, counted from 0, and puts the next marked characters into Mark.
// Lines that are split at the same column stay aligned.
func cutAt(number int, line string, column, marked int) MarkedLine {
	skip := 0
	if column >= excerptWidth {
		skip = column + 1 - excerptWidth/2
	}
	text, at := clip(line, skip, excerptWidth), column-skip
	// Pad a short line with spaces, so that a missing character can be marked past its end.
	text = append(text, slices.Repeat([]rune{' '}, max(at+min(marked, 1)-len(text), 0))...)
	end := min(at+marked, len(text))
	return MarkedLine{Number: number, Before: string(text[:at]), Mark: string(text[at:end]), Rest: string(text[end:])}
}
