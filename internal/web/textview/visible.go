// Package textview cuts out the parts of a user's texts that a page shows: a fault, two answers side by side,
// or an edit. Each is bounded whatever the text, and hides no character.
package textview

import (
	"strings"
	"unicode"
)

// Visible replaces, one for one, the characters that would hide or reorder text.
func Visible(text string) string {
	const controlPictures = 0x2400
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return controlPictures + r
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// clip returns at most width characters of line, from those that follow the first skip, with an ellipsis
// where it is cut. It also marks a space that only looks like one.
func clip(line string, skip, width int) []rune {
	var kept strings.Builder
	n := 0
	for _, r := range line {
		if n++; n > skip+width {
			kept.WriteRune('…')
			break
		}
		switch {
		case n == 1 && skip > 0:
			kept.WriteRune('…')
		case n <= skip+1 && skip > 0: // the ellipsis also stands for the first that is kept
		case r != ' ' && unicode.Is(unicode.Zs, r):
			kept.WriteRune('⍽')
		default:
			kept.WriteRune(r)
		}
	}
	return []rune(Visible(kept.String()))
}
