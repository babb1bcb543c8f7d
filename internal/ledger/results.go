package ledger

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// MaxResultBytes bounds the size of the inputs whose results are read together.
// A pair of 8 bytes becomes 36, and a diff reads two such groups.
const MaxResultBytes = 2 << 20

// ResultTable names the table that a kind's migration made. It has file_id and the kind's columns,
// for the results that do not lie in their outcomes.
func ResultTable(kind solver.Kind) string { return "_puzzleq." + string(kind) + "_answer" }

func resultColumns(kind solver.Kind) (all, keys string) {
	var allNames, keyNames []string
	for _, column := range kind.Columns() {
		allNames = append(allNames, column.Name)
		if column.Key {
			keyNames = append(keyNames, column.Name)
		}
	}
	return strings.Join(allNames, ", "), strings.Join(keyNames, ", ")
}

func insertResults(ctx context.Context, tx pgx.Tx, outcomes []Outcome) error {
	for _, kind := range solver.Kinds() {
		ofKind := func(o Outcome) bool { return o.result != nil && len(o.words) == 0 && o.result.Kind == kind }
		if !slices.ContainsFunc(outcomes, ofKind) {
			continue
		}
		var file int64
		rows := func(yield func([]int32) bool) {
			for _, o := range outcomes {
				if file = o.File; !ofKind(o) {
					continue
				}
				for values := range o.result.Rows() {
					if !yield(values) {
						return
					}
				}
			}
		}
		columns, _ := resultColumns(kind)
		err := postgres.Copy(ctx, tx, ResultTable(kind)+` (file_id, `+columns+`)`, rows, func(row *postgres.Row, values []int32) {
			row.Start(1 + len(values))
			row.Int64(file)
			for _, value := range values {
				if value == solver.None {
					row.Nulls(1)
				} else {
					row.Int32(value)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ReadResults fills in the Values of results, which are given by file id and have their Kind.
func ReadResults(ctx context.Context, tx pgx.Tx, results map[int64]*solver.Result) error {
	var id int64
	var words []int64
	err := postgres.Each(ctx, tx, []any{&id, &words}, func() { results[id].Values = AppendValues(nil, results[id].Kind, words) },
		`SELECT file_id, `+Words+` FROM _puzzleq.outcome o WHERE file_id = ANY ($1)`, slices.Collect(maps.Keys(results)))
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
		columns, keys := resultColumns(kind)
		rows, err := tx.Query(ctx, `SELECT file_id, `+columns+` FROM `+ResultTable(kind)+`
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

// InIndexOrder keeps a transaction's planner from sorting all rows for each page of them, as it would by stale statistics.
const InIndexOrder = `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`

// RowsAfter reads from the table of its kind up to limit rows of a file's result: those that follow the row last.
func RowsAfter(ctx context.Context, tx pgx.Tx, kind solver.Kind, file int64, last []int32, limit int) ([]int32, error) {
	if _, err := tx.Exec(ctx, InIndexOrder); err != nil {
		return nil, err
	}
	args := []any{pgx.QueryResultFormats{pgx.BinaryFormatCode}, file, limit}
	var lastKeys []string
	for i, column := range kind.Columns() {
		if column.Key {
			args, lastKeys = append(args, last[i]), append(lastKeys, "$"+strconv.Itoa(len(args)))
		}
	}
	columns, keys := resultColumns(kind)
	rows, err := tx.Query(ctx, `SELECT `+columns+` FROM `+ResultTable(kind)+`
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
