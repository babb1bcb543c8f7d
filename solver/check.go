package solver

import (
	"bytes"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/answer"
)

// A Comparison says how strictly an expected answer is compared with a result. The tokens (the words between white
// space) must always agree. Case and Space match the flags case_sensitive and space_change_sensitive of an ICPC
// package. The zero value compares as [Result.Check] does.
type Comparison struct {
	Case  bool // letter case counts
	Space bool // every byte of white space counts, line ends included
}

// Check compares the result with an expected answer as ICPC judges do: token by token, ignoring ASCII case and the
// amount of white space. The expected answer may be in any encoding that [Solve] accepts. On a mismatch, Check
// describes the first difference: "maze 2: expected length 14, got 16".
func (r *Result) Check(expected []byte) (difference string, match bool) {
	return Comparison{}.Check(r, expected)
}

// FirstDifference returns the case and the pair of the difference that [Result.Check] describes. A number is 0 where
// it does not apply: a maze has no pair, and text after the last case has no case.
func (r *Result) FirstDifference(expected []byte) (caseNo, pairNo int, found bool) {
	return Comparison{}.FirstDifference(r, expected)
}

// Check is like [Result.Check], but as strict as c says.
func (c Comparison) Check(r *Result, expected []byte) (difference string, match bool) {
	for _, first := range c.differences(r, expected, asExpected, 1) {
		return first.Description, false
	}
	return "", true
}

// FirstDifference is like [Result.FirstDifference], but as strict as c says.
func (c Comparison) FirstDifference(r *Result, expected []byte) (caseNo, pairNo int, found bool) {
	for _, first := range c.differences(r, expected, asExpected, 1) {
		caseNo, pairNo = first.Within(r)
		return caseNo, pairNo, true
	}
	return 0, 0, false
}

// hasTokens reports whether expected has exactly the tokens of the result, ignoring ASCII case. That decides the
// verdict under the zero [Comparison].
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
