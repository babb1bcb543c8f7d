package plan

import (
	"maps"

	"github.com/puzzleq/puzzleq/internal/naming"
)

// A presence says whether a stored path that is not among the inputs is still in the sources.
type presence int

const (
	present  presence = iota
	unsought          // unknown: the path was unreadable, filtered out or not looked for
	absent
)

// sight records which parts of the sources were read. A file in an unread part is never removed, and no test loses an
// expected answer that lies there.
type sight struct {
	rules          naming.Rules
	named          map[string]bool // the labels of the sources, except ""
	elsewhere      map[string]bool
	skips          map[string]naming.Skip
	unread         map[string]bool // see [naming.Pairing]
	hiding         map[string]bool // the files and folders under which a path may be unread; "" means all
	settingsUnread bool
	// empty has the labels of the sources without any input. Such a source is more likely a disk that is not mounted
	// than a wish to empty the batch.
	empty map[string]bool
}

func newSight(sources naming.Pairing, o Options) sight {
	s := sight{
		rules: o.Rules, named: maps.Clone(o.Sources), elsewhere: o.Elsewhere, unread: sources.Unread,
		skips: make(map[string]naming.Skip, len(sources.Skips)), hiding: map[string]bool{}, empty: map[string]bool{"": true},
	}
	delete(s.named, "")
	maps.Copy(s.empty, o.Sources)
	maps.Copy(s.hiding, o.Unsettled)
	maps.Copy(s.hiding, o.Incomplete)
	if sources.Partial {
		s.hiding[""] = true
	}
	for _, skip := range sources.Skips {
		if s.skips[skip.Path] = skip; skip.Unreadable {
			s.hiding[skip.Path], s.settingsUnread = true, s.settingsUnread || naming.MayBeSettings(skip.Path)
		}
	}
	for i := 0; i < len(sources.Tests) && len(s.empty) > 0; i++ {
		// If the only source is one file that is not a puzzle, it counts as empty: a failed download or command leaves
		// that.
		if in := sources.Tests[i].Input; in.Puzzle || !in.Root {
			for folder := range naming.FoldersAbove(in.Path) {
				if folder != "" || !o.Sources[""] || !naming.IsUnder(in.Path, s.named) {
					delete(s.empty, folder)
				}
			}
		}
	}
	return s
}

// mayBeUnread reports that a path which is not listed may still be in the sources.
func (s *sight) mayBeUnread(path string) bool { return naming.IsUnder(path, s.hiding) }

// isHidden reports whether a stored expected answer may be absent from t only because it was not read. t may be nil.
func (s *sight) isHidden(expected string, t *naming.Test) bool {
	if expected == "" || t != nil && t.Expected != nil && t.Expected.Path == expected {
		return false
	}
	skip, listed := s.skips[expected]
	return (!listed || skip.Unreadable) && s.mayBeUnread(expected) || s.elsewhere[expected]
}

func (s *sight) presenceOf(path string) presence {
	switch {
	case s.unread[path]:
		return present
	case s.mayBeUnread(path), s.rules.PassesOver(path), naming.IsUnder(path, s.unread), s.elsewhere[path]:
		return unsought
	}
	return absent
}

// emptySourceOf returns the outermost source without an input that a path belongs to.
func (s *sight) emptySourceOf(path string) (source string, found bool) {
	isNamed := false
	for folder := range naming.FoldersAbove(path) {
		if s.named[folder] && s.empty[folder] {
			return folder, true
		}
		isNamed = isNamed || s.named[folder]
	}
	return "", s.empty[""] && !isNamed
}

func (p *planner) isUnsettled(t *naming.Test) bool {
	return naming.IsUnder(t.Input.Path, p.Unsettled) || t.Expected != nil && naming.IsUnder(t.Expected.Path, p.Unsettled)
}
