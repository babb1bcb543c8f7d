// Package textview picks the parts of a user's files that a page shows: the lines around an error, two answers side
// by side, or the changes between versions. Each view has a bounded size, and makes invisible characters visible.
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

// clip drops the first skip characters of line and keeps at most width, with an ellipsis where the line is cut.
// It shows other spaces than the ASCII one, such as a no-break space, as ⍽.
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
		case n <= skip+1 && skip > 0: // the ellipsis replaces one more character, so that the columns do not shift
		case r != ' ' && unicode.Is(unicode.Zs, r):
			kept.WriteRune('⍽')
		default:
			kept.WriteRune(r)
		}
	}
	return []rune(Visible(kept.String()))
}
