package table

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Safe returns s fit for one line of a terminal. Control characters, marks that
// reorder text and bytes that are not UTF-8 become Go escapes such as \n, \u202e
// and \xff. Backslashes stay as they are, so Safe text passes through unchanged.
func Safe(s string) string {
	if isPrintableASCII(s) {
		return s
	}
	safe := make([]byte, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			safe = fmt.Appendf(safe, `\x%02x`, s[0])
		case isUnsafe(r):
			quoted := strconv.QuoteRuneToASCII(r)
			safe = append(safe, quoted[1:len(quoted)-1]...)
		default:
			safe = append(safe, s[:size]...)
		}
		s = s[size:]
	}
	return string(safe)
}

func isUnsafe(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func isPrintableASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}
