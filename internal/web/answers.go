package web

import (
	"strings"

	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// addAnswers opens a mismatch on a difference, unless a place is asked for.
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
	var by solver.Comparison // a match needs no white space shown
	if f.Verdict == store.Mismatch {
		by = f.Comparison
	}
	if by.Space {
		_, p.Spacing = f.Result.Check(expected)
	}
	p.Answers = textview.NewTable(by.SideBySide(f.Result, expected), len(f.Differences), wanted)
	return nil
}

// placeToDraw takes the nearest case for a difference that lies in none.
func placeToDraw(d solver.Difference, result *solver.Result) place {
	return place{min(max(d.Case, 1), result.Cases), d.Pair}
}

// isDrawn returns a test for the row with the answer that the viewer shows, or with its heading if the board has no pairs.
func (v *viewer) isDrawn(kind solver.Kind) func(textview.Row) bool {
	heading := v.Pairs == 0 && hasPairs(kind)
	return func(row textview.Row) bool {
		return row.Actual != "" && place{row.Case, row.Pair} == v.At && row.Heading == heading
	}
}

// Difference describes the one that the table has chosen, or else the first.
func (p *filePage) Difference() string {
	if p.Answers == nil || p.Answers.Current == 0 {
		return p.File.Difference
	}
	return p.File.Differences[p.Answers.Current-1].Description
}

// DifferencePlace names the case and pair of the chosen difference, for a screen with no room for the drawing beside the table.
func (p *filePage) DifferencePlace() string {
	if caseNo, _ := p.File.Differences[p.Answers.Current-1].Within(p.File.Result); caseNo == 0 {
		return ""
	}
	name, _, _ := strings.Cut(p.Difference(), ":")
	return name
}

// MoreDifferences reports that the list may have been cut short.
func (p *filePage) MoreDifferences() bool { return len(p.File.Differences) == solver.MaxDifferences }

// Line shows the spaces of a line where they count.
func (p *filePage) Line(text string) string {
	if p.Spacing {
		return strings.ReplaceAll(text, " ", "·")
	}
	return text
}

// LinkToRow links to the drawing of a row's answer.
func (p *filePage) LinkToRow(row textview.Row) string { return p.LinkTo(place{row.Case, row.Pair}) }
