package web

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A place is a case and one of its pairs, each from 1. Pair is 0 where there is none.
type place struct{ Case, Pair int }

// A viewer is the choice of what to draw of a solved file.
type viewer struct {
	At             place
	Pairs          int    // how many the chosen case has
	NoPair         int    // the pair that was asked for, if the case lacks it
	Previous, Next *place // nil at either end of the file
	Window         string // as typed
	WindowError    string
	Drawing        *drawing // nil if it failed
	Failure        string

	window draw.Window
}

// newViewer reads the parameters case, pair and window. Without the first two it opens at start.
func newViewer(r *request, result *solver.Result, start place) (*viewer, error) {
	at, err := r.place()
	if err != nil {
		return nil, err
	}
	window, askedPair := withoutLeftover(r.FormValue("window"), at, r.FormValue("shown")), at.Pair
	if at == (place{}) {
		at = start
	}
	if at.Case = max(at.Case, 1); at.Case > result.Cases {
		return nil, noCase(result, at.Case)
	}
	v := &viewer{Pairs: pairsOf(result, at.Case), Window: window}
	if askedPair > v.Pairs && v.Pairs > 0 {
		v.NoPair = askedPair
	}
	at.Pair = min(max(at.Pair, 1), v.Pairs)
	v.At = at
	switch {
	case at.Pair > 1:
		v.Previous = &place{at.Case, at.Pair - 1}
	case at.Case > 1:
		v.Previous = &place{at.Case - 1, pairsOf(result, at.Case-1)}
	}
	switch {
	case at.Pair < v.Pairs:
		v.Next = &place{at.Case, at.Pair + 1}
	case at.Case < result.Cases:
		v.Next = &place{Case: at.Case + 1}
	}
	if v.window, err = draw.ParseWindow(v.Window); err != nil {
		v.WindowError = sentence(err)
	}
	return v, nil
}

// Shown is the value of the form's hidden field shown: the case, pair and window that the page was drawn with.
func (v *viewer) Shown() string { return fmt.Sprintf("%d_%d_%s", v.At.Case, v.At.Pair, v.Window) }

// withoutLeftover drops the window if the visitor changed the form's case or pair but not its window, which then
// belongs to the previous drawing. A link has no parameter shown, so its window is always kept.
func withoutLeftover(window string, at place, shown string) string {
	fields := strings.SplitN(shown, "_", 3)
	if len(fields) == 3 && fields[2] == window && (fields[0] != strconv.Itoa(at.Case) || fields[1] != strconv.Itoa(at.Pair)) {
		return ""
	}
	return window
}

func (r *request) place() (at place, err error) {
	if at.Case, err = r.ordinal("case"); err == nil {
		at.Pair, err = r.ordinal("pair")
	}
	return at, err
}

func noCase(result *solver.Result, caseNo int) error {
	return &problem{http.StatusNotFound, "Not found",
		fmt.Sprintf("There is no case %d: the file has %s.", caseNo, cases(result.Cases))}
}

// hasPairs reports whether a kind has an answer for each pair, that is, a key column besides the case number.
func hasPairs(kind solver.Kind) bool {
	columns := kind.Columns()
	return len(columns) > 0 && slices.ContainsFunc(columns[1:], func(c solver.Column) bool { return c.Key })
}

func pairsOf(result *solver.Result, caseNo int) (pairs int) {
	if !hasPairs(result.Kind) {
		return 0
	}
	for row := range result.Rows() {
		if int(row[0]) == caseNo {
			pairs++
		}
	}
	return pairs
}

func (s *site) solvedFile(r *request) (store.File, error) {
	file, err := s.namedFile(r)
	if err == nil && file.State != store.Solved {
		err = &problem{http.StatusNotFound, "Not found", fmt.Sprintf("This file has no answers: it is %s.", file.State)}
	}
	return file, err
}
