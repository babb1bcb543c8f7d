package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzleq/puzzleq/solver"
)

// maxWords bounds a title or a caption, in characters.
const maxWords = 300

// A role is what a part of a drawing stands for. Text, SVG and scenes each give it their own look.
type role uint8

const (
	plainRole role = iota
	faintRole
	titleRole
	wallRole
	pieceRole
	regionRole
	otherRole // a line that is not the main one
	cycleRole // the main line, closed
	pathRole  // the main line, open
	markRole
)

func roleOf(l solver.Polyline) role {
	switch {
	case !l.Main:
		return otherRole
	case l.Closed:
		return cycleRole
	}
	return pathRole
}

// A key is one entry of the legend.
type key struct {
	role  role
	label string
}

// legend lists what the picture holds, the answer first.
func (v *view) legend() []key {
	var keys []key
	add := func(present bool, r role, label string) {
		if present {
			keys = append(keys, key{r, label})
		}
	}
	main := mainLine(v.Picture)
	add(main.Closed, cycleRole, "longest cycle")
	add(!main.Closed && len(main.Points) > 1, pathRole, "path")
	otherInView := func(l solver.Polyline) bool { return !l.Main && slices.ContainsFunc(l.Points, v.shows) }
	add(slices.ContainsFunc(v.Lines, otherInView), otherRole, "other cycles")
	add(v.reaches(v.xs, v.ys), regionRole, "reachable from "+markName(0))
	add(len(v.Marks) > 0, markRole, "endpoints")
	add(slices.Contains(v.Cells, solver.Piece), pieceRole, "piece")
	add(hasWalls(v.Picture), wallRole, "wall")
	return keys
}

// notes returns sentences that tell the user what the drawing leaves out.
func (v *view) notes() []string {
	var notes []string
	if !v.whole() {
		notes = append(notes, fmt.Sprintf("Showing %s and %s of %d x %d.",
			spanInWords("column", v.columns), spanInWords("row", v.rows), v.Width, v.Height))
		hidden := func(at solver.Point) bool { return !v.shows(at) }
		if main := mainLine(v.Picture); main.Closed && slices.ContainsFunc(main.Points, hidden) {
			notes = append(notes, fmt.Sprintf("The longest cycle spans %s and %s.",
				spanInWords("column", v.subject.columns), spanInWords("row", v.subject.rows)))
		} else if slices.ContainsFunc(main.Points, hidden) {
			notes = append(notes, "The path runs outside this window.")
		}
		for i, at := range v.Marks {
			if hidden(at) {
				notes = append(notes, markName(i)+" is out of view.")
			}
		}
	}
	if v.Omitted > 0 {
		notes = append(notes, fmt.Sprintf("Too many cycles to mark them all: %d left out.", v.Omitted))
	}
	return notes
}

func spanInWords(noun string, s span) string {
	if s.size() == 1 {
		return fmt.Sprintf("%s %d", noun, s.first)
	}
	return fmt.Sprintf("%ss %d-%d", noun, s.first, s.last)
}

func markName(i int) string { return string(rune('A' + i%26)) }

func digits(n int) int { return len(strconv.Itoa(n)) }

// printable shortens s to maxWords, and replaces with U+FFFD each character that a terminal would act on or XML
// forbids.
func printable(s string) string {
	var kept []rune
	for _, r := range s {
		if len(kept) == maxWords {
			return string(kept) + "…"
		}
		if !unicode.IsGraphic(r) {
			r = unicode.ReplacementChar
		}
		kept = append(kept, r)
	}
	return string(kept)
}

// wrap breaks s into lines of at most width characters, at spaces where it can.
func wrap(s string, width int) []string {
	var lines []string
	rest := []rune(strings.TrimSpace(s))
	for len(rest) > width {
		end := width
		for end > 0 && rest[end] != ' ' {
			end--
		}
		if end == 0 {
			end = width
		}
		lines = append(lines, string(rest[:end]))
		rest = []rune(strings.TrimSpace(string(rest[end:])))
	}
	if len(rest) > 0 {
		lines = append(lines, string(rest))
	}
	return lines
}
