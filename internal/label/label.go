// Package label turns file names into labels, the paths that a batch stores
// and shows: safe to print, distinct for distinct files, and of bounded length.
//
// Labels are stored in users' databases, so a name's label must never change.
package label

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// In the result of Escape, a backslash is always followed by another or by x. So no real name can produce these marks.
const (
	repeatMark    = `\#`
	shortenedMark = `\~`
	// Unnamed stands in for an empty name.
	Unnamed = `\?`
)

const (
	// MaxLength is the longest label, in bytes. With the batch, it must fit a Postgres btree entry of 2,704 bytes.
	MaxLength = 2000
	// keptAtEachEnd is how much of an overlong label surrounds its hash.
	keptAtEachEnd = 960
)

// Escape makes a file name safe to print and to store as text, reversibly. A
// backslash is doubled. Each byte of invalid UTF-8, of a control character, of
// a line separator or of a change in writing direction becomes \xNN.
func Escape(name string) string {
	plain := 0
	for plain < len(name) && name[plain]-' ' <= '~'-' ' && name[plain] != '\\' {
		plain++
	}
	if plain == len(name) {
		return name
	}
	escaped := append(make([]byte, 0, len(name)+16), name[:plain]...)
	for rest := name[plain:]; rest != ""; {
		r, width := utf8.DecodeRuneInString(rest)
		switch {
		case r == '\\':
			escaped = append(escaped, `\\`...)
		case r == utf8.RuneError && width == 1, unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			for i := range width {
				escaped = hex.AppendEncode(append(escaped, `\x`...), []byte{rest[i]})
			}
		default:
			escaped = append(escaped, rest[:width]...)
		}
		rest = rest[width:]
	}
	return string(escaped)
}

// Unescape undoes [Escape], apart from the bytes for which keep, if set, is true. The marks of [Of] stay.
func Unescape(text string, keep func(byte) bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var name strings.Builder
	for text != "" {
		unit := text[:unitWidth(text)]
		raw, err := hex.DecodeString(strings.TrimPrefix(unit, `\x`))
		switch text = text[len(unit):]; {
		case unit == `\\`:
			name.WriteByte('\\')
		case err == nil && len(raw) == 1 && (keep == nil || !keep(raw[0])):
			name.WriteByte(raw[0])
		default:
			name.WriteString(unit)
		}
	}
	return name.String()
}

// Of returns the label of the nth file to have an escaped name.
func Of(name string, nth int) string {
	return Shorten(Numbered(name, nth))
}

// Numbered appends a number to a repeated name. The first occurrence keeps the plain name.
func Numbered(name string, nth int) string {
	if nth == 1 {
		return name
	}
	return name + repeatMark + strconv.Itoa(nth)
}

// Unnumbered undoes [Numbered].
func Unnumbered(text string) (name string, nth int) {
	if !strings.Contains(text, repeatMark) {
		return text, 1
	}
	name, marked := strings.CutSuffix(strings.TrimRight(text, "0123456789"), repeatMark)
	// After an odd number of backslashes, the mark's backslash belongs to an escaped backslash, so it is not a mark.
	if marked && (len(name)-len(strings.TrimRight(name, `\`)))%2 == 0 {
		if nth, err := strconv.Atoi(text[len(name)+len(repeatMark):]); err == nil {
			return name, nth
		}
	}
	return text, 1
}

// Shorten keeps both ends of an overlong label, and a hash of all of it.
func Shorten(text string) string {
	if len(text) <= MaxLength {
		return text
	}
	var headEnd, tailStart int
	for tailStart < len(text)-keptAtEachEnd {
		if tailStart <= keptAtEachEnd {
			headEnd = tailStart
		}
		tailStart += unitWidth(text[tailStart:])
	}
	sum := sha256.Sum256([]byte(text))
	return text[:headEnd] + shortenedMark + hex.EncodeToString(sum[:16]) + shortenedMark + text[tailStart:]
}

// unitWidth measures the character or escape that text starts with.
func unitWidth(text string) int {
	switch {
	case strings.HasPrefix(text, `\x`):
		return min(len(`\xNN`), len(text))
	case text[0] == '\\':
		return min(len(`\\`), len(text))
	}
	_, width := utf8.DecodeRuneInString(text)
	return width
}

// Fold normalises a name for comparison: it folds letter case, and joins accents as [Compose] does.
func Fold(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return Compose(cases.Fold().String(norm.NFD.String(name)))
		}
	}
	return strings.ToLower(name)
}

// Compose joins letters with their accents, which macOS stores apart.
func Compose(name string) string { return norm.NFC.String(name) }

// ShellQuote makes text one word of a command that a message suggests.
func ShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
