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
	old, stopOld := lineByIndex(p.old)
	defer stopOld()
	fresh, stopFresh := lineByIndex(p.fresh)
	defer stopFresh()
	for _, c := range p.changes {
		for i := range max(c.Old.Len(), c.New.Len()) {
			var more bool
			switch a, b := c.Old.First+i, c.New.First+i; {
			case a >= c.Old.End:
				more = yield(Edit{New: wholeLine(b+1, fresh(b))})
			case b >= c.New.End:
				more = yield(Edit{Old: wholeLine(a+1, old(a))})
			default:
				more = editsWithin(line{a + 1, []rune(old(a))}, line{b + 1, []rune(fresh(b))}, yield)
			}
			if !more {
				return
			}
		}
	}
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

// take returns up to n items, from the one with the index first.
func take[T any](items iter.Seq[T], first, n int) (taken []T) {
	for item := range items {
		if len(taken) == n {
			break
		}
		if first--; first < 0 {
			taken = append(taken, item)
		}
	}
	return taken
}
