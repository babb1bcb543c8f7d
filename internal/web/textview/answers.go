package textview

import (
	"iter"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/answers"
	"github.com/puzzleq/puzzleq/internal/linediff"
	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// A table has this many rows, of which some come before the chosen one.
	tableRows, rowsBefore = 24, 6
	// maxAnswerLine is well over the longest line of the judge format.
	maxAnswerLine = 120
)

// A Place is a case and its nth answer, each from 1. That of a heading has no Nth.
type Place struct{ Case, Nth int }

type answerLine struct {
	text string
	at   Place // zero for a blank line
}

// Answers sets an expected answer beside a result, line by line.
type Answers struct {
	// Spacing says that only white space differs, and counts. The lines then show theirs.
	Spacing bool

	expected iter.Seq[string]
	result   *solver.Result
	changes  []linediff.Change
}

// NewAnswers takes a result with no expected answer, or one that matches.
func NewAnswers(result *solver.Result, expected []byte) *Answers {
	return &Answers{expected: answers.ExpectedLines(expected), result: result}
}

// NewMismatch finds every difference that counts under a comparison.
func NewMismatch(result *solver.Result, expected []byte, by solver.Comparison) *Answers {
	a := NewAnswers(result, expected)
	if by.Space {
		if _, a.Spacing = (solver.Comparison{Case: by.Case}).Check(result, expected); a.Spacing {
			a.expected = rereadable(string(textfile.Decode(expected)))
		}
	}
	key := func(line string) string {
		if line = strings.Replace(line, "\n", "␊", 1); by.Case {
			return line
		}
		return answers.Fold(line)
	}
	a.changes = linediff.Compare(mapped(a.expected, key), func(yield func(string) bool) {
		for line := range a.actual {
			if !yield(key(line.text)) {
				return
			}
		}
	})
	return a
}

func (a *Answers) actual(yield func(answerLine) bool) {
	at := Place{Case: 1}
	for text := range answers.JudgeLines(a.result) {
		line := answerLine{text, at}
		if at.Nth++; text == "\n" {
			line.at, at = Place{}, Place{Case: at.Case + 1}
		}
		if !a.Spacing {
			line.text = strings.TrimSuffix(text, "\n")
		}
		if line.text != "" && !yield(line) {
			return
		}
	}
}

// Differences counts the stretches of lines that differ.
func (a *Answers) Differences() int { return len(a.changes) }

// PlaceOf returns the answer that a difference begins at or, where the result has no line for it, follows.
// Differences count from 1.
func (a *Answers) PlaceOf(difference int) (at Place) {
	span := a.changes[difference-1].New
	left := span.First + min(span.Len(), 1)
	for line := range a.actual {
		if left--; left < 0 {
			break
		}
		if line.at.Case > 0 {
			at = line.at
		}
	}
	return at
}

// A Table is a stretch of both answers.
type Table struct {
	Rows          []Row
	Before, After bool // rows were left out
	// Of the differences, the chosen row is in Current, and between Previous and Next. Each is 0 for none.
	Previous, Current, Next int
}

// A Row has an empty text on the side that lacks its line.
type Row struct {
	Expected, Actual string
	At               Place // what Actual answers
	Differs, Chosen  bool
}

// AtDifference returns the rows around a difference, which counts from 1.
func (a *Answers) AtDifference(difference int) *Table {
	return a.table(linediff.RowOfChange(a.changes, difference-1))
}

// AtPlace returns the rows around an answer, or around its case's heading if there is none such.
func (a *Answers) AtPlace(at Place) *Table {
	n, found := 0, 0
	for line := range a.actual {
		if line.at.Case > at.Case {
			break
		}
		if line.at == at || line.at == (Place{Case: at.Case}) {
			found = n
		}
		n++
	}
	return a.table(linediff.RowOfNew(a.changes, found))
}

func (a *Answers) table(chosen int) *Table {
	first := chosen - rowsBefore
	if first < rowsBefore/2 {
		first = 0
	}
	t := &Table{Before: first > 0}
	rows := linediff.Rows(a.changes, first, tableRows+1)
	expected := pick(a.expected, rows, func(r linediff.Row) int { return r.Old })
	actual := pick(a.actual, rows, func(r linediff.Row) int { return r.New })
	for i, row := range rows {
		if expected[i] == "" && actual[i].text == "" {
			break
		}
		t.Rows = append(t.Rows, Row{a.show(expected[i]), a.show(actual[i].text), actual[i].at, row.Change != linediff.None, first+i == chosen})
	}
	if t.After = len(t.Rows) > tableRows; t.After {
		t.Rows = t.Rows[:tableRows]
	}
	t.Current = rows[chosen-first].Change + 1
	passed := t.Current
	if t.Previous = t.Current - 1; t.Current == 0 {
		passed, _ = slices.BinarySearchFunc(a.changes, rows[chosen-first].Old, func(c linediff.Change, line int) int { return 2*(c.Old.First-line) - 1 })
		t.Previous = passed
	}
	if passed < len(a.changes) {
		t.Next = passed + 1
	}
	return t
}

// pick returns one side's line for each row, or the zero value.
func pick[T any](lines iter.Seq[T], rows []linediff.Row, side func(linediff.Row) int) []T {
	picked := make([]T, len(rows))
	var taken []T
	for i, row := range rows {
		if side(row) == linediff.None {
			continue
		}
		if taken == nil {
			taken = append(take(lines, side(row), len(rows)), make([]T, len(rows))...)
		}
		picked[i], taken = taken[0], taken[1:]
	}
	return picked
}

func (a *Answers) show(line string) string {
	text := string(clip(line, 0, maxAnswerLine))
	if a.Spacing {
		return strings.ReplaceAll(text, " ", "·")
	}
	return text
}
