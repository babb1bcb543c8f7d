package store

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ErrBadGlob reports a [Filter.Glob] that does not parse.
var ErrBadGlob = errors.New("bad glob")

// endMark is appended to both glob and path. Without it, doublestar misses a match in which a star before closing
// braces matches nothing.
const endMark = "\x00"

// A pathMatcher applies a filter's Search and Glob.
type pathMatcher struct {
	search   *search // nil for none
	glob     string  // in the syntax of doublestar
	baseOnly bool
}

// newPathMatcher returns nil if every path passes.
func newPathMatcher(typed, glob string) (*pathMatcher, error) {
	if typed == "" && glob == "" {
		return nil, nil
	}
	m := new(pathMatcher)
	if typed != "" {
		m.search = newSearch(typed)
	}
	pattern := glob
	if !strings.Contains(glob, "/") {
		if m.baseOnly = !strings.Contains(glob, "**"); !m.baseOnly {
			pattern = "**/" + glob
		}
	}
	if m.glob = doublestarSyntax(pattern) + endMark; !doublestar.ValidatePattern(m.glob) {
		return nil, fmt.Errorf("%w %q: close every [ and {, and write ranges from low to high", ErrBadGlob, glob)
	}
	return m, nil
}

func (m *pathMatcher) matches(path string) bool {
	if m.search != nil && !m.search.finds(path) {
		return false
	}
	if m.baseOnly {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	return m.glob == endMark || doublestar.MatchUnvalidated(m.glob, path+endMark)
}

var (
	globToken   = regexp.MustCompile(`(?s)\*\*/?|[\\{}]|\[(?:[!^].|[^!^])[^\]]*\]`)
	classMember = regexp.MustCompile(`(?s)(.)(?:-(.))?`)
)

// doublestarSyntax translates a filter's glob for the doublestar library. In a filter, ** crosses folders even within
// a name, and a backslash or a stray } is plain text.
func doublestarSyntax(glob string) string {
	depth := 0
	return globToken.ReplaceAllStringFunc(glob, func(token string) string {
		switch {
		case token == "**/":
			return "{,*/**/}"
		case token == "**":
			return "{*,*/**/*}"
		case token == "{":
			depth++
		case token == "}" && depth > 0:
			depth--
		case token[0] == '[':
			return class(token[1 : len(token)-1])
		default:
			return `\` + token
		}
		return token
	})
}

// class rewrites a character class so that it never matches a slash. It leaves an invalid class unclosed,
// so that the pattern is refused.
func class(members string) string {
	spelled := "["
	if members[0] == '!' || members[0] == '^' {
		spelled, members = "[!/", members[1:]
	}
	for _, m := range classMember.FindAllStringSubmatch(members, -1) {
		low, high := m[1], max(m[1], m[2])
		if m[2] != "" && m[2] < low {
			return `[\`
		}
		if low < "/" {
			spelled += `\` + low + `-\` + min(high, ".")
		}
		if high > "/" {
			spelled += `\` + max(low, "0") + `-\` + high
		}
	}
	return spelled + "]"
}
