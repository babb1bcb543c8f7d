// Package answers spells out a file's result, which may be too large for memory: as objects, in words, or for the judge.
package answers

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A List is a file's result, in memory or in pieces that are yet to be read. The zero value is that of an unsolved file.
type List struct {
	*solver.Result
	// piece, if set, stands in for Values. It reads the rows that follow the piece before.
	piece func(before []int32) (values []int32, more bool, err error)
}

// Stored leaves in the store a result that did not come with its file.
func Stored(ctx context.Context, db *store.Store, f *store.File) List {
	if f.Result != nil || f.State != store.Solved {
		return List{Result: f.Result}
	}
	file := *f
	return List{&solver.Result{Kind: f.Kind, Cases: f.Cases}, func(before []int32) ([]int32, bool, error) {
		return db.Piece(ctx, &file, before)
	}}
}

// Opening returns a result that is right for its first answers.
func (a List) Opening() (*solver.Result, error) {
	if a.piece == nil {
		return a.Result, nil
	}
	values, _, err := a.piece(nil)
	return &solver.Result{Kind: a.Kind, Cases: a.Cases, Values: values}, err
}

// columnsOf spares a listing the copy that each call of Columns makes.
var columnsOf = func() map[solver.Kind][]solver.Column {
	columns := map[solver.Kind][]solver.Column{}
	for _, kind := range solver.Kinds() {
		columns[kind] = kind.Columns()
	}
	return columns
}()

// Each visits every row, and with a nil row every case that has none, until visit returns false.
func (a List) Each(visit func(caseNo int, row []int32) bool) (err error) {
	width, caseNo := len(columnsOf[a.Kind]), 0
	// advance passes the cases without rows on the way to another.
	advance := func(to int) bool {
		for caseNo++; caseNo < to; caseNo++ {
			if !visit(caseNo, nil) {
				return false
			}
		}
		return true
	}
	for values, more := a.Values, true; more; {
		if more = a.piece != nil; more {
			if values, more, err = a.piece(values); err != nil {
				return err
			}
		}
		for row := range slices.Chunk(values, max(width, 1)) {
			if int(row[0]) > caseNo && !advance(int(row[0])) || !visit(caseNo, row) {
				return nil
			}
		}
	}
	advance(a.Cases + 1)
	return nil
}

// alone makes a row, or a case without one, the only case of a result, which is how the solver is asked about it.
func alone(kind solver.Kind, row []int32) *solver.Result {
	row = slices.Clone(row)
	if row != nil {
		row[0] = 1
	}
	return &solver.Result{Kind: kind, Cases: 1, Values: row}
}

// Of lists a result that is in memory, or none for nil.
func Of(result *solver.Result) List { return List{Result: result} }
