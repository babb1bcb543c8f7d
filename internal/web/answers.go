package web

import (
	"strings"

	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// addAnswers adds the table of answers and the viewer to a solved file's page.
// For a mismatch both open on a difference, unless the request names a case or pair.
func (s *site) addAnswers(r *request, p *filePage) (err error) {
	f := &p.File
	var expected []byte
	if f.Verdict != store.Unchecked {
		if expected, err = s.db.Expected(r.Context(), *f); err != nil {
			return err
		}
	}
	asked, err := r.place()
	if err != nil {
		return err
	}
	number, err := r.ordinal("difference")
	if err != nil {
		return err
	}
	start := place{Case: 1}
	if number = min(max(number, 1), len(f.Differences)); number > 0 {
		start = placeToDraw(f.Differences[number-1], f.Result)
	}
	wanted := func(row textview.Row) bool { return row.Difference == number }
	if f.Cases > 0 {
		if p.Viewer, err = newViewer(r, f.Result, start); err != nil {
			return err
		}
		if number == 0 || asked != (place{}) && p.Viewer.At != start {
			wanted = p.Viewer.isDrawn(f.Kind)
		}
	}
	var by solver.Comparison // left zero for a match, which need not show its white space
	if f.Verdict == store.Mismatch {
		by = f.Comparison
	}
	if by.Space {
		_, p.Spacing = f.Result.Check(expected)
	}
	p.Answers = textview.NewTable(by.SideBySide(f.Result, expected), len(f.Differences), wanted)
	return nil
}

// placeToDraw returns the case and pair of a difference, or the nearest case if the difference is outside them all.
func placeToDraw(d solver.Difference, result *solver.Result) place {
	return place{min(max(d.Case, 1), result.Cases), d.Pair}
}

// isDrawn returns a predicate for the table's row that the viewer draws. For a board with no pairs, that is its heading.
func (v *viewer) isDrawn(kind solver.Kind) func(textview.Row) bool {
	heading := v.Pairs == 0 && hasPairs(kind)
	return func(row textview.Row) bool {
		return row.Actual != "" && place{row.Case, row.Pair} == v.At && row.Heading == heading
	}
}

// Difference describes the difference that is chosen in the table, or else the file's first.
func (p *filePage) Difference() string {
	if p.Answers == nil || p.Answers.Current == 0 {
		return p.File.Difference
	}
	return p.File.Differences[p.Answers.Current-1].Description
}

// DifferencePlace names the case and pair of the chosen difference.
// A narrow screen needs it, since the drawing that names them is not beside the table there.
func (p *filePage) DifferencePlace() string {
	if caseNo, _ := p.File.Differences[p.Answers.Current-1].Within(p.File.Result); caseNo == 0 {
		return ""
	}
	name, _, _ := strings.Cut(p.Difference(), ":")
	return name
}

// MoreDifferences reports whether the list of differences has reached its limit, so that there may be more.
func (p *filePage) MoreDifferences() bool { return len(p.File.Differences) == solver.MaxDifferences }

// Line makes a line's spaces visible if white space alone causes the mismatch.
func (p *filePage) Line(text string) string {
	if p.Spacing {
		return strings.ReplaceAll(text, " ", "·")
	}
	return text
}

// LinkToRow links to the drawing of a row's answer.
func (p *filePage) LinkToRow(row textview.Row) string { return p.LinkTo(place{row.Case, row.Pair}) }
