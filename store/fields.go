package store

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/jackc/pgx/v5"
)

// fields reads one row in Postgres's binary format, from left to right, and NULL as zero.
// Through pgx's Scan, a listing would spend more on decoding than Postgres does on the query.
type fields struct{ rest [][]byte }

// eachRow runs a query, and lends each row to visit.
func eachRow(ctx context.Context, tx pgx.Tx, visit func(*fields), sql string, args ...any) error {
	rows, err := tx.Query(ctx, sql, append([]any{pgx.QueryResultFormats{pgx.BinaryFormatCode}}, args...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var row fields
	for rows.Next() {
		row.rest = rows.RawValues()
		visit(&row)
	}
	return rows.Err()
}

func (r *fields) bytes() []byte {
	field := r.rest[0]
	r.rest = r.rest[1:]
	return field
}

func (r *fields) text() string { return string(r.bytes()) }

// name is text for a column with few different values, which share their strings.
func (r *fields) name(known names) string {
	field := r.bytes()
	name, found := known[string(field)]
	if !found {
		name = string(field)
		known[name] = name
	}
	return name
}

type names map[string]string

func (r *fields) bool() bool {
	field := r.bytes()
	return field != nil && field[0] != 0
}

func (r *fields) int() int {
	if field := r.bytes(); field != nil {
		return int(int32(binary.BigEndian.Uint32(field)))
	}
	return 0
}

func (r *fields) int64() int64 {
	if field := r.bytes(); field != nil {
		return int64(binary.BigEndian.Uint64(field))
	}
	return 0
}

func (r *fields) time() time.Time {
	const epoch = 946_684_800_000_000 // Postgres counts microseconds from the year 2000
	if field := r.bytes(); field != nil {
		return time.UnixMicro(epoch + int64(binary.BigEndian.Uint64(field)))
	}
	return time.Time{}
}

// arrayHeader is the size of what precedes the elements of an array that has any, in one dimension.
// Each element then follows its length.
const arrayHeader = 20

// texts reads an array without NULLs in it.
func (r *fields) texts() (texts []string, null bool) {
	field := r.bytes()
	for rest := field[min(arrayHeader, len(field)):]; len(rest) > 0; {
		end := 4 + binary.BigEndian.Uint32(rest)
		texts, rest = append(texts, string(rest[4:end])), rest[end:]
	}
	return texts, field == nil
}

// appendInt64s reads an array without NULLs in it.
func (r *fields) appendInt64s(dst []int64) []int64 {
	field := r.bytes()
	for rest := field[min(arrayHeader, len(field)):]; len(rest) > 0; rest = rest[12:] {
		dst = append(dst, int64(binary.BigEndian.Uint64(rest[4:])))
	}
	return dst
}
