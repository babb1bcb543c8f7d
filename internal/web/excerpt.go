package web

import (
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	// linesAbove is the context before an offending line.
	linesAbove = 3
	// excerptWidth is the most characters shown of a line.
	excerptWidth = 80
)

// An excerpt is the offending line of an invalid file, and a few before it.
type excerpt struct {
	Above               []numberedLine
	Number              int
	Before, Fault, Rest string // the offending line, split around the character at fault
}

type numberedLine struct {
	Number int
	Text   string
}

func newExcerpt(data []byte, line, column int) *excerpt {
	column = max(column, 1)
	// Every line is cut at the same column, so that a grid stays aligned.
	skip := 0
	if column > excerptWidth {
		skip = column - excerptWidth/2
	}
	e := &excerpt{Number: line}
	for n := max(line-linesAbove, 1); n < line; n++ {
		e.Above = append(e.Above, numberedLine{n, string(clip(solver.Line(data, n), skip))})
	}
	text, at := clip(solver.Line(data, line), skip), column-1-skip
	// What is missing is at fault past the end of the line.
	text = append(text, slices.Repeat([]rune{' '}, max(at+1-len(text), 0))...)
	e.Before, e.Fault, e.Rest = string(text[:at]), string(text[at]), string(text[at+1:])
	return e
}

// clip returns the characters of line that follow the first skip, with an ellipsis where it is cut.
func clip(line string, skip int) []rune {
	var kept strings.Builder
	n := 0
	for _, r := range line {
		if n++; n > skip+excerptWidth {
			kept.WriteRune('…')
			break
		}
		switch {
		case n == skip+1 && skip > 0:
			kept.WriteRune('…')
		case n > skip:
			kept.WriteRune(r)
		}
	}
	return []rune(visible(kept.String()))
}
