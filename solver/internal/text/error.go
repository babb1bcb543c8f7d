// Package text reads the lines and numbers of a puzzle file, and reports errors, warnings and deviations by line and
// column.
package text

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

const (
	// maxQuoted bounds how many characters of the input a message repeats.
	maxQuoted = 40
	ctrlZ     = 0x1A
)

// Error says where and why a file is invalid. Line and Column count from 1;
// Column counts characters, not bytes.
type Error struct {
	Line, Column int
	Message      string
}

// Error returns "line:column: message".
func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
}

// Warning notes something odd in a file that could still be solved.
type Warning struct {
	Line, Column int
	Message      string
}

// String returns "line:column: message".
func (w Warning) String() string {
	return fmt.Sprintf("%d:%d: %s", w.Line, w.Column, w.Message)
}

// Errorf returns an *Error at the given position.
func Errorf(line, column int, format string, args ...any) error {
	return &Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

// Quote returns the start of b in quotes, with whatever cannot be printed escaped.
func Quote(b []byte) string {
	end := 0
	for range maxQuoted {
		_, size := utf8.DecodeRune(b[end:])
		end += size
	}
	if end < len(b) {
		return strconv.Quote(string(b[:end])) + "..."
	}
	return strconv.Quote(string(b))
}

// Character names the first character of b for a message.
func Character(b []byte) string {
	r, size := utf8.DecodeRune(b)
	switch {
	case r == 0:
		return "a NUL byte"
	case r == '\t':
		return "a tab"
	case r == ' ':
		return "a space"
	case r == '\u00A0':
		return "a no-break space"
	case r == ctrlZ:
		return "Ctrl-Z"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", b[0])
	case r < utf8.RuneSelf && strconv.IsPrint(r):
		return `"` + string(r) + `"`
	case strconv.IsPrint(r):
		return fmt.Sprintf(`"%c" (%U)`, r, r)
	}
	return fmt.Sprintf("the character %U", r)
}

// Column returns the column of the byte at offset in line.
func Column(line []byte, offset int) int {
	return utf8.RuneCount(line[:offset]) + 1
}

// Count returns n with its noun: "1 row", "2 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
