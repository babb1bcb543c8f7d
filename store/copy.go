package store

import (
	"context"
	"encoding/binary"
	"io"
	"iter"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A copyRow is a buffer in COPY's binary format. pgx's CopyFrom boxes every
// value and asks the server for the column types first; at a few microseconds
// a file, that would be a large part of the whole cost.
type copyRow struct{ buf []byte }

func (r *copyRow) start(fields int) { r.buf = binary.BigEndian.AppendUint16(r.buf, uint16(fields)) }
func (r *copyRow) word(n int)       { r.buf = binary.BigEndian.AppendUint32(r.buf, uint32(n)) }
func (r *copyRow) null()            { r.word(-1) }

func (r *copyRow) int32(n int32) {
	r.buf = binary.BigEndian.AppendUint64(r.buf, 4<<32|uint64(uint32(n)))
}

func (r *copyRow) int64(n int64) {
	r.word(8)
	r.buf = binary.BigEndian.AppendUint64(r.buf, uint64(n))
}

func (r *copyRow) bool(b bool) {
	r.word(1)
	if b {
		r.buf = append(r.buf, 1)
	} else {
		r.buf = append(r.buf, 0)
	}
}

func (r *copyRow) uuid(id uuid.UUID) { r.bytes(id[:]) }

func (r *copyRow) bytes(b []byte) {
	r.word(len(b))
	r.buf = append(r.buf, b...)
}

func (r *copyRow) text(s string) {
	r.word(len(s))
	r.buf = append(r.buf, s...)
}

func (r *copyRow) textOrNull(s string) {
	if s == "" {
		r.null()
		return
	}
	r.text(s)
}

func (r *copyRow) nulls(n int) {
	for range n {
		r.null()
	}
}

// arrayHeader opens a one-dimensional array whose elements take size bytes in all.
func (r *copyRow) arrayHeader(elementType, length, size int) {
	// Dimensions, has-NULL flag, element type, length, lower bound.
	header := [...]int{1, 0, elementType, length, 1}
	r.word(4*len(header) + 4*length + size)
	for _, n := range header {
		r.word(n)
	}
}

func (r *copyRow) texts(texts []string) {
	size := 0
	for _, s := range texts {
		size += len(s)
	}
	r.arrayHeader(pgtype.TextOID, len(texts), size)
	for _, s := range texts {
		r.text(s)
	}
}

func (r *copyRow) int32s(numbers []int32) {
	r.arrayHeader(pgtype.Int4OID, len(numbers), 4*len(numbers))
	for _, n := range numbers {
		r.int32(n)
	}
}

const (
	copyHeader = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	// copyBlock is about what pgconn sends at a time.
	copyBlock = 60 << 10
)

// copyIn streams one row for each item into target, "table (columns)".
func copyIn[T any](ctx context.Context, tx pgx.Tx, target string, items iter.Seq[T], encode func(*copyRow, T)) error {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		row := &copyRow{buf: append(make([]byte, 0, copyBlock+4096), copyHeader...)}
		for item := range items {
			if encode(row, item); len(row.buf) >= copyBlock {
				if _, err := writer.Write(row.buf); err != nil {
					return
				}
				row.buf = row.buf[:0]
			}
		}
		row.start(-1)
		_, err := writer.Write(row.buf)
		writer.CloseWithError(err)
	}()
	_, err := tx.Conn().PgConn().CopyFrom(ctx, reader, `COPY `+target+` FROM STDIN (FORMAT binary)`)
	_ = reader.Close()
	<-done
	return err
}
