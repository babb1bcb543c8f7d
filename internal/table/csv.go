package table

import (
	"bufio"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A csvEncoder quotes as encoding/csv does, which cannot write a [Long] cell.
type csvEncoder struct{ out *bufio.Writer }

func (e csvEncoder) row(values []Value) error {
	line := e.out.AvailableBuffer()
	for i, value := range values {
		if i > 0 {
			line = append(line, ',')
		}
		switch value.kind {
		case kindNull:
		case kindNumber:
			line = append(line, value.text...)
		case kindLong:
			line = append(writeLong(e.out, append(line, '"'), value), '"')
		default:
			line = appendField(line, value.flat(time.RFC3339Nano))
		}
	}
	if len(values) == 1 && len(line) == 0 {
		// Unquoted, this row would be a blank line, which readers skip.
		line = append(line, `""`...)
	}
	_, err := e.out.Write(append(line, '\n'))
	return err
}

func (csvEncoder) finish() error { return nil }

func appendField(dst []byte, field string) []byte {
	if looksLikeFormula(field) {
		field = "'" + field
	}
	if !opensWithSpace(field) && !hasSyntax(field) && field != `\.` { // which would end a COPY
		return append(dst, field...)
	}
	return append(append(append(dst, '"'), strings.ReplaceAll(field, `"`, `""`)...), '"')
}

func hasSyntax(text string) bool {
	for i := range len(text) {
		if c := text[i]; c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r') {
			return true
		}
	}
	return false
}

func opensWithSpace(field string) bool {
	first, _ := utf8.DecodeRuneInString(field)
	return unicode.IsSpace(first)
}

// looksLikeFormula allows for spreadsheets that trim a field first, and for
// those that take the full-width forms of the signs.
func looksLikeFormula(field string) bool {
	for i, r := range field {
		switch r {
		case '=', '+', '-', '@', '＝', '＋', '－', '＠':
			return true
		}
		if i == 0 && (r == '\t' || r == '\r') {
			return true
		}
		if !unicode.IsSpace(r) {
			break
		}
	}
	return false
}
