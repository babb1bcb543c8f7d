package solver

import (
	"bytes"
	"sync"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// maxContestSide is the longest side that either contest allows.
const maxContestSide = 75

// A Deviation says where a file first departs from the contest's format in one way, in its fields
// Code, Line, Column and Message. It prints as "code: line:column: message". The codes are
// size, encoding, line-ends, spacing, characters, frame and endpoint, and for an expected answer, answer-format.
type Deviation = text.Deviation

// deviations is for a file that has been read to its end from data.
func (f *file) deviations(data []byte) []Deviation {
	s := &f.scanner
	if s.Spotless() && len(s.Text()) == len(data) {
		return nil
	}
	if mark := textfile.Mark(data); mark != "" {
		s.Deviate(text.Encoding, 1, 1, "found "+mark+", expected plain ASCII")
		data = s.Text()
	}
	return s.Deviations(data)
}

var lineBuffers = sync.Pool{New: func() any { return new([maxLine]byte) }}

// Judge is [Comparison.Check] that also returns the deviation of an expected
// answer which has the result's tokens but not its bytes, or else nil.
func (c Comparison) Judge(r *Result, expected []byte) (difference string, match bool, form *Deviation) {
	differences, form := c.judge(r, expected, 1)
	return differences.String(), len(differences) == 0, form
}

// JudgeAll is [Comparison.Judge] with all of [Comparison.Differences], which has none for a match.
func (c Comparison) JudgeAll(r *Result, expected []byte) (differences Differences, form *Deviation) {
	return c.judge(r, expected, MaxDifferences)
}

func (c Comparison) judge(r *Result, expected []byte, limit int) (differences Differences, form *Deviation) {
	buffer := lineBuffers.Get().(*[maxLine]byte)
	defer lineBuffers.Put(buffer)
	offset, wanted, exact := r.commonPrefix(expected, buffer[:0])
	if exact {
		return nil, nil
	}
	rightTokens := r.hasTokens(expected)
	if differences = c.list(r, expected, rightTokens, asExpected, limit); !rightTokens {
		return differences, nil
	}
	line, column := text.Position(expected, offset)
	message := "the expected answer has " + describeForm(expected, offset, wanted)
	return differences, &Deviation{Code: text.AnswerFormat.String(), Line: line, Column: column, Message: message}
}

// commonPrefix returns how many bytes expected shares with the judge format, and the rest of that line of the latter.
// It writes the lines into the memory of got.
func (r *Result) commonPrefix(expected, got []byte) (size int, wanted []byte, equal bool) {
	d := r.Kind.definition()
	for line := range r.judgeLines(d) {
		if got = line.appendTo(got[:0], d); bytes.HasPrefix(expected[size:], got) {
			size += len(got)
			continue
		}
		for ; size < len(expected) && expected[size] == got[0]; size++ {
			got = got[1:]
		}
		return size, got, false
	}
	return size, nil, size == len(expected)
}

func describeForm(expected []byte, offset int, wanted []byte) string {
	switch mark := textfile.Mark(expected); {
	case mark != "":
		return mark + ", and the judge prints plain ASCII"
	case offset == len(expected) && bytes.HasSuffix(expected, []byte("\n")):
		return "no empty line after its last case"
	case offset == len(expected):
		return "no newline at its end"
	case len(wanted) == 0:
		return nameByte(expected[offset:]) + " after the judge's output has ended"
	}
	return nameByte(expected[offset:]) + " where the judge prints " + nameByte(wanted)
}

func nameByte(b []byte) string {
	if text.LineEnd(b) > 0 {
		return text.LineEndName(b)
	}
	return text.Character(b)
}
