package store

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A search is what a person typed. That can be read in several ways, and a path passes if it fits any.
type search struct {
	readings []reading
	// folded has the library's answer for each character, since asking it about each path takes seconds.
	folded map[rune]string
	buffer []byte
}

// A reading fits a folded path that has all its parts, and matches its pattern if there is one.
// The parts turn most paths down sooner than the pattern would.
type reading struct {
	parts   [][]byte
	pattern *regexp.Regexp
}

func newSearch(typed string) *search {
	s := &search{folded: map[rune]string{}}
	// It may be a label as shown, a name as it really is, or a path as Windows writes it.
	for _, text := range slices.Compact([]string{typed, label.Escape(typed), strings.ReplaceAll(typed, `\`, "/")}) {
		folded := bytes.Clone(s.fold([]byte(text)))
		if len(folded) > len("./") {
			folded = bytes.TrimPrefix(folded, []byte("./"))
		}
		s.readings = append(s.readings, reading{parts: [][]byte{folded}})
		if !bytes.ContainsAny(folded, "*?") {
			continue
		}
		// Only text that is not UTF-8 fails, and no label has such.
		if pattern, err := patternOf(string(folded)); err == nil {
			s.readings = append(s.readings, reading{bytes.FieldsFunc(folded, func(r rune) bool { return strings.ContainsRune("*?/", r) }), pattern})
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

// fold takes out the differences of case and of composition. The result lasts until the next call.
func (s *search) fold(text []byte) []byte {
	buffer := s.buffer[:0]
	for _, r := range string(text) {
		switch {
		case 'A' <= r && r <= 'Z':
			buffer = append(buffer, byte(r)+'a'-'A')
		case r < utf8.RuneSelf:
			buffer = append(buffer, byte(r))
		default:
			folded, known := s.folded[r]
			if !known {
				folded = norm.NFD.String(cases.Fold().String(string(r)))
				s.folded[r] = folded
			}
			buffer = append(buffer, folded...)
		}
	}
	s.buffer = buffer
	return norm.NFD.Bytes(buffer) // which puts accents in order
}

func (s *search) finds(path []byte) bool {
	folded := s.fold(path)
	lacks := func(part []byte) bool { return !bytes.Contains(folded, part) }
	return slices.ContainsFunc(s.readings, func(r reading) bool {
		return !slices.ContainsFunc(r.parts, lacks) && (r.pattern == nil || r.pattern.Match(folded))
	})
}
