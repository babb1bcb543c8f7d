package solver

import (
	"bytes"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/answer"
)

// A Comparison says what counts in an expected answer beside its tokens, as the
// flags case_sensitive and space_change_sensitive of an ICPC package do. With
// the zero value, its methods are those of a [Result].
type Comparison struct {
	Case  bool
	Space bool // every byte of white space, line ends included
}

// Check compares the answers with an expected answer as ICPC judges do: token
// by token, ignoring ASCII case and the amount of white space. The expected
// output may be in any encoding that a puzzle file may. Without a match, it
// describes the first difference: "maze 2: expected length 14, got 16".
func (r *Result) Check(expected []byte) (difference string, match bool) {
	return Comparison{}.Check(r, expected)
}

// FirstDifference returns where the difference that [Result.Check] describes
// lies. A number is 0 where it does not apply, as the pair of a maze, or the
// case when the expected answer goes on after the last one.
func (r *Result) FirstDifference(expected []byte) (caseNo, pairNo int, found bool) {
	return Comparison{}.FirstDifference(r, expected)
}

// Check is [Result.Check] under c.
func (c Comparison) Check(r *Result, expected []byte) (difference string, match bool) {
	for _, first := range c.differences(r, expected, asExpected, 1) {
		return first.Description, false
	}
	return "", true
}

// FirstDifference is [Result.FirstDifference] under c.
func (c Comparison) FirstDifference(r *Result, expected []byte) (caseNo, pairNo int, found bool) {
	for _, first := range c.differences(r, expected, asExpected, 1) {
		caseNo, pairNo = first.Within(r)
		return caseNo, pairNo, true
	}
	return 0, 0, false
}

// hasTokens is the rule of a verdict under the zero [Comparison].
func (r *Result) hasTokens(expected []byte) bool {
	d := r.Kind.definition()
	rest := textfile.Decode(expected)
	got := make([]byte, 0, maxLine)
	for line := range r.judgeLines(d) {
		got = line.appendTo(got[:0], d)
		after, same := bytes.CutPrefix(rest, got)
		if !same {
			after, same = answer.CutTokens(rest, got)
		}
		if !same {
			return false
		}
		rest = after
	}
	return len(answer.TrimSpace(rest)) == 0
}
