package store

import (
	"context"
	"encoding/binary"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// answerGroupBytes bounds the size of the inputs whose answers are in memory
// together. A pair of 8 bytes becomes 36, and Diff holds two groups.
const answerGroupBytes = 2 << 20

// answerTable names the table that a kind's migration made. It has file_id and the kind's columns.
func answerTable(kind solver.Kind) string { return "_puzzleq." + string(kind) + "_answer" }

func answerColumns(kind solver.Kind) (all, keys string) {
	var allNames, keyNames []string
	for _, column := range kind.Columns() {
		allNames = append(allNames, column.Name)
		if column.Key {
			keyNames = append(keyNames, column.Name)
		}
	}
	return strings.Join(allNames, ", "), strings.Join(keyNames, ", ")
}

// A fileResult is a result and the file it belongs to.
type fileResult struct {
	file   int64
	result *solver.Result
}

func insertResults(ctx context.Context, tx pgx.Tx, kind solver.Kind, results []fileResult) error {
	type answerRow struct {
		file   int64
		values []int32
	}
	columns, _ := answerColumns(kind)
	rows := func(yield func(answerRow) bool) {
		for _, r := range results {
			for values := range r.result.Rows() {
				if !yield(answerRow{r.file, values}) {
					return
				}
			}
		}
	}
	return copyIn(ctx, tx, answerTable(kind)+` (file_id, `+columns+`)`, rows, func(row *copyRow, a answerRow) {
		row.start(1 + len(a.values))
		row.int64(a.file)
		for _, value := range a.values {
			if value == solver.None {
				row.null()
			} else {
				row.int32(value)
			}
		}
	})
}

// readResults fills in the Result of each solved file. All are of one batch.
func readResults(ctx context.Context, tx pgx.Tx, files []File) error {
	if len(files) == 0 {
		return nil
	}
	// The files were read in an earlier transaction, and prune may have taken their answers since.
	if err := stillStored(ctx, tx, files[0]); err != nil {
		return err
	}
	results := make(map[int64]*solver.Result, len(files))
	byKind := map[solver.Kind][]int64{}
	for i := range files {
		if f := &files[i]; f.State == Solved {
			f.Result = &solver.Result{Kind: f.Kind, Cases: f.Cases}
			results[f.id] = f.Result
			byKind[f.Kind] = append(byKind[f.Kind], f.id)
		}
	}
	for _, kind := range solver.Kinds() {
		if len(byKind[kind]) == 0 {
			continue
		}
		columns, keys := answerColumns(kind)
		rows, err := tx.Query(ctx, `SELECT file_id, `+columns+` FROM `+answerTable(kind)+`
			WHERE file_id = ANY ($1) ORDER BY file_id, `+keys, pgx.QueryResultFormats{pgx.BinaryFormatCode}, byKind[kind])
		if err != nil {
			return err
		}
		for rows.Next() {
			raw := rows.RawValues()
			result := results[int64(binary.BigEndian.Uint64(raw[0]))]
			for _, field := range raw[1:] {
				value := int32(solver.None)
				if field != nil {
					value = int32(binary.BigEndian.Uint32(field))
				}
				result.Values = append(result.Values, value)
			}
		}
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return nil
}

func stillStored(ctx context.Context, tx pgx.Tx, file File) error {
	var stored bool
	err := tx.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM _puzzleq.file f JOIN _puzzleq.batch b ON b.id = f.batch_id WHERE f.id = $1 AND b.name IS NOT NULL)`,
		file.id).Scan(&stored)
	if err == nil && !stored {
		return noBatch(file.Batch)
	}
	return err
}
