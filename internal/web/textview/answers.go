package textview

import (
	"iter"
	"slices"

	"github.com/puzzleq/puzzleq/solver"
)

// A table has this many rows, of which some come before the chosen one.
const tableRows, rowsBefore = 24, 6

// A Table is a stretch of an expected answer beside the actual one.
type Table struct {
	Rows          []Row
	Before, After bool // rows were left out
	// Of the differences, the chosen row is Current, and lies between Previous and Next. Each is 0 for none.
	Previous, Current, Next int
}

// A Row has an empty text on the side that lacks its line.
type Row struct {
	solver.LinePair
	// Difference is its number in the list of differences, from 1, or else 0.
	Difference int
	Chosen     bool
}

// NewTable returns the rows around the first that is wanted. It takes the length of the list of differences.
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
