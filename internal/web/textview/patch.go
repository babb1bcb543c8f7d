package textview

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/linediff"
	"github.com/puzzleq/puzzleq/internal/textfile"
)

// A patch shows so many changes, and so many lines of each side of one.
const patchChanges, patchLines = 5, 6

// A Patch is how a text was edited. Without Hunks, the two differ only in their encoding or their line ends.
type Patch struct {
	Hunks          [][]MarkedLine
	Added, Removed int64 // lines
	Partial        bool  // Hunks leaves some of those out
}

// NewPatch compares two versions of a file.
func NewPatch(before, after []byte) *Patch {
	old, fresh := linesOf(before), linesOf(after)
	p := new(Patch)
	for i, c := range linediff.Compare(old, fresh) {
		p.Added, p.Removed = p.Added+int64(c.New.Len()), p.Removed+int64(c.Old.Len())
		p.Partial = p.Partial || i >= patchChanges || max(c.Old.Len(), c.New.Len()) > patchLines
		if i < patchChanges {
			p.Hunks = append(p.Hunks, hunk(c, take(old, c.Old.First, min(c.Old.Len(), patchLines)), take(fresh, c.New.First, min(c.New.Len(), patchLines))))
		}
	}
	return p
}

// hunk marks what differs within a line that takes the place of another.
func hunk(c linediff.Change, removed, added []string) (lines []MarkedLine) {
	column := 0
	if len(removed) == 1 && len(added) == 1 {
		column = commonStart(removed[0], added[0])
	}
	side := func(sign string, first int, texts, others []string) {
		for i, text := range texts {
			marked := 0
			if len(texts) == 1 && len(others) == 1 {
				a, b := []rune(text)[column:], []rune(others[0])[column:]
				for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
					a, b = a[:len(a)-1], b[:len(b)-1]
				}
				marked = len(a)
			}
			line := cutAt(first+i+1, text, column, marked)
			line.Sign = sign
			lines = append(lines, line)
		}
	}
	side("−", c.Old.First, removed, added)
	side("+", c.New.First, added, removed)
	return lines
}

// commonStart counts the characters that both lines open with.
func commonStart(a, b string) (n int) {
	for ; a != "" && b != ""; n++ {
		_, size := utf8.DecodeRuneInString(a)
		if _, other := utf8.DecodeRuneInString(b); a[:size] != b[:other] {
			break
		}
		a, b = a[size:], b[size:]
	}
	return n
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
