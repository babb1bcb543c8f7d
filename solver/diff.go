package solver

import (
	"cmp"
	"iter"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A Change is one answer that differs between two results.
type Change struct {
	Case, Pair int // from 1; Pair is 0 for a maze, and for a board without pairs
	// Old and New describe the two answers, such as "2 cycles, longest 16" or "impossible". One is empty if its
	// result has no such answer.
	Old, New string
}

// noPairs describes a board that has no rows, so that adding one shows as a change.
const noPairs = "no pairs"

// Diff yields the answers that differ, by case and pair. Either result may be
// nil, and the two may be of different kinds.
func Diff(before, after *Result) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		left, right := newCursor(before), newCursor(after)
		for !left.done() || !right.done() {
			order := cmp.Or(cmp.Compare(left.caseNo, right.caseNo), cmp.Compare(left.pairNo(), right.pairNo()))
			if order == 0 && sameAnswer(&left, &right) {
				left.advance()
				right.advance()
				continue
			}
			var change Change
			if order <= 0 {
				change.Case, change.Pair, change.Old = left.caseNo, left.pairNo(), left.describe(&right)
			}
			if order >= 0 {
				change.Case, change.Pair, change.New = right.caseNo, right.pairNo(), right.describe(&left)
			}
			if order <= 0 {
				left.advance()
			}
			if order >= 0 {
				right.advance()
			}
			if change.Old != change.New && !yield(change) {
				return
			}
		}
	}
}

// A cursor visits each row of a result. It also stops once at each case that has no rows.
type cursor struct {
	kind   *puzzle.Definition
	cases  int
	rest   []int32
	caseNo int     // pastEnd when done
	row    []int32 // nil in a case without rows
}

const pastEnd = MaxFileSize

func newCursor(r *Result) cursor {
	if r == nil || r.Kind.definition() == nil {
		return cursor{caseNo: pastEnd}
	}
	c := cursor{kind: r.Kind.definition(), cases: r.Cases, rest: r.Values}
	c.advance()
	return c
}

func (c *cursor) done() bool  { return c.caseNo == pastEnd }
func (c *cursor) pairNo() int { return pairNumber(c.kind, c.row) }

func (c *cursor) advance() {
	size := len(c.kind.Columns)
	hasRow := func() bool { return len(c.rest) >= size && int(c.rest[0]) == c.caseNo }
	c.row = nil
	if !hasRow() {
		c.caseNo++
	}
	if c.caseNo > c.cases {
		c.caseNo = pastEnd
	} else if hasRow() {
		c.row, c.rest = c.rest[:size], c.rest[size:]
	}
}

// describe puts the current answer into words. For a case without rows it returns "" if the other result has that
// case too, since the other's rows then show the change.
func (c *cursor) describe(other *cursor) string {
	switch {
	case c.row != nil:
		return c.kind.Describe(c.row)
	case other.kind == c.kind && c.caseNo <= other.cases:
		return ""
	}
	return noPairs
}

func sameAnswer(a, b *cursor) bool {
	if a.kind != b.kind || a.row == nil || b.row == nil {
		return false
	}
	for i, column := range a.kind.Columns {
		if column.Answer && a.row[i] != b.row[i] {
			return false
		}
	}
	return true
}
