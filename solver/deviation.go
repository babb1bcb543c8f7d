package solver

import (
	"bytes"
	"sync"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// maxContestSide is the longest side that either contest allows.
const maxContestSide = 75

// A Deviation is a place where a valid file departs from the contest's exact format. Its fields are Code,
// Line, Column and Message, and it prints as "code: line:column: message". Only the first place for each
// code is reported. The codes are:
//
//   - size: a grid has a side above 75
//   - encoding: the file is not plain ASCII
//   - line-ends: it has a CR, or no newline at its end
//   - spacing: it has extra, missing or unusual blanks, or a number padded with zeros
//   - characters: a board has something other than X and spaces
//   - frame: there is text above or below the cases, or a closing line of zeros is absent
//   - endpoint: a pair has an empty square, or the same square twice
//   - answer-format: an expected answer has the right tokens, but not the exact bytes
type Deviation = text.Deviation

// deviations returns the file's deviations. f must have read data to its end.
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

// Judge is like [Comparison.Check], and also returns form: the deviation of an expected answer that has the right
// tokens but not the exact bytes that [Result.WriteJudge] writes. Otherwise form is nil.
func (c Comparison) Judge(r *Result, expected []byte) (difference string, match bool, form *Deviation) {
	differences, form := c.judge(r, expected, 1)
	return differences.String(), len(differences) == 0, form
}

// JudgeAll is like [Comparison.Judge], but returns the list that [Comparison.Differences] gives. The list
// is empty for a match.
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

// commonPrefix compares expected with the result in the judge format. It returns how many leading bytes they share,
// and the rest of the result's line at which they part. got is scratch space.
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
