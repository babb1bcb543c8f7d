package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// maxGroupBytes bounds the size of the inputs whose results or bytes are read together.
	// A pair of 8 bytes becomes 36, and a diff reads two such groups.
	maxGroupBytes = 2 << 20
	// pieceRows is how many rows of a result [Store.Piece] reads in its one transaction.
	pieceRows = 20_000
)

// solvedAmong leaves out the files that are nil or not solved.
func solvedAmong(files []*File) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f == nil || f.State != Solved })
}

// readResults fills in the Result of each solved file. They are of one batch.
func (s *Store) readResults(ctx context.Context, files ...*File) error {
	if files = solvedAmong(files); len(files) == 0 {
		return nil
	}
	return s.db().Read(ctx, "read results", func(tx pgx.Tx) error {
		results, err := readWords(ctx, tx, files)
		if err != nil {
			return err
		}
		inTables := map[solver.Kind][]int64{}
		for _, f := range files {
			if f.Result = results[f.id]; f.Cases > 0 && f.Result.Values == nil {
				inTables[f.Kind] = append(inTables[f.Kind], f.id)
			}
		}
		for kind, ids := range inTables {
			add := func(file int64, row []int32) { results[file].Values = append(results[file].Values, row...) }
			if err := eachRow(ctx, tx, kind, add, `file_id = ANY ($1)`, 0, ids); err != nil {
				return err
			}
		}
		return nil
	})
}

// Piece returns the next of a solved file's Values: the first rows for nil, or those that follow the piece before.
func (s *Store) Piece(ctx context.Context, f *File, before []int32) (values []int32, more bool, err error) {
	width := len(f.Kind.Columns())
	if width == 0 {
		return nil, false, nil
	}
	last := make([]int32, width)
	copy(last, before[max(len(before)-width, 0):])
	var lastKeys []string
	for i, column := range f.Kind.Columns() {
		if column.Key {
			lastKeys = append(lastKeys, fmt.Sprint(last[i]))
		}
	}
	_, keys := words.TableColumns(f.Kind)
	follows := `file_id = $1 AND (` + keys + `) > (` + strings.Join(lastKeys, ", ") + `)`

	err = s.db().Read(ctx, "read results", func(tx pgx.Tx) error {
		results, err := readWords(ctx, tx, []*File{f})
		if err != nil {
			return err
		}
		if values = nil; before == nil { // words are never more than one piece
			values = results[f.id].Values
		}
		if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
			return err
		}
		return eachRow(ctx, tx, f.Kind, func(_ int64, row []int32) { values = append(values, row...) }, follows, pieceRows, f.id)
	})
	return values, len(values) == pieceRows*width, err
}

// readWords returns the results of solved files by id. Those that lie in the table of their kind have no Values yet.
func readWords(ctx context.Context, tx pgx.Tx, files []*File) (map[int64]*solver.Result, error) {
	results := make(map[int64]*solver.Result, len(files))
	for _, f := range files {
		results[f.id] = &solver.Result{Kind: f.Kind, Cases: f.Cases}
	}
	var id int64
	var packed []int64
	found := 0
	err := postgres.Each(ctx, tx, []any{&id, &packed}, func() {
		results[id].Values = words.AppendValues(nil, results[id].Kind, packed)
		found++
	}, `SELECT file_id, `+words.Column+` FROM _puzzleq.outcome o WHERE file_id = ANY ($1)`, idsOf(files))
	if err == nil && found < len(files) {
		return nil, prunedMeanwhile(ctx, tx, files[0].Batch)
	}
	return results, err
}

// eachRow lends visit, in order, the rows of a kind's table that meet a condition. A limit of 0 is none.
func eachRow(ctx context.Context, tx pgx.Tx, kind solver.Kind, visit func(file int64, row []int32), condition string, limit int, files any) error {
	var file int64
	row := make([]int32, len(kind.Columns()))
	columns, fields := `file_id`, []any{&file}
	for i, column := range kind.Columns() {
		columns += fmt.Sprintf(`, coalesce(%s, %d)`, column.Name, solver.None)
		fields = append(fields, &row[i])
	}
	_, keys := words.TableColumns(kind)
	return postgres.Each(ctx, tx, fields, func() { visit(file, row) }, `
		SELECT `+columns+` FROM `+words.Table(kind)+` WHERE `+condition+` ORDER BY file_id, `+keys+` LIMIT nullif($2, 0)`, files, limit)
}

func idsOf(files []*File) []int64 {
	ids := make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.id
	}
	return ids
}

// prunedMeanwhile is the error for files whose rows have gone since they were listed.
func prunedMeanwhile(ctx context.Context, tx pgx.Tx, batch string) error {
	if _, err := postgres.BatchID(ctx, tx, batch); err != nil {
		return err
	}
	return postgres.Plain(errPrunedAway, "files of batch %q were pruned while they were being read", batch)
}
