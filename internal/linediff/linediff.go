// Package linediff finds the lines in which two texts differ, and lays them side by side.
//
// The library's diff holds both texts whole, and anchors on the lines that each has once.
// It is given a window of lines at a time, so memory does not grow with the texts.
package linediff

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
)

// window is the most lines of a text in memory, and so the longest gap after which the texts find each other again.
const window = 100_000

// A Span is the lines from First up to End. They count from 0.
type Span struct{ First, End int }

// Len is how many lines it has.
func (s Span) Len() int { return s.End - s.First }

// A Change replaces lines of the old text by lines of the new. Either span may be empty.
type Change struct{ Old, New Span }

// Compare returns the changes in order, with at least one equal line between them. No line may hold a newline.
func Compare(before, after iter.Seq[string]) []Change { return compare(before, after, window) }

func compare(before, after iter.Seq[string], window int) (changes []Change) {
	a, b := newReader(before), newReader(after)
	defer a.stop()
	defer b.stop()
	for {
		for a.fill(1) && b.fill(1) && a.lines[0] == b.lines[0] {
			a.drop(1)
			b.drop(1)
		}
		moreOfA, moreOfB := a.fill(window), b.fill(window)
		found := between(a.lines, b.lines)
		if len(found) == 0 {
			return changes
		}
		// The last change may only be where the windows were cut.
		if (moreOfA || moreOfB) && len(found) > 1 {
			found = found[:len(found)-1]
		}
		for _, c := range found {
			changes = join(changes, Change{Span{a.at + c.Old.First, a.at + c.Old.End}, Span{b.at + c.New.First, b.at + c.New.End}})
		}
		a.drop(found[len(found)-1].Old.End)
		b.drop(found[len(found)-1].New.End)
	}
}

// join appends c, or extends the last change if c follows it at once.
func join(changes []Change, c Change) []Change {
	if n := len(changes) - 1; n >= 0 && changes[n].Old.End == c.Old.First && changes[n].New.End == c.New.First {
		changes[n].Old.End, changes[n].New.End = c.Old.End, c.New.End
		return changes
	}
	return append(changes, c)
}

// between compares two windows. Where lines repeat, the library has no anchor and replaces
// them all, so of a change that keeps its length only the lines that differ are kept.
func between(a, b []string) (changes []Change) {
	for _, c := range parseUnified(diff.Diff("", textOf(a), "", textOf(b))) {
		if c.Old.Len() != c.New.Len() {
			changes = join(changes, c)
			continue
		}
		for i, j := c.Old.First, c.New.First; i < c.Old.End; i, j = i+1, j+1 {
			if a[i] != b[j] {
				changes = join(changes, Change{Span{i, i + 1}, Span{j, j + 1}})
			}
		}
	}
	return changes
}

func textOf(lines []string) (text []byte) {
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return text
}

func parseUnified(patch []byte) (changes []Change) {
	var i, j int
	_, hunks, _ := bytes.Cut(patch, []byte("+++ \n"))
	for line := range bytes.Lines(hunks) {
		switch line[0] {
		case '@':
			var oldLines, newLines int
			_, _ = fmt.Sscanf(string(line), "@@ -%d,%d +%d,%d", &i, &oldLines, &j, &newLines) // the library's one form
			// A hunk's lines count from 1, unless it has none.
			i, j = i-min(oldLines, 1), j-min(newLines, 1)
		case '-':
			changes = join(changes, Change{Span{i, i + 1}, Span{j, j}})
			i++
		case '+':
			changes = join(changes, Change{Span{i, i}, Span{j, j + 1}})
			j++
		default:
			i, j = i+1, j+1
		}
	}
	return changes
}

// A reader holds the next lines of a text, of which the first has the number at.
type reader struct {
	lines []string
	at    int
	next  func() (string, bool)
	stop  func()
}

func newReader(text iter.Seq[string]) *reader {
	r := new(reader)
	r.next, r.stop = iter.Pull(text)
	return r
}

// fill reports whether it holds n lines.
func (r *reader) fill(n int) bool {
	for len(r.lines) < n {
		line, more := r.next()
		if !more {
			return false
		}
		r.lines = append(r.lines, line)
	}
	return true
}

func (r *reader) drop(n int) {
	if r.at += n; n == len(r.lines) {
		r.lines = slices.Delete(r.lines, 0, n) // which keeps the room
	} else {
		r.lines = r.lines[n:]
	}
}
