package record

import (
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/internal/table"
)

// Of names a value.
func Of(name string, value table.Value) Field { return Field{name, value} }

// Text is a field that holds a string.
func Text[T ~string](name string, text T) Field { return Field{name, table.Text(string(text))} }

// Int is a field that holds a whole number.
func Int[T int | int64](name string, n T) Field { return Field{name, table.Int(int64(n))} }

// Bool is a field that holds true or false.
func Bool(name string, b bool) Field { return Field{name, table.Bool(b)} }

// Time is a field that holds an instant.
func Time(name string, t time.Time) Field { return Field{name, table.Time(t)} }

// TextOrNull is NULL for "".
func TextOrNull[T ~string](name string, text T) Field {
	if text == "" {
		return Field{Name: name}
	}
	return Text(name, text)
}

// IntOrNull is NULL for 0.
func IntOrNull(name string, n int) Field {
	if n == 0 {
		return Field{Name: name}
	}
	return Int(name, n)
}

// TimeOrNull is NULL for the zero time.
func TimeOrNull(name string, t time.Time) Field {
	if t.IsZero() {
		return Field{Name: name}
	}
	return Time(name, t)
}

func decimal(x float64, digits int) table.Value {
	return table.Number(strconv.FormatFloat(x, 'f', digits, 64))
}
