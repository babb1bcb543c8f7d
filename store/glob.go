package store

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// ErrBadGlob reports a [Filter.Glob] that does not parse.
var ErrBadGlob = errors.New("bad glob")

// globPattern turns a glob into a regular expression, so that Postgres does the matching.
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
			piece, length = characterClass(rest)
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
	pattern.WriteString(`$`)
	if _, err := regexp.Compile(pattern.String()); err != nil {
		return "", fmt.Errorf("%w %q: close every [ and {, and write ranges from low to high", ErrBadGlob, glob)
	}
	return pattern.String(), nil
}

// characterClass translates the [...] that opens glob. One that is not closed stays so, and fails to compile.
func characterClass(glob string) (class string, length int) {
	end := strings.IndexByte(glob, ']')
	if end < 0 {
		return "[", len(glob)
	}
	members, open := glob[1:end], "["
	if strings.HasPrefix(members, "!") || strings.HasPrefix(members, "^") {
		members, open = members[1:], "[^/"
	}
	return open + strings.NewReplacer(`\`, `\\`, `[`, `\[`).Replace(members) + "]", end + 1
}
