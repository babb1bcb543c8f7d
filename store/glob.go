package store

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// ErrBadGlob reports a [Filter.Glob] that does not parse.
var ErrBadGlob = errors.New("bad glob")

// globPattern turns a glob into a regular expression of Postgres, which does the matching.
func globPattern(glob string) (string, error) {
	var pattern strings.Builder
	if strings.Contains(glob, "/") {
		pattern.WriteString(`^`)
	} else {
		pattern.WriteString(`(?:^|/)`)
	}
	braces := 0
	for rest := glob; rest != ""; {
		piece, length := regexp.QuoteMeta(rest[:1]), 1
		switch c := rest[0]; {
		case strings.HasPrefix(rest, "**/"):
			piece, length = `(?:.*/)?`, 3
		case strings.HasPrefix(rest, "**"):
			piece, length = `.*`, 2
		case c == '*':
			piece = `[^/]*`
		case c == '?':
			piece = `[^/]`
		case c == '[':
			if piece, length = characterClass(rest); length == 0 {
				return "", badGlob(glob)
			}
		case c == '{':
			piece, braces = `(?:`, braces+1
		case c == ',' && braces > 0:
			piece = `|`
		case c == '}' && braces > 0:
			piece, braces = `)`, braces-1
		}
		pattern.WriteString(piece)
		rest = rest[length:]
	}
	if braces > 0 {
		return "", badGlob(glob)
	}
	return pattern.String() + `$`, nil
}

func badGlob(glob string) error {
	return fmt.Errorf("%w %q: close every [ and {, and write ranges from low to high", ErrBadGlob, glob)
}

// characterClass translates the [...] that opens glob, or returns length 0.
// As in the shell, a leading ] is a member, and no class matches a slash.
func characterClass(glob string) (class string, length int) {
	class, length = `(?!/)[`, 1
	if strings.HasPrefix(glob, "[!") || strings.HasPrefix(glob, "[^") {
		class, length = `[^/`, 2
	}
	end := strings.IndexByte(glob[min(length+1, len(glob)):], ']')
	if end < 0 {
		return "", 0
	}
	end += length + 1
	for members := []rune(glob[length:end]); len(members) > 0; members = members[1:] {
		low, high := members[0], members[0]
		if len(members) > 2 && members[1] == '-' {
			high, members = members[2], members[2:]
		}
		if low > high {
			return "", 0
		}
		// By number, no member can be taken for syntax.
		class += fmt.Sprintf(`\U%08x-\U%08x`, low, high)
	}
	return class + "]", end + 1
}
