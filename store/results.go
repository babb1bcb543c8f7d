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
	inTables := map[solver.Kind][]*File{}
	for _, f := range solvedAmong(files) {
		f.Result = &solver.Result{Kind: f.Kind, Cases: f.Cases, Values: words.AppendValues(nil, f.Kind, f.words)}
		if f.Cases > 0 && len(f.words) == 0 {
			inTables[f.Kind] = append(inTables[f.Kind], f)
		}
	}
	for kind, files := range inTables {
		err := s.readStored(ctx, "read results", files, func(tx pgx.Tx) error {
			values := map[int64][]int32{}
			add := func(file int64, row []int32) { values[file] = append(values[file], row...) }
			err := eachRow(ctx, tx, kind, idsOf(files), `true`, 0, add)
			for _, f := range files {
				f.Result.Values = values[f.id]
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Piece returns the next of a solved file's Values: the first rows for nil, or those that follow the piece before.
func (s *Store) Piece(ctx context.Context, f *File, before []int32) (values []int32, more bool, err error) {
	if len(f.words) > 0 && before == nil { // words are never more than one piece
		return words.AppendValues(nil, f.Kind, f.words), false, nil
	}
	width := len(f.Kind.Columns())
	if width == 0 {
		return nil, false, nil
	}
	last := make([]int32, width)
	copy(last, before[max(len(before)-width, 0):])
	err = s.readStored(ctx, "read results", []*File{f}, func(tx pgx.Tx) error {
		values = make([]int32, 0, pieceRows*width)
		add := func(_ int64, row []int32) { values = append(values, row...) }
		return eachRow(ctx, tx, f.Kind, []int64{f.id}, follows(f.Kind, last), pieceRows, add)
	})
	return values, len(values) == pieceRows*width, err
}

// follows is the condition that a row of a kind's table comes after the given one.
func follows(kind solver.Kind, row []int32) string {
	var rowKeys []string
	for i, column := range kind.Columns() {
		if column.Key {
			rowKeys = append(rowKeys, fmt.Sprint(row[i]))
		}
	}
	return `(` + words.Keys(kind) + `) > (` + strings.Join(rowKeys, ", ") + `)`
}

// eachRow lends visit, in order, the files' rows in the table of their kind that meet a condition. The limit is for each file, and 0 is none.
func eachRow(ctx context.Context, tx pgx.Tx, kind solver.Kind, files []int64, condition string, limit int, visit func(file int64, row []int32)) error {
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
	return postgres.Each(ctx, tx, fields, func() { visit(file, row) }, `
		SELECT `+columns+` FROM unnest($1::bigint[]) file, LATERAL (
		    SELECT * FROM `+words.Table(kind)+` WHERE file_id = file AND `+condition+` ORDER BY `+words.Keys(kind)+` LIMIT nullif($2, 0)) a`,
		files, limit)
}

func idsOf(files []*File) []int64 {
	ids := make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.id
	}
	return ids
}

// readStored runs a transaction that reads more about files of one batch. It fails if any was pruned since it was listed.
func (s *Store) readStored(ctx context.Context, step string, files []*File, fn func(pgx.Tx) error) error {
	return s.db().Read(ctx, step, func(tx pgx.Tx) error {
		batch := files[0].Batch
		if _, err := postgres.BatchID(ctx, tx, batch); err != nil {
			return err
		}
		var stored int
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM _puzzleq.file WHERE id = ANY ($1)`, idsOf(files)).Scan(&stored); err != nil {
			return err
		}
		if stored < len(files) {
			return postgres.Plain(errPrunedAway, "files of batch %q were pruned while they were being read", batch)
		}
		return fn(tx)
	})
}
