package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

// maxGroupBytes bounds the total size of the inputs whose results or bytes are read together. It is small because a
// pair that takes 8 bytes in an input takes 36 in a result, and a diff holds two such groups.
const maxGroupBytes = 2 << 20

// solvedAmong leaves out the files that are nil or not solved.
func solvedAmong(files []*File) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f == nil || f.State != Solved })
}

// readResults fills in the Result of each solved file.
func (s *Store) readResults(ctx context.Context, files ...*File) error {
	inTables := map[solver.Kind][]*File{}
	for _, f := range solvedAmong(files) {
		f.Result = &solver.Result{Kind: f.Kind, Cases: f.Cases, Values: words.AppendValues(nil, f.Kind, f.words)}
		if f.Cases > 0 && len(f.words) == 0 {
			inTables[f.Kind] = append(inTables[f.Kind], f)
		}
	}
	for kind, files := range inTables {
		if err := s.readStored(ctx, "read results", files, func(tx pgx.Tx) error { return readRows(ctx, tx, kind, files) }); err != nil {
			return err
		}
	}
	return nil
}

// readRows fills in the Values of files whose answers are rows in the table of their kind.
func readRows(ctx context.Context, tx pgx.Tx, kind solver.Kind, files []*File) error {
	if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
		return err
	}
	var file int64
	row := make([]int32, len(kind.Columns()))
	columns, fields := `file`, []any{&file}
	for i, column := range kind.Columns() {
		columns += fmt.Sprintf(`, coalesce(%s, %d)`, column.Name, solver.None)
		fields = append(fields, &row[i])
	}
	values := map[int64][]int32{}
	err := postgres.Each(ctx, tx, fields, func() { values[file] = append(values[file], row...) }, `
		SELECT `+columns+` FROM unnest($1::bigint[]) file, LATERAL (
		    SELECT * FROM `+words.Table(kind)+` WHERE file_id = file ORDER BY `+words.Keys(kind)+` OFFSET 0) a`, idsOf(files))
	for _, f := range files {
		f.Result.Values = values[f.id]
	}
	return err
}

func idsOf(files []*File) []int64 {
	ids := make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.id
	}
	return ids
}

// readStored runs a transaction that reads more about files. It fails if any was pruned since it was listed.
func (s *Store) readStored(ctx context.Context, step string, files []*File, fn func(pgx.Tx) error) error {
	var of selection
	for i, f := range files {
		if i == 0 || f.batch != files[i-1].batch {
			of.batches = append(of.batches, Batch{id: f.batch, Name: f.Batch})
		}
	}
	return s.readSelected(ctx, step, func(tx pgx.Tx) error {
		var stored int
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM _puzzleq.file WHERE id = ANY ($1)`, idsOf(files)).Scan(&stored); err != nil {
			return err
		}
		if stored < len(files) {
			return postgres.Plain(errPrunedAway, "files were pruned while they were being read")
		}
		return fn(tx)
	}, of)
}
