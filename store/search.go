package store

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A search matches paths against [Filter.Search]. The text can be read in several ways, and a path passes
// if it fits any of them.
type search struct {
	parts    []string         // substrings to look for in a folded path; see fold
	patterns []*regexp.Regexp // patterns to match against a folded path
	// folded caches the folded form of each character. Without it, a search among names that are not
	// ASCII takes half as long again.
	folded map[rune]string
}

func newSearch(typed string) *search {
	s := &search{folded: map[rune]string{}}
	// The text may be an escaped path as puzzleq shows it, the file's real name, or a path as Windows writes it.
	for _, text := range slices.Compact([]string{typed, label.Escape(typed), strings.ReplaceAll(typed, `\`, "/")}) {
		folded := s.fold(text)
		if len(folded) > len("./") {
			folded = strings.TrimPrefix(folded, "./")
		}
		s.parts = append(s.parts, folded)
		if !strings.ContainsAny(folded, "*?") {
			continue
		}
		// Compiling fails only for invalid UTF-8, which no stored path contains.
		if pattern, err := patternOf(folded); err == nil {
			s.patterns = append(s.patterns, pattern)
		}
	}
	return s
}

// wildcards turns the wildcards in the output of regexp.QuoteMeta into regular expressions. A ? matches a letter with
// its accents, a Hangul syllable, or an escaped backslash.
var wildcards = strings.NewReplacer(`\\`, `\\`, `\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `(\\\\|[^/][\pM\x{1160}-\x{11ff}]*)`)

// patternOf compiles text into a pattern that matches whole names at any depth. It is a regular expression because
// that, unlike a glob, matches in bounded time whatever a visitor types.
func patternOf(text string) (*regexp.Regexp, error) {
	pattern := `(^|/)` + wildcards.Replace(regexp.QuoteMeta(strings.Trim(text, "/"))) + `(/|$)`
	// A pattern that opens with plain text is much faster.
	return regexp.Compile(strings.TrimPrefix(pattern, `(^|/)[^/]*`))
}

// fold normalises letter case and Unicode composition, so that a search ignores both.
func (s *search) fold(text string) string {
	var folded strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			folded.WriteRune(unicode.ToLower(r))
			continue
		}
		if _, known := s.folded[r]; !known {
			s.folded[r] = norm.NFD.String(cases.Fold().String(string(r)))
		}
		folded.WriteString(s.folded[r])
	}
	return norm.NFD.String(folded.String()) // which puts accents in order
}

func (s *search) finds(path string) bool {
	folded := s.fold(path)
	// An archive from Windows may have backslashes between its folders, and a stored path has each of them doubled.
	return s.fits(folded) || strings.Contains(folded, `\\`) && s.fits(strings.ReplaceAll(folded, `\\`, "/"))
}

func (s *search) fits(folded string) bool {
	return slices.ContainsFunc(s.parts, func(part string) bool { return strings.Contains(folded, part) }) ||
		slices.ContainsFunc(s.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(folded) })
}
