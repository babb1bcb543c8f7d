// Package answers formats a file's result for listings: as JSON objects, or in words.
package answers

import (
	"io"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// briefAnswers is how many of a file's answers fit a line of a table.
	briefAnswers = 3
	// longCell is the number of cases plus values above which a cell is streamed instead of built in memory. Its text
	// can take gigabytes.
	longCell = 10_000
)

// columnsOf caches each kind's columns, because Columns makes a copy on every call.
var columnsOf = func() map[solver.Kind][]solver.Column {
	columns := map[solver.Kind][]solver.Column{}
	for _, kind := range solver.Kinds() {
		columns[kind] = kind.Columns()
	}
	return columns
}()

// Cell returns a table cell with every answer of result: as objects in JSON, and in words in other formats.
func Cell(format table.Format, result *solver.Result) table.Value {
	write, cell := writeWords, table.Text
	if format == table.JSON {
		write, cell = writeObjects, table.OwnJSON
	}
	switch {
	case result == nil:
		return table.Null()
	case result.Cases+len(result.Values) > longCell:
		return table.Long(func(w io.Writer) { write(w, result) })
	}
	var text strings.Builder
	write(&text, result)
	return cell(text.String())
}

// Brief returns the first few answers in words, followed by "..." if there are more.
func Brief(result *solver.Result) string {
	var shown []string
	for answer := range solver.Diff(nil, result) {
		if len(shown) == briefAnswers {
			shown = append(shown, "...")
			break
		}
		shown = append(shown, string(appendWords(nil, answer)))
	}
	return strings.Join(shown, "; ")
}

func writeWords(w io.Writer, result *solver.Result) {
	text, separator := make([]byte, 0, 64), ""
	for answer := range solver.Diff(nil, result) {
		text, separator = appendWords(append(text[:0], separator...), answer), "; "
		_, _ = w.Write(text) // the table reports write errors; see table.Long
	}
}

// appendWords adds an answer such as "#2.1 impossible".
func appendWords(dst []byte, answer solver.Change) []byte {
	dst = strconv.AppendInt(append(dst, '#'), int64(answer.Case), 10)
	if answer.Pair > 0 {
		dst = strconv.AppendInt(append(dst, '.'), int64(answer.Pair), 10)
	}
	return append(append(dst, ' '), answer.New...)
}

func writeObjects(w io.Writer, result *solver.Result) {
	columns := columnsOf[result.Kind]
	text, separator := append(make([]byte, 0, 128), '['), ""
	for row := range result.Rows() {
		text, separator = appendObject(append(text, separator...), columns, row), ","
		_, _ = w.Write(text) // the table reports write errors; see table.Long
		text = text[:0]
	}
	_, _ = w.Write(append(text, ']'))
}

func appendObject(dst []byte, columns []solver.Column, row []int32) []byte {
	separator := byte('{')
	for i, value := range row {
		dst = append(append(append(dst, separator, '"'), columns[i].Name...), '"', ':')
		if separator = ','; value == solver.None {
			dst = append(dst, "null"...)
		} else {
			dst = strconv.AppendInt(dst, int64(value), 10)
		}
	}
	return append(dst, '}')
}
