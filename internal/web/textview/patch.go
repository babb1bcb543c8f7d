package textview

import (
	"iter"
	"strings"

	"github.com/puzzleq/puzzleq/internal/linediff"
	"github.com/puzzleq/puzzleq/internal/textfile"
)

// A Patch is how a text was edited.
// If no line was added or removed, the two versions differ only in their encoding or their line ends.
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

// preferInPlace compares each old line with the new line of the same number, if that takes no more edits. Rows of a
// grid repeat, so the shortest diff may mistake an edited row for a moved one, and then mark no cell.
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

// Edits yields every change, in order. A line that replaces another is compared with it character by character.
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

// maxLookahead is how many lines to search for an edited line that inserted or deleted lines have shifted down.
const maxLookahead = 20

// A side is the lines of a change that are not yet yielded, in the old text or in the new one.
type side struct {
	linediff.Span
	at    func(index int) string
	ahead []string // the lines that peek has read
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

// opensWithSurplus reports whether the first line of s has no counterpart on the other side. That is so if the other
// side is empty, or if s has more lines and a later one is more like the other side's first line.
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

// lineByIndex gives access to lines by index. It reads the text only once, so each index must exceed the one before.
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
