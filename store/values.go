package store

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

// maxResultBytes bounds the size of the inputs whose results are read together.
// A pair of 8 bytes becomes 36, and a diff reads two such groups.
const maxResultBytes = 2 << 20

// readValues fills in the Values of results, which are given by file id and have their Kind.
func readValues(ctx context.Context, tx pgx.Tx, results map[int64]*solver.Result) error {
	var id int64
	var packed []int64
	err := postgres.Each(ctx, tx, []any{&id, &packed}, func() { results[id].Values = words.AppendValues(nil, results[id].Kind, packed) },
		`SELECT file_id, `+words.Column+` FROM _puzzleq.outcome o WHERE file_id = ANY ($1)`, slices.Collect(maps.Keys(results)))
	if err != nil {
		return err
	}
	return readRows(ctx, tx, results)
}

// readRows fills in those of the results that have no Values yet from the tables of their kinds.
func readRows(ctx context.Context, tx pgx.Tx, results map[int64]*solver.Result) error {
	byKind := map[solver.Kind][]int64{}
	for id, result := range results {
		if result.Cases > 0 && result.Values == nil {
			byKind[result.Kind] = append(byKind[result.Kind], id)
		}
	}
	for kind, files := range byKind {
		columns, keys := words.TableColumns(kind)
		rows, err := tx.Query(ctx, `SELECT file_id, `+columns+` FROM `+words.Table(kind)+`
			WHERE file_id = ANY ($1) ORDER BY file_id, `+keys, pgx.QueryResultFormats{pgx.BinaryFormatCode}, files)
		if err != nil {
			return err
		}
		for rows.Next() {
			raw := rows.RawValues()
			result := results[int64(binary.BigEndian.Uint64(raw[0]))]
			result.Values = appendRow(result.Values, raw[1:])
		}
		if err := rows.Err(); err != nil {
			return err
		}
	}
	return nil
}

// appendRow adds the values of a row of a kind's table, which are in Postgres's binary format.
func appendRow(values []int32, fields [][]byte) []int32 {
	for _, field := range fields {
		value := int32(solver.None)
		if field != nil {
			value = int32(binary.BigEndian.Uint32(field))
		}
		values = append(values, value)
	}
	return values
}

// inIndexOrder keeps a transaction's planner from sorting all rows for each page of them, as it would by stale statistics.
const inIndexOrder = `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`

// rowsAfter reads from the table of its kind up to limit rows of a file's result: those that follow the row last.
func rowsAfter(ctx context.Context, tx pgx.Tx, kind solver.Kind, file int64, last []int32, limit int) ([]int32, error) {
	if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
		return nil, err
	}
	args := []any{pgx.QueryResultFormats{pgx.BinaryFormatCode}, file, limit}
	var lastKeys []string
	for i, column := range kind.Columns() {
		if column.Key {
			args, lastKeys = append(args, last[i]), append(lastKeys, "$"+strconv.Itoa(len(args)))
		}
	}
	columns, keys := words.TableColumns(kind)
	rows, err := tx.Query(ctx, `SELECT `+columns+` FROM `+words.Table(kind)+`
		WHERE file_id = $1 AND (`+keys+`) > (`+strings.Join(lastKeys, ", ")+`) ORDER BY `+keys+` LIMIT $2`, args...)
	if err != nil {
		return nil, err
	}
	values := make([]int32, 0, limit*len(last))
	for rows.Next() {
		values = appendRow(values, rows.RawValues())
	}
	return values, rows.Err()
}
