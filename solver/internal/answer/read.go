// Package answer reads a text that should be in the judge format, such as an expected answer or a
// program's output. It cuts the text into lines, and finds the case and the pair that each line is for.
package answer

import (
	"bytes"
	"math"
	"strings"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A Role says whether a line is a case's heading, an answer, or neither.
type Role uint8

// The roles.
const (
	Other Role = iota
	Heading
	Answer
)

// A Line is a sequence of tokens that matches one line of the judge format, whatever white space separates them. Tokens
// that match none form a Line that ends at the next line break, heading or answer.
type Line struct {
	Role Role
	// Number is the case's number in a heading, or the pair's in an answer. It is 1 for the answer of a kind without
	// pairs.
	Number int
	// Text runs from the first token up to the next line, so it ends with white space. It is empty after the last line.
	Text []byte
}

// A Reader returns the lines of a text one by one.
type Reader struct {
	rest     []byte
	heading  string
	answers  []string
	numbered bool
}

// NewReader returns a Reader of decoded text. If kind is nil, every line has the role Other.
func NewReader(text []byte, kind *puzzle.Definition) Reader {
	r := Reader{rest: TrimSpace(text)}
	if kind != nil {
		r.heading, r.answers, r.numbered = kind.Heading+number+":", kind.Answers, kind.HasPairs()
	}
	return r
}

// Next returns the next line.
func (r *Reader) Next() Line {
	line, after := r.cutJudgeLine(r.rest)
	if line.Role == Other {
		after = r.afterOtherLine()
	}
	after = TrimSpace(after)
	line.Text, r.rest = r.rest[:len(r.rest)-len(after)], after
	return line
}

func (r *Reader) afterOtherLine() []byte {
	for rest := r.rest; ; {
		_, after := NextToken(rest)
		if rest = TrimSpace(after); len(rest) == 0 || bytes.ContainsAny(after[:len(after)-len(rest)], "\r\n") {
			return rest
		}
		if next, _ := r.cutJudgeLine(rest); next.Role != Other {
			return rest
		}
	}
}

// cutJudgeLine parses the heading or answer at the start of text. It returns a zero Line if there is none.
func (r *Reader) cutJudgeLine(text []byte) (line Line, after []byte) {
	if first, after, found := cutForm(text, r.heading); found {
		return Line{Role: Heading, Number: first}, after
	}
	for _, form := range r.answers {
		if first, after, found := cutForm(text, form); found && r.numbered {
			return Line{Role: Answer, Number: first}, after
		} else if found {
			return Line{Role: Answer, Number: 1}, after
		}
	}
	return Line{}, nil
}

// number stands for any whole number in a form.
const number = "%"

// cutForm matches form, such as "Pair %: impossible.", against whole tokens at the start of text. It returns the first
// number in them, and the text after them.
func cutForm(text []byte, form string) (first int, after []byte, found bool) {
	for i := range len(form) {
		switch after = text; {
		case form[i] == ' ':
			after = TrimSpace(text)
		case form[i] == number[0]:
			if after = bytes.TrimLeft(text, "0123456789"); i == strings.Index(form, number) {
				first = valueOf(text[:len(text)-len(after)])
			}
		case len(text) > 0 && lower(text[0]) == lower(form[i]):
			after = text[1:]
		}
		if len(after) == len(text) {
			return 0, nil, false
		}
		text = after
	}
	return first, text, form != "" && (len(text) == 0 || isSpace(text[0]))
}

// valueOf returns the value of digits, capped at the largest int32 so that it can be stored.
func valueOf(digits []byte) (value int) {
	for _, digit := range digits {
		value = int(min(int64(value)*10+int64(digit-'0'), math.MaxInt32))
	}
	return value
}

// maxStrayLines limits how far StraysBefore looks. It leaves room for a grid that a program has printed for debugging.
const maxStrayLines = 100

// StraysBefore looks for a misspelt form of the line right, such as "Pair 2: 1 segment". It searches from line, which r
// has just returned, up to the next heading or answer. It returns how many lines come before the misspelt one, or 0 if
// there is none. It does not move r.
func (r *Reader) StraysBefore(line Line, right []byte) int {
	ahead := *r
	for n := 0; n < maxStrayLines && line.Role == Other && len(line.Text) > 0; n, line = n+1, ahead.Next() {
		if opensAlike(line.Text, right) {
			return n
		}
	}
	return 0
}

// opensAlike reports whether two lines have the same first two tokens, ignoring letter case and punctuation.
func opensAlike(a, b []byte) bool {
	for range 2 {
		var ofA, ofB []byte
		ofA, a = NextToken(a)
		if ofB, b = NextToken(b); !EqualFold(bytes.Trim(ofA, "#:;,"), bytes.Trim(ofB, "#:;,")) {
			return false
		}
	}
	return true
}
