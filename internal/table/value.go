package table

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"time"
)

type kind uint8

const (
	kindNull kind = iota
	kindText
	kindNumber
	kindBool
	kindTime
	kindList
	kindJSON
	kindOwnJSON
	kindLong
)

// Value is one cell. The zero Value is NULL. At four words it is passed in registers, which halves the cost of a row.
type Value struct {
	kind kind
	text string
	*payload
}

// A payload is what the kinds have that need more than text.
type payload struct {
	time  time.Time
	list  []string
	write func(io.Writer)
}

// Null is the absent value: an empty cell, or null in JSON.
func Null() Value { return Value{} }

// Text is a string, which may hold any bytes.
func Text(s string) Value { return Value{kind: kindText, text: s} }

// Int is a whole number.
func Int(n int64) Value { return Value{kind: kindNumber, text: strconv.FormatInt(n, 10)} }

// Number is a number written out, so that it loses no digits. A literal that
// JSON has no number for, such as NaN or Infinity, is text.
func Number(literal string) Value {
	if !isNumber(literal) {
		return Text(literal)
	}
	return Value{kind: kindNumber, text: literal}
}

// Bool is true or false.
func Bool(b bool) Value { return Value{kind: kindBool, text: strconv.FormatBool(b)} }

// TimeLayout is how people see an instant: cut to the second, and with its offset.
const TimeLayout = "2006-01-02 15:04:05-07:00"

// Time is an instant, shown in its own location: in [TimeLayout] in a table, and in RFC 3339 in CSV and JSON.
func Time(t time.Time) Value { return Value{kind: kindTime, payload: &payload{time: t}} }

// List is an array of strings in JSON, and elsewhere its items joined by "; ".
func List(items []string) Value {
	if len(items) == 0 {
		return emptyList
	}
	return Value{kind: kindList, payload: &payload{list: items}}
}

var emptyList = Value{kind: kindList, payload: &payload{}}

// RawJSON is a JSON document, nested as it is in JSON and text elsewhere.
func RawJSON(document string) Value {
	if isNumber(document) {
		return Value{kind: kindNumber, text: document}
	}
	return Value{kind: kindJSON, text: document}
}

// OwnJSON is [RawJSON] without the check, for a valid document on one line that holds no text of a user's.
func OwnJSON(document string) Value { return Value{kind: kindOwnJSON, text: document} }

// Long is a cell that may not fit in memory: [OwnJSON] in JSON, and text in CSV. A table has no room for it.
// Write need not check for errors, which the row reports. In CSV the text is always quoted, and must have no quote itself.
func Long(write func(io.Writer)) Value { return Value{kind: kindLong, payload: &payload{write: write}} }

func isNumber(s string) bool {
	digits := 0
	for digits < len(s) && isDigit(s[digits]) {
		digits++
	}
	if digits == len(s) {
		return digits == 1 || digits > 1 && s[0] != '0'
	}
	return (s[0] == '-' || digits > 0) && isDigit(s[len(s)-1]) && json.Valid([]byte(s))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// flat returns the value for the formats that have only text.
func (v Value) flat(timeLayout string) string {
	switch v.kind {
	case kindTime:
		return v.time.Format(timeLayout)
	case kindList:
		return strings.Join(v.list, "; ")
	default:
		return v.text
	}
}
