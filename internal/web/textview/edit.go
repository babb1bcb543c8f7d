package textview

import (
	"iter"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/puzzleq/puzzleq/internal/linediff"
)

const (
	// An edit shows at most editWidth characters of a line, of which at most editLead come before the first change.
	editWidth, editLead = 80, 20
	// Two changes with fewer than minKept equal characters between them are merged, since so few are equal by chance.
	minKept = 3
)

// An Edit is a line as it was and as it is. One side is nil if the line was added or removed.
// A long line has one edit for each stretch that has changed.
type Edit struct{ Old, New *Stretch }

// A Stretch is a line or a piece of one. Line and Column count from 1.
type Stretch struct {
	Line, Column int
	Parts        []Part
	GoesOn       bool // the line continues after this stretch
}

// A Part is consecutive characters that are all changed or all unchanged.
type Part struct {
	Text    string
	Changed bool
}

type line struct {
	number int
	text   []rune
}

// whole yields all of an added or removed line, in stretches. It reports whether yield wants more.
func (l line) whole(yield func(*Stretch) bool) bool {
	for start := 0; start == 0 || start < len(l.text); start += editWidth {
		if !yield(l.stretch(start, len(l.text), nil)) {
			return false
		}
	}
	return true
}

// editsWithin yields the stretches in which two lines differ, and reports whether yield wants more.
// Both sides of an edit start at the same place in the text, and every changed character that they show is marked.
func editsWithin(a, b line, yield func(Edit) bool) bool {
	var marks []linediff.Change // the changes of the next edit; their spans count characters, not lines
	var startA, startB, shownA int
	// flush yields the pending edit. It ends before the next change, so that no part of that change is shown unmarked.
	flush := func(endA, endB int) bool {
		var old, fresh []linediff.Span
		for _, m := range marks {
			old, fresh = append(old, m.Old), append(fresh, m.New)
		}
		return yield(Edit{a.stretch(startA, endA, old), b.stretch(startB, endB, fresh)})
	}
	for c := range inPieces(differences(a.text, b.text)) {
		if c.Old.End > startA+editWidth || c.New.End > startB+editWidth {
			if len(marks) > 0 && !flush(c.Old.First, c.New.First) {
				return false
			}
			lead := min(editLead, c.Old.First-shownA)
			marks, startA, startB = nil, c.Old.First-lead, c.New.First-lead
		}
		marks, shownA = append(marks, c), c.Old.End
	}
	return flush(len(a.text), len(b.text))
}

func (l line) stretch(start, end int, marks []linediff.Span) *Stretch {
	end = min(end, start+editWidth)
	s := &Stretch{Line: l.number, Column: start + 1, GoesOn: end < len(l.text)}
	add := func(upTo int, changed bool) {
		if upTo > start {
			s.Parts = append(s.Parts, Part{string(clip(string(l.text[start:upTo]), 0, editWidth)), changed})
		}
		start = upTo
	}
	for _, mark := range marks {
		add(mark.First, false)
		add(mark.End, true)
	}
	add(end, false)
	return s
}

// differences yields the changes between two lines. Lines of equal length are compared column by column, since they
// may be rows of a grid, whose cells do not shift.
func differences(a, b []rune) iter.Seq[linediff.Change] {
	if len(a) != len(b) {
		return slices.Values(shifts(a, b))
	}
	return func(yield func(linediff.Change) bool) {
		for end := 0; end < len(a); end++ {
			first := end
			for end < len(a) && a[end] != b[end] {
				end++
			}
			if span := (linediff.Span{First: first, End: end}); end > first && !yield(linediff.Change{Old: span, New: span}) {
				return
			}
		}
	}
}

// shifts finds the characters that were inserted into a line or deleted from it.
func shifts(a, b []rune) (changes []linediff.Change) {
	for _, d := range lcs.DiffRunes(a, b) {
		if n := len(changes) - 1; n >= 0 && d.Start-changes[n].Old.End < minKept {
			changes[n].Old.End, changes[n].New.End = d.End, d.ReplEnd
			continue
		}
		changes = append(changes, linediff.Change{Old: linediff.Span{First: d.Start, End: d.End}, New: linediff.Span{First: d.ReplStart, End: d.ReplEnd}})
	}
	return changes
}

// inPieces cuts up the changes that would not fit into an edit.
func inPieces(changes iter.Seq[linediff.Change]) iter.Seq[linediff.Change] {
	cut := func(s *linediff.Span) linediff.Span {
		piece := linediff.Span{First: s.First, End: min(s.End, s.First+editWidth-editLead)}
		s.First = piece.End
		return piece
	}
	return func(yield func(linediff.Change) bool) {
		for c := range changes {
			for c.Old.Len()+c.New.Len() > 0 {
				if !yield(linediff.Change{Old: cut(&c.Old), New: cut(&c.New)}) {
					return
				}
			}
		}
	}
}
