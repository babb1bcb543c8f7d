package solver

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// Check compares the answers with an expected answer as ICPC judges do: token
// by token, ignoring ASCII case and the amount of white space. The expected
// output may be in any encoding that a puzzle file may. Without a match, it
// describes the first difference: "maze 2: expected length 14, got 16".
func (r *Result) Check(expected []byte) (difference string, match bool) {
	first, found := r.compare(expected, asExpected)
	return first.description, !found
}

// FirstDifference returns where the difference that [Result.Check] describes
// lies. A number is 0 where it does not apply, as the pair of a maze, or the
// case when the expected answer goes on after the last one.
func (r *Result) FirstDifference(expected []byte) (caseNo, pairNo int, found bool) {
	first, found := r.compare(expected, asExpected)
	return first.caseNo, first.pairNo, found
}

type mismatch struct {
	caseNo, pairNo int
	description    string
}

// A wording names the text that a result is compared with, and the two sides of a difference.
type wording struct{ text, written, right string }

var (
	asExpected = wording{"the expected answer", "expected", "got"}
	asOutput   = wording{"the output", "printed", "should be"}
)

func (w wording) contrast(written, right string) string {
	return fmt.Sprintf("%s %s, %s %s", w.written, written, w.right, right)
}

func (r *Result) compare(expected []byte, w wording) (mismatch, bool) {
	d := r.Kind.definition()
	rest := textfile.Decode(expected)
	got := make([]byte, 0, maxLine)
	for line := range r.judgeLines(d) {
		got = line.appendTo(got[:0], d)
		after, same := bytes.CutPrefix(rest, got)
		if !same {
			after, same = cutTokens(rest, got)
		}
		if !same {
			return w.describeMismatch(d, line, got, rest), true
		}
		rest = after
	}
	if token, _ := nextToken(rest); len(token) > 0 {
		return w.surplus(d, r.Cases, rest), true
	}
	return mismatch{}, false
}

func (w wording) describeMismatch(d *puzzle.Definition, line judgeLine, got, expected []byte) mismatch {
	m := mismatch{caseNo: line.caseNo, pairNo: pairNumber(d, line.row)}
	tokens := leadingTokens(expected)
	detail := ""
	switch {
	case line.row == nil && line.caseNo > 1 && len(tokens) > 0 && tokens[0] == "pair":
		return w.surplus(d, line.caseNo-1, expected)
	case line.row == nil && len(tokens) == 0:
		detail = w.text + " ends before this " + d.Noun
	case line.row == nil:
	case len(tokens) == 0 || opensLikeJudgeFormat(expected):
		detail = w.contrast("no answer here", d.Describe(line.row))
	default:
		if written, right := d.Contrast(tokens, line.row); written != "" {
			detail = w.contrast(written, right)
		}
	}
	if detail == "" {
		detail = w.contrast(quoteLine(expected), quoteLine(got))
	}
	m.description = place(d, m.caseNo, m.pairNo) + ": " + detail
	return m
}

// surplus describes an expected answer that goes on after the last row of a case.
func (w wording) surplus(d *puzzle.Definition, caseNo int, expected []byte) mismatch {
	switch {
	case d == nil || caseNo == 0:
		return mismatch{description: fmt.Sprintf("%s %s, but the file has no cases", w.written, quoteLine(expected))}
	case opensLikeJudgeFormat(expected):
		return mismatch{description: fmt.Sprintf("%s %s, but the file has only %s", w.written, quoteLine(expected), text.Count(caseNo, d.Noun))}
	}
	return mismatch{caseNo: caseNo, description: place(d, caseNo, 0) + ": " + w.contrast(quoteLine(expected), "nothing more")}
}

// cutTokens removes the tokens of prefix from the start of data.
func cutTokens(data, prefix []byte) (after []byte, found bool) {
	for {
		var want, token []byte
		if want, prefix = nextToken(prefix); len(want) == 0 {
			return data, true
		}
		if token, data = nextToken(data); !equalFold(token, want) {
			return nil, false
		}
	}
}

func nextToken(data []byte) (token, rest []byte) {
	data = trimSpace(data)
	end := 0
	for end < len(data) && !isSpace(data[end]) {
		end++
	}
	return data[:end], data[end:]
}

// trimSpace removes the ASCII white space that opens data.
func trimSpace(data []byte) []byte {
	for len(data) > 0 && isSpace(data[0]) {
		data = data[1:]
	}
	return data
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// leadingTokens returns, in lower case, at least a line's worth of tokens.
func leadingTokens(data []byte) []string {
	const maxTokens, maxLength = 16, 64
	var tokens []string
	for token, rest := nextToken(data); len(token) > 0 && len(tokens) < maxTokens; token, rest = nextToken(rest) {
		tokens = append(tokens, strings.ToLower(string(token[:min(len(token), maxLength)])))
	}
	return tokens
}

func quoteLine(data []byte) string {
	data = trimSpace(data)
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		data = data[:end]
	}
	return text.Quote(data)
}

// equalFold ignores ASCII case only, unlike bytes.EqualFold.
func equalFold(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	const caseBit = 'a' - 'A'
	for i, c := range a {
		if c != b[i] && (c^b[i] != caseBit || c|caseBit < 'a' || c|caseBit > 'z') {
			return false
		}
	}
	return true
}
