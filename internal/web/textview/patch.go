package textview

import (
	"iter"
	"strings"

	"github.com/puzzleq/puzzleq/internal/linediff"
	"github.com/puzzleq/puzzleq/internal/textfile"
)

// A Patch is how a text was edited. If no line was added or removed, the two differ only in their encoding or their line ends.
type Patch struct {
	Added, Removed int64 // lines

	old, fresh iter.Seq[string]
	changes    []linediff.Change
}

// NewPatch compares two versions of a file.
func NewPatch(before, after []byte) *Patch {
	p := &Patch{old: linesOf(before), fresh: linesOf(after)}
	p.changes = linediff.Compare(p.old, p.fresh)
	if p.count(); p.Added == p.Removed {
		p.preferInPlace()
	}
	return p
}

func (p *Patch) count() {
	p.Added, p.Removed = 0, 0
	for _, c := range p.changes {
		p.Added, p.Removed = p.Added+int64(c.New.Len()), p.Removed+int64(c.Old.Len())
	}
}

// preferInPlace sets each line against the one with its number, if that takes no more edits. Rows of
// a grid repeat, so the shortest diff may take one that was edited for one that has moved, and mark no cell.
func (p *Patch) preferInPlace() {
	fresh, stop := lineByIndex(p.fresh)
	defer stop()
	var changes []linediff.Change
	i := 0
	for old := range p.old {
		if row := (linediff.Span{First: i, End: i + 1}); old != fresh(i) {
			changes = append(changes, linediff.Change{Old: row, New: row})
		}
		if i++; int64(len(changes)) > p.Added+p.Removed {
			return
		}
	}
	p.changes = changes
	p.count()
}

// Edits yields all that changed, in order. Where lines take the place of others, each is set against the one whose place it takes.
func (p *Patch) Edits(yield func(Edit) bool) {
	oldAt, stopOld := lineByIndex(p.old)
	defer stopOld()
	freshAt, stopFresh := lineByIndex(p.fresh)
	defer stopFresh()
	for _, c := range p.changes {
		old, fresh := side{Span: c.Old, at: oldAt}, side{Span: c.New, at: freshAt}
		for old.Len()+fresh.Len() > 0 {
			var more bool
			switch {
			case old.opensWithSurplus(&fresh):
				more = old.take().whole(func(s *Stretch) bool { return yield(Edit{Old: s}) })
			case fresh.opensWithSurplus(&old):
				more = fresh.take().whole(func(s *Stretch) bool { return yield(Edit{New: s}) })
			default:
				more = editsWithin(old.take(), fresh.take(), yield)
			}
			if !more {
				return
			}
		}
	}
}

// maxLookahead is how far down a line is looked for that was edited while others were put in or taken out above it.
const maxLookahead = 20

// A side is the lines that are left of a change, in the old text or the new.
type side struct {
	linediff.Span
	at    func(index int) string
	ahead []string // the first few
}

func (s *side) peek(i int) string {
	for len(s.ahead) <= i {
		s.ahead = append(s.ahead, s.at(s.First+len(s.ahead)))
	}
	return s.ahead[i]
}

func (s *side) take() line {
	text := s.peek(0)
	s.ahead, s.First = s.ahead[1:], s.First+1
	return line{s.First, []rune(text)}
}

// opensWithSurplus reports that s has lines to spare, and that a later one is more like the next of the other side than its first is.
func (s *side) opensWithSurplus(other *side) bool {
	if other.Len() == 0 {
		return true
	}
	for i := 1; i <= min(s.Len()-other.Len(), maxLookahead); i++ {
		if sameColumns(s.peek(i), other.peek(0)) > sameColumns(s.peek(0), other.peek(0)) {
			return true
		}
	}
	return false
}

func sameColumns(a, b string) (n int) {
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			n++
		}
	}
	return n
}

// lineByIndex reads a text once, so the indexes have to rise.
func lineByIndex(lines iter.Seq[string]) (at func(index int) string, stop func()) {
	next, stop := iter.Pull(lines)
	read := 0
	return func(index int) (text string) {
		for ; read <= index; read++ {
			text, _ = next()
		}
		return text
	}, stop
}

// linesOf yields a file's lines, whatever their ends and encoding.
func linesOf(data []byte) iter.Seq[string] {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(textfile.Decode(data)))
	return mapped(rereadable(text), func(line string) string { return strings.TrimSuffix(line, "\n") })
}

// rereadable is [strings.Lines] for more than one pass.
func rereadable(text string) iter.Seq[string] {
	return func(yield func(string) bool) { strings.Lines(text)(yield) }
}

func mapped(lines iter.Seq[string], change func(string) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range lines {
			if !yield(change(line)) {
				return
			}
		}
	}
}
