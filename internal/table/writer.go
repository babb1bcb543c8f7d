// Package table writes rows as an aligned table, as CSV or as JSON lines. It
// streams: memory does not grow with the number of rows.
package table

import (
	"bufio"
	"fmt"
	"io"
)

// Format is a way to write rows.
type Format string

// The formats, by the names that --format takes.
const (
	Table Format = "table"
	CSV   Format = "csv"
	JSON  Format = "json"
)

// bufferSize is the capacity of a Linux pipe.
const bufferSize = 64 << 10

// Writer writes rows in one format. After an error it writes nothing more, and
// every call returns that error.
type Writer struct {
	out     *bufio.Writer
	encoder encoder
	row     []Value
	err     error
}

type encoder interface {
	row(values []Value) error
	// finish writes whatever is still waiting.
	finish() error
}

// New returns a Writer of rows with the given columns. Output is buffered until
// Close. An unknown format is reported by Row and Close.
func New(w io.Writer, f Format, columns ...string) *Writer {
	writer := &Writer{out: bufio.NewWriterSize(w, bufferSize), row: make([]Value, len(columns))}
	switch f {
	case Table:
		writer.encoder = newAligned(writer.out, columns)
	case CSV:
		writer.encoder = csvEncoder{writer.out}
		for i, name := range columns {
			writer.row[i] = Text(name)
		}
		writer.err = writer.encoder.row(writer.row)
	case JSON:
		writer.encoder = newJSONEncoder(writer.out, columns)
	default:
		writer.err = fmt.Errorf("unknown format %q: want %s, %s or %s", f, Table, CSV, JSON)
	}
	return writer
}

// Row writes one value for each column.
func (w *Writer) Row(values ...Value) error {
	if w.err == nil && len(values) != len(w.row) {
		w.err = fmt.Errorf("row has %d values for %d columns", len(values), len(w.row))
	}
	if w.err == nil {
		copy(w.row, values) // Keeps the caller's slice off the heap.
		w.err = w.encoder.row(w.row)
	}
	return w.err
}

// writeLong writes the line so far and a [Long] cell, and returns room for the rest of the line.
func writeLong(out *bufio.Writer, line []byte, long Value) []byte {
	_, _ = out.Write(line) // a failure sticks, and the end of the row reports it
	long.write(out)
	return out.AvailableBuffer()
}

// Close writes what is buffered. It leaves the underlying writer open.
func (w *Writer) Close() error { return w.Flush() }

// Flush writes the rows so far. More may follow in CSV and JSON.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.err = w.encoder.finish()
	}
	if w.err == nil {
		w.err = w.out.Flush()
	}
	return w.err
}
