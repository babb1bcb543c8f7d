package postgres

import (
	"context"
	"encoding/binary"
	"io"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Row is a buffer in COPY's binary format. pgx's CopyFrom boxes every
// value and asks the server for the column types first; at a few microseconds
// a file, that would be a large part of the whole cost.
type Row struct{ buf []byte }

func (r *Row) word(n int) { r.buf = binary.BigEndian.AppendUint32(r.buf, uint32(n)) }

// Start begins a row of so many fields.
func (r *Row) Start(fields int) { r.buf = binary.BigEndian.AppendUint16(r.buf, uint16(fields)) }

// Nulls appends n fields that are NULL.
func (r *Row) Nulls(n int) {
	for range n {
		r.word(-1)
	}
}

// Int32 appends an integer.
func (r *Row) Int32(n int32) {
	r.buf = binary.BigEndian.AppendUint64(r.buf, 4<<32|uint64(uint32(n)))
}

// Int64 appends a bigint.
func (r *Row) Int64(n int64) {
	r.word(8)
	r.buf = binary.BigEndian.AppendUint64(r.buf, uint64(n))
}

// Time appends a timestamptz, which counts microseconds from the year 2000.
func (r *Row) Time(t time.Time) {
	const year2000 = 946_684_800_000_000
	r.Int64(t.UnixMicro() - year2000)
}

// Bool appends a boolean.
func (r *Row) Bool(b bool) {
	r.word(1)
	if b {
		r.buf = append(r.buf, 1)
	} else {
		r.buf = append(r.buf, 0)
	}
}

// Bytes appends a bytea or a uuid.
func (r *Row) Bytes(b []byte) {
	r.word(len(b))
	r.buf = append(r.buf, b...)
}

// Text appends a text.
func (r *Row) Text(s string) {
	r.word(len(s))
	r.buf = append(r.buf, s...)
}

// TextOrNull appends a text, or NULL if it is empty.
func (r *Row) TextOrNull(s string) {
	if s == "" {
		r.Nulls(1)
		return
	}
	r.Text(s)
}

// TextsOrNull appends a text[], or NULL if it is empty.
func (r *Row) TextsOrNull(texts []string) {
	if len(texts) == 0 {
		r.Nulls(1)
		return
	}
	size := 0
	for _, s := range texts {
		size += len(s)
	}
	r.startArray(pgtype.TextOID, len(texts), size)
	for _, s := range texts {
		r.Text(s)
	}
}

// Int64sOrNull appends a bigint[], or NULL if it is empty.
func (r *Row) Int64sOrNull(numbers []int64) {
	if len(numbers) == 0 {
		r.Nulls(1)
		return
	}
	r.startArray(pgtype.Int8OID, len(numbers), 8*len(numbers))
	for _, n := range numbers {
		r.Int64(n)
	}
}

// startArray precedes n elements that have size bytes together.
func (r *Row) startArray(elementType, n, size int) {
	// Dimensions, has-NULL flag, element type, length, lower bound.
	header := [...]int{1, 0, elementType, n, 1}
	r.word(4*len(header) + 4*n + size)
	for _, field := range header {
		r.word(field)
	}
}

const (
	copyHeader = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	// copyBlock is about what pgconn sends at a time.
	copyBlock = 60 << 10
)

// Copy streams one row for each item into target, "table (columns)".
func Copy[T any](ctx context.Context, tx pgx.Tx, target string, items iter.Seq[T], encode func(*Row, T)) error {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		row := &Row{buf: append(make([]byte, 0, copyBlock+4096), copyHeader...)}
		for item := range items {
			if encode(row, item); len(row.buf) >= copyBlock {
				if _, err := writer.Write(row.buf); err != nil {
					return
				}
				row.buf = row.buf[:0]
			}
		}
		row.Start(-1)
		_, err := writer.Write(row.buf)
		writer.CloseWithError(err)
	}()
	_, err := tx.Conn().PgConn().CopyFrom(ctx, reader, `COPY `+target+` FROM STDIN (FORMAT binary)`)
	_ = reader.Close()
	<-done
	return err
}
