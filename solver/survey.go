package solver

import (
	"iter"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// An outline is the size of a case: the sides of its grid, and an upper bound on the rows that it adds to the result.
type outline struct{ width, height, rows int }

// survey yields the outlines of the cases that f has yet to read, and leaves f where it is.
// It looks only at lines that open with a number: two numbers are a header, and
// anything else but zeros may be a row of the result.
func (f *file) survey() iter.Seq[outline] {
	return func(yield func(outline) bool) {
		s, d := f.scanner, f.kind
		var n text.Numbers
		for width, height, more := f.width, f.height, !f.done; more; width, height = n.Values[0], n.Values[1] {
			if !d.BlankRows {
				s.Skip(min((width+1)*height-1, len(s.Rest())), 0)
			}
			rows := 0
			for more = s.SeekNumbers(&n); more && !n.Are(2); more = s.SeekNumbers(&n) {
				if !n.Zeros() {
					rows++
				}
			}
			if !d.HasPairs() {
				rows = 1
			}
			more = yield(outline{width, height, rows}) && more && n.Values[0] > 0 && n.Values[1] > 0 && puzzle.Fits(n.Values[0], n.Values[1])
		}
	}
}

// valuesLeft bounds the values that the rest of f adds to the result.
func (f *file) valuesLeft() int {
	rows := 0
	for c := range f.survey() {
		rows += c.rows
	}
	return rows * len(f.kind.Columns)
}
