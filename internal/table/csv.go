package table

import (
	"bufio"
	"encoding/csv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

type csvEncoder struct {
	out    *bufio.Writer
	csv    *csv.Writer
	record []string
}

func newCSVEncoder(out *bufio.Writer) *csvEncoder {
	return &csvEncoder{out: out, csv: csv.NewWriter(out)}
}

func (e *csvEncoder) row(values []Value) error {
	e.record = e.record[:0]
	for _, value := range values {
		field := value.flat(time.RFC3339Nano)
		if value.kind != kindNumber && looksLikeFormula(field) {
			field = "'" + field
		}
		e.record = append(e.record, field)
	}
	if len(e.record) == 1 && e.record[0] == "" {
		// Unquoted, this row would be a blank line, which readers skip.
		e.csv.Flush()
		_, err := e.out.WriteString("\"\"\n")
		return err
	}
	return e.csv.Write(e.record)
}

func (e *csvEncoder) finish() error {
	e.csv.Flush()
	return e.csv.Error()
}

// looksLikeFormula allows for spreadsheets that trim a field first, and for
// those that take the full-width forms of the signs.
func looksLikeFormula(field string) bool {
	if field == "" {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(field, unicode.IsSpace))
	return field[0] == '\t' || field[0] == '\r' || strings.ContainsRune("=+-@＝＋－＠", first)
}
