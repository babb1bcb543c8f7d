package textview

import (
	"iter"
	"slices"

	"github.com/puzzleq/puzzleq/solver"
)

// A table has at most tableRows rows, of which at most rowsBefore come before the chosen one.
const tableRows, rowsBefore = 24, 6

// A Table is a stretch of an expected answer beside the actual one.
type Table struct {
	Rows          []Row
	Before, After bool // whether rows were left out before and after Rows
	// These are the numbers of the differences before, at and after the chosen row. Each is 0 if there is none.
	Previous, Current, Next int
}

// A Row is an expected line beside the actual one. A side that has no such line is empty.
type Row struct {
	solver.LinePair
	// Difference is the row's number in the list of differences, from 1, or 0 if it is not in the list.
	Difference int
	Chosen     bool
}

// NewTable returns the rows around the first wanted one. The argument differences is the length of their list.
func NewTable(lines iter.Seq[solver.LinePair], differences int, wanted func(Row) bool) *Table {
	t, passed, found := new(Table), 0, false
	for line := range lines {
		if len(t.Rows) == tableRows {
			t.After = true
			break
		}
		row := Row{LinePair: line}
		if line.Listed && passed < differences {
			passed++
			row.Difference = passed
		}
		if !found && wanted(row) {
			found, row.Chosen = true, true
			t.Current, t.Previous = row.Difference, passed-min(row.Difference, 1)
			if passed < differences {
				t.Next = passed + 1
			}
		}
		if t.Rows = append(t.Rows, row); !found && len(t.Rows) > rowsBefore {
			t.Rows, t.Before = slices.Delete(t.Rows, 0, 1), true
		}
	}
	return t
}
