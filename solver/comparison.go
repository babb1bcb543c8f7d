package solver

import (
	"bytes"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const spaceCounts = "; white space counts here"

// A Comparison says what counts in an expected answer beside its tokens, as the
// flags case_sensitive and space_change_sensitive of an ICPC package do. With
// the zero value, its methods are those of a [Result].
type Comparison struct {
	Case  bool
	Space bool // every byte of white space, line ends included
}

// Check is [Result.Check] under c. A wrong answer is described before a difference in form.
func (c Comparison) Check(r *Result, expected []byte) (difference string, match bool) {
	first, found := c.compare(r, expected, asExpected)
	return first.description, !found
}

// FirstDifference is [Result.FirstDifference] under c.
func (c Comparison) FirstDifference(r *Result, expected []byte) (caseNo, pairNo int, found bool) {
	first, found := c.compare(r, expected, asExpected)
	return first.caseNo, first.pairNo, found
}

// A Difference is the first place where a program's output is wrong.
type Difference struct {
	Case, Pair  int    // as [Result.FirstDifference] gives them
	Description string // as in "board 1, pair 2: printed impossible, should be 3 segments"
}

// CheckOutput holds a program's output to the same rule as [Comparison.Check] does an expected answer.
func (c Comparison) CheckOutput(r *Result, output []byte) (first Difference, match bool) {
	m, found := c.compare(r, output, asOutput)
	return Difference{m.caseNo, m.pairNo, m.description}, !found
}

func (c Comparison) compare(r *Result, expected []byte, w wording) (mismatch, bool) {
	if first, found := r.compare(expected, w); found {
		return first, true
	}
	return c.compareForm(r, expected, w)
}

// compareForm takes an expected answer that has the result's tokens.
func (c Comparison) compareForm(r *Result, expected []byte, w wording) (mismatch, bool) {
	if c == (Comparison{}) {
		return mismatch{}, false
	}
	if mark := textfile.Mark(expected); mark != "" {
		return mismatch{description: w.text + " has " + mark + ", and the package compares bytes; save it as plain ASCII"}, true
	}
	d := r.Kind.definition()
	rest := textfile.Decode(expected)
	var got []byte
	for line := range r.judgeLines(d) {
		got = line.appendTo(got[:0], d)
		var detail string
		if rest, detail = c.cutLine(rest, got, w); detail != "" {
			pairNo := pairNumber(d, line.row)
			return mismatch{line.caseNo, pairNo, place(d, line.caseNo, pairNo) + ": " + detail}, true
		}
	}
	if c.Space && len(rest) > 0 {
		return mismatch{description: w.contrast(text.Quote(rest)+" at the end", "nothing more") + spaceCounts}, true
	}
	return mismatch{}, false
}

// cutLine removes a line from an expected answer that is known to have its tokens, or says how their forms differ.
func (c Comparison) cutLine(expected, got []byte, w wording) (rest []byte, detail string) {
	var previous []byte
	for len(got) > 0 {
		token, afterGot := nextToken(got)
		if len(token) == 0 {
			break
		}
		want, afterExpected := nextToken(expected)
		gap, wantedGap := got[:len(got)-len(afterGot)-len(token)], expected[:len(expected)-len(afterExpected)-len(want)]
		switch {
		case c.Space && !bytes.Equal(gap, wantedGap):
			return nil, w.contrast(quoteSpace(wantedGap)+" before "+text.Quote(token), quoteSpace(gap)) + spaceCounts
		case c.Case && !bytes.Equal(token, want):
			return nil, w.contrast(text.Quote(want), text.Quote(token)) + "; letter case counts here"
		}
		previous, got, expected = token, afterGot, afterExpected
	}
	rest, ends := bytes.CutPrefix(expected, got)
	if !c.Space || ends {
		return rest, ""
	}
	wanted := quoteSpace(expected[:len(expected)-len(trimSpace(expected))])
	if previous == nil {
		return nil, w.contrast(wanted, "an empty line to end it") + spaceCounts
	}
	return nil, w.contrast(wanted+" after "+text.Quote(previous), quoteSpace(got)) + spaceCounts
}

func quoteSpace(space []byte) string {
	if len(space) == 0 {
		return "no white space"
	}
	return text.Quote(space)
}
