// Package record defines the fields of CSV and JSON output, so that the commands and the web page give the same ones.
package record

import (
	"bytes"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/internal/table"
)

// A Field is a column's name with one row's value, so that the two cannot drift apart.
type Field struct {
	Name  string
	Value table.Value
}

// A Listing writes rows of fields.
type Listing struct {
	writer *table.Writer
	values []table.Value
}

// NewListing takes the columns' names from a sample row.
func NewListing(w io.Writer, format table.Format, sample []Field) *Listing {
	names := make([]string, len(sample))
	for i, f := range sample {
		names[i] = f.Name
	}
	return &Listing{writer: table.New(w, format, names...), values: make([]table.Value, len(sample))}
}

// Add writes a row.
func (l *Listing) Add(row []Field) error {
	for i, f := range row {
		l.values[i] = f.Value
	}
	return l.writer.Row(l.values...)
}

// Flush writes the rows so far.
func (l *Listing) Flush() error { return l.writer.Flush() }

// Close flushes the listing, and returns err if that is what ended it.
func (l *Listing) Close(err error) error {
	if closeErr := l.writer.Close(); err == nil {
		return closeErr
	}
	return err
}

// WriteAll writes a row for each item.
func WriteAll[T any](w io.Writer, format table.Format, items []T, fields func(T) []Field) error {
	var sample T
	if len(items) > 0 {
		sample = items[0]
	}
	out := NewListing(w, format, fields(sample))
	for _, item := range items {
		if err := out.Add(fields(item)); err != nil {
			return err
		}
	}
	return out.Close(nil)
}

// WriteOne writes a single row.
func WriteOne(w io.Writer, format table.Format, row []Field) error {
	out := NewListing(w, format, row)
	return out.Close(out.Add(row))
}

// Nested makes one cell of many rows: a JSON array of objects.
func Nested[T any](items []T, fields func(T) []Field) table.Value {
	var lines bytes.Buffer
	_ = WriteAll(&lines, table.JSON, items, fields) // a buffer takes every write
	return table.RawJSON("[" + strings.ReplaceAll(strings.TrimSpace(lines.String()), "\n", ",") + "]")
}
