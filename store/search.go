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

// A search is what a person typed. That can be read in several ways, and a path passes if it fits any.
type search struct {
	parts    []string         // of a folded path
	patterns []*regexp.Regexp // for a folded path
	// folded has the library's answer for each character. Asking it about each path would add half to the time of a search among names that are not ASCII.
	folded map[rune]string
}

func newSearch(typed string) *search {
	s := &search{folded: map[rune]string{}}
	// It may be a label as shown, a name as it really is, or a path as Windows writes it.
	for _, text := range slices.Compact([]string{typed, label.Escape(typed), strings.ReplaceAll(typed, `\`, "/")}) {
		folded := s.fold(text)
		if len(folded) > len("./") {
			folded = strings.TrimPrefix(folded, "./")
		}
		s.parts = append(s.parts, folded)
		if !strings.ContainsAny(folded, "*?") {
			continue
		}
		// Only text that is not UTF-8 fails, and no label has such.
		if pattern, err := patternOf(folded); err == nil {
			s.patterns = append(s.patterns, pattern)
		}
	}
	return s
}

// wildcards reads quoted text. One character is a letter with its accents, a Hangul syllable, or a label's backslash.
var wildcards = strings.NewReplacer(`\\`, `\\`, `\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `(\\\\|[^/][\pM\x{1160}-\x{11ff}]*)`)

// patternOf matches whole names at any depth. Unlike a glob's, its time is bounded whatever a visitor types.
func patternOf(text string) (*regexp.Regexp, error) {
	pattern := `(^|/)` + wildcards.Replace(regexp.QuoteMeta(strings.Trim(text, "/"))) + `(/|$)`
	// A pattern that opens with plain text is much faster.
	return regexp.Compile(strings.TrimPrefix(pattern, `(^|/)[^/]*`))
}

// fold takes out the differences of case and of composition.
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
	// An archive from Windows may have backslashes between its folders, which a label doubles.
	return s.fits(folded) || strings.Contains(folded, `\\`) && s.fits(strings.ReplaceAll(folded, `\\`, "/"))
}

func (s *search) fits(folded string) bool {
	return slices.ContainsFunc(s.parts, func(part string) bool { return strings.Contains(folded, part) }) ||
		slices.ContainsFunc(s.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(folded) })
}
