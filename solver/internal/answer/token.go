package answer

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxShown is how many characters of a line a message shows. It is well over the longest line of the judge format.
const maxShown = 100

// NextToken returns the first run of bytes that are not ASCII white space, and what follows it.
func NextToken(text []byte) (token, rest []byte) {
	text = TrimSpace(text)
	end := 0
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

// TrimSpace removes the ASCII white space at the start of text.
func TrimSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// CutTokens removes the tokens of prefix from the start of text, in any ASCII case.
func CutTokens(text, prefix []byte) (after []byte, found bool) {
	for {
		var want, token []byte
		if want, prefix = NextToken(prefix); len(want) == 0 {
			return text, true
		}
		if token, text = NextToken(text); !EqualFold(token, want) {
			return nil, false
		}
	}
}

// EqualFold ignores ASCII case only, unlike [bytes.EqualFold].
func EqualFold(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		if c != b[i] && lower(c) != lower(b[i]) {
			return false
		}
	}
	return true
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// Squeezed returns the tokens of a line with one space between them. It shortens a long line, but keeps more than
// [Printable] shows.
func Squeezed(line []byte) (tokens []byte) {
	const most = (maxShown + 1) * utf8.UTFMax
	for token, rest := NextToken(line); len(token) > 0 && len(tokens) < most; token, rest = NextToken(rest) {
		tokens = append(append(tokens, token[:min(len(token), most)]...), ' ')
	}
	return bytes.TrimSuffix(tokens, []byte(" "))
}

// Printable returns the start of a line, with an escape such as \t or \xff for each character that cannot be printed.
func Printable(line []byte) string {
	var shown strings.Builder
	for n := 0; len(line) > 0; n++ {
		if n == maxShown {
			return shown.String() + "..."
		}
		r, size := utf8.DecodeRune(line)
		if strconv.IsPrint(r) && r != utf8.RuneError {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.Quote(string(line[:size])), `"`))
		}
		line = line[size:]
	}
	return shown.String()
}
