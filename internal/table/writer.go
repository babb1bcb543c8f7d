// Package table writes rows as an aligned table, as CSV or as JSON lines. It
// streams: memory does not grow with the number of rows.
package table

import (
	"bufio"
	"fmt"
	"io"
	"iter"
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
		if w.err = w.encoder.row(w.row); w.err != nil {
			_ = w.out.Flush() // if a long cell has failed, the rows before it still count
		}
	}
	return w.err
}

// writeParts writes the line so far, and then a [Long] cell.
func writeParts(out *bufio.Writer, line []byte, parts iter.Seq2[string, error], escape func(string) string) error {
	if _, err := out.Write(line); err != nil {
		return err
	}
	for part, err := range parts {
		if err == nil {
			_, err = out.WriteString(escape(part))
		}
		if err != nil {
			return err
		}
	}
	return nil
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
