// Package linediff finds the lines in which two texts differ.
//
// The libraries hold both texts whole. They are given a window of lines at a time, so memory does not grow with the texts.
package linediff

import (
	"iter"
	"slices"
)

// window is the most lines of a text in memory, and so the longest gap after which the texts find each other again.
const window = 100_000

// A Span is the lines from First up to End. They count from 0.
type Span struct{ First, End int }

// Len is how many lines it has.
func (s Span) Len() int { return s.End - s.First }

// A Change replaces lines of the old text by lines of the new. Either span may be empty.
type Change struct{ Old, New Span }

func (c Change) shifted(before, after int) Change {
	return Change{Span{before + c.Old.First, before + c.Old.End}, Span{after + c.New.First, after + c.New.End}}
}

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
		if len(a.lines)+len(b.lines) == 0 {
			return changes
		}
		found := narrow(nil, a.lines, b.lines, Change{Span{0, len(a.lines)}, Span{0, len(b.lines)}}, 0)
		// The last change may only be where the windows were cut.
		if (moreOfA || moreOfB) && len(found) > 1 {
			found = found[:len(found)-1]
		}
		for _, c := range found {
			changes = join(changes, c.shifted(a.at, b.at))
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
