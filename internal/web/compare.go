package web

import (
	"bytes"
	"io"
	"iter"
	"strings"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// A comparison shows this many lines, of which some come before the chosen one.
	comparedLines, linesBefore = 24, 8
	// maxAnswerLine is well over the longest line of the judge format.
	maxAnswerLine = 120
)

// A comparison is a stretch of the expected answer beside the solver's, without their blank lines.
type comparison struct {
	Lines         []comparedLine
	Before, After bool // lines were left out
}

type comparedLine struct {
	Expected, Actual string
	At               place // what Actual answers; zero for a heading, or past the end
	Differs, Chosen  bool
}

// compare returns the lines around a place. Line ends play no part in a verdict,
// so lines are marked as different only for a mismatch.
func compare(file *store.File, expected []byte, chosen place) *comparison {
	result := file.Result
	first := max(lineOf(result, chosen)-linesBefore, 0)
	if first < linesBefore {
		first = 0
	}
	c := &comparison{Before: first > 0}
	// line returns the nth line of the two answers, or nil if it is not shown.
	line := func(n int) *comparedLine {
		if n -= first; n < 0 || n >= comparedLines {
			c.After = c.After || n > 0
			return nil
		}
		for len(c.Lines) <= n {
			c.Lines = append(c.Lines, comparedLine{})
		}
		return &c.Lines[n]
	}
	n := 0
	for at, text := range actualLines(result) {
		if l := line(n); l != nil {
			l.Actual, l.At, l.Chosen = string(text), at, at == chosen && at.Case > 0
		} else if n > first {
			break
		}
		n++
	}
	n = 0
	for text := range expectedLines(expected) {
		if l := line(n); l != nil {
			l.Expected = tidy(text)
		} else if n > first {
			break
		}
		n++
	}
	for i, l := range c.Lines {
		same := l.Expected == l.Actual || !file.Comparison.Case && strings.EqualFold(l.Expected, l.Actual)
		c.Lines[i].Differs = file.Verdict == store.Mismatch && !same
	}
	return c
}

// lineOf counts the headings and rows that come before a place.
func lineOf(result *solver.Result, at place) int {
	lines := at.Case + max(at.Pair-1, 0)
	for row := range result.Rows() {
		if int(row[0]) >= at.Case {
			break
		}
		lines++
	}
	return lines
}

// tidy bounds a line, and evens out the white space that a judge ignores.
func tidy(line []byte) string {
	const asciiSpace = " \t\v\f"
	if len(line) > maxAnswerLine {
		return tidy(line[:maxAnswerLine]) + "…"
	}
	words := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(asciiSpace, r) })
	return visible(strings.Join(words, " "))
}

// expectedLines yields the lines that are not blank, whatever the line ends and encoding.
func expectedLines(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range bytes.FieldsFuncSeq(textfile.Decode(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(line) {
				return
			}
		}
	}
}

// actualLines yields the judge format's lines that are not blank, each with the place that it answers.
func actualLines(result *solver.Result) iter.Seq2[place, []byte] {
	return func(yield func(place, []byte) bool) {
		paired := hasPairs(result.Kind)
		caseNo, row := 1, 0
		_ = result.WriteJudge(&lineWriter{yield: func(line []byte) bool { // fails only to stop early
			var at place
			switch {
			case len(line) == 0:
				caseNo, row = caseNo+1, 0
				return true
			case row > 0 && paired:
				at = place{caseNo, row}
			case row > 0:
				at = place{Case: caseNo}
			}
			row++
			return yield(at, line)
		}})
	}
}

// A lineWriter hands on each whole line, so that a huge answer is never in memory whole.
type lineWriter struct {
	yield func(line []byte) bool
	rest  []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	w.rest = append(w.rest, p...)
	for {
		line, after, found := bytes.Cut(w.rest, []byte("\n"))
		if !found {
			return len(p), nil
		}
		if w.rest = after; !w.yield(line) {
			return 0, io.ErrClosedPipe
		}
	}
}
