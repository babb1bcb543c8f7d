// Package linediff finds the lines in which two texts differ.
//
// The diff libraries that it uses keep their whole input in memory. So it gives them one window of lines at a time, and
// memory does not grow with the texts.
package linediff

import (
	"iter"
	"slices"
)

// window is the most lines of one text that are in memory. After a longer insertion or deletion, the texts are not
// matched up again.
const window = 100_000

// A Span is the lines from First up to, but not including, End. Lines count from 0.
type Span struct{ First, End int }

// Len returns the number of lines.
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
		// The last change may exist only because the windows end there, so leave it for the next round.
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

// join appends c, or extends the last change if c directly follows it.
func join(changes []Change, c Change) []Change {
	if n := len(changes) - 1; n >= 0 && changes[n].Old.End == c.Old.First && changes[n].New.End == c.New.First {
		changes[n].Old.End, changes[n].New.End = c.Old.End, c.New.End
		return changes
	}
	return append(changes, c)
}

// A reader buffers the next lines of a text. at is the number of the first of them.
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

// fill reads until r holds n lines, and returns false if the text ends first.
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
		r.lines = slices.Delete(r.lines, 0, n) // keeps the capacity for reuse
	} else {
		r.lines = r.lines[n:]
	}
}
