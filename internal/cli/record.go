package cli

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/table"
)

// A field is a column's name with one row's value, so that the two cannot drift apart.
type field struct {
	name  string
	value table.Value
}

// A listing writes rows of fields.
type listing struct {
	writer *table.Writer
	values []table.Value
}

// newListing takes the columns' names from a sample row.
func newListing(w io.Writer, format table.Format, sample []field) *listing {
	names := make([]string, len(sample))
	for i, f := range sample {
		names[i] = f.name
	}
	return &listing{writer: table.New(w, format, names...), values: make([]table.Value, len(sample))}
}

func (l *listing) add(row []field) error {
	for i, f := range row {
		l.values[i] = f.value
	}
	return l.writer.Row(l.values...)
}

// close flushes the listing, and returns err if that is what ended it.
func (l *listing) close(err error) error {
	if closeErr := l.writer.Close(); err == nil {
		return closeErr
	}
	return err
}

// writeAll writes a row for each item.
func writeAll[T any](w io.Writer, format table.Format, items []T, fields func(T) []field) error {
	var sample T
	out := newListing(w, format, fields(sample))
	for _, item := range items {
		if err := out.add(fields(item)); err != nil {
			return err
		}
	}
	return out.close(nil)
}

func writeOne(w io.Writer, format table.Format, row []field) error {
	out := newListing(w, format, row)
	return out.close(out.add(row))
}

// nested makes one cell of many rows: a JSON array of objects.
func nested[T any](items []T, fields func(T) []field) table.Value {
	var lines bytes.Buffer
	_ = writeAll(&lines, table.JSON, items, fields) // a buffer takes every write
	return table.RawJSON("[" + strings.ReplaceAll(strings.TrimSpace(lines.String()), "\n", ",") + "]")
}

func textOrNull[T ~string](text T) table.Value {
	if text == "" {
		return table.Null()
	}
	return table.Text(string(text))
}

func intOrNull(n int) table.Value {
	if n == 0 {
		return table.Null()
	}
	return table.Int(int64(n))
}

func timeOrNull(t time.Time) table.Value {
	if t.IsZero() {
		return table.Null()
	}
	return table.Time(t)
}

func decimal(x float64, digits int) table.Value {
	return table.Number(strconv.FormatFloat(x, 'f', digits, 64))
}
