package web

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A place is a case and one of its pairs, each from 1. Pair is 0 where there is none.
type place struct{ Case, Pair int }

// A viewer is the choice of what to draw of a solved file.
type viewer struct {
	At             place
	Pairs          int    // of the chosen case
	Previous, Next *place // nil at either end of the file
	Window         string // as typed
	WindowError    string

	window draw.Window
}

// newViewer reads the parameters case, pair and window. Without the first two it opens at start.
func newViewer(r *request, result *solver.Result, start place) (*viewer, error) {
	at, err := r.place()
	if err != nil {
		return nil, err
	}
	if at == (place{}) {
		at = start
	}
	if at.Case = max(at.Case, 1); at.Case > result.Cases {
		return nil, noCase(result, at.Case)
	}
	// The form keeps its pair when the case changes, and the new case may have fewer.
	v := &viewer{Pairs: pairsOf(result, at.Case), Window: r.FormValue("window")}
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

// Picture links to the drawing that the viewer has chosen.
func (p *filePage) Picture() string {
	v := p.Viewer
	return p.Part("picture", "case", optional(v.At.Case), "pair", optional(v.At.Pair), "window", v.window.String())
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

// hasPairs reports whether a kind's rows have a key beside the case number.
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

// firstDifference returns the place nearest to where a mismatch begins.
func firstDifference(result *solver.Result, expected []byte, by solver.Comparison) place {
	caseNo, pairNo, _ := by.FirstDifference(result, expected)
	if caseNo == 0 {
		// The expected answer goes on after the last case.
		return place{result.Cases, pairsOf(result, result.Cases)}
	}
	return place{caseNo, pairNo}
}

func (s *site) picture(w http.ResponseWriter, r *request) error {
	ctx := r.Context()
	at, err := r.place()
	if err != nil {
		return err
	}
	window, err := draw.ParseWindow(r.FormValue("window"))
	if err != nil {
		return err
	}
	select {
	case s.drawing <- struct{}{}:
		defer func() { <-s.drawing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Only a solved file is drawn: one that crashed a worker could crash this process too.
	file, err := s.solvedFile(r)
	if err != nil {
		return err
	}
	if at.Case = max(at.Case, 1); at.Case > file.Cases {
		return noCase(file.Result, at.Case)
	}
	if pairs := pairsOf(file.Result, at.Case); at.Pair > pairs {
		return &problem{http.StatusNotFound, "Not found",
			fmt.Sprintf("There is no pair %d: case %d has %s.", at.Pair, at.Case, count(int64(pairs), "pair"))}
	}
	input, err := s.db.Input(ctx, file)
	if err != nil {
		return err
	}
	picture, err := solver.Explain(ctx, input, file.Kind, at.Case, at.Pair)
	if err != nil {
		return err
	}
	var svg bytes.Buffer
	if err := draw.SVG(&svg, picture, draw.Options{Window: window}); err != nil {
		return err
	}
	setPictureHeaders(w)
	_, _ = svg.WriteTo(w) // only a visitor who has left makes this fail
	return nil
}

func setPictureHeaders(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Content-Security-Policy", picturePolicy)
}

func (s *site) solvedFile(r *request) (store.File, error) {
	file, err := s.namedFile(r)
	if err == nil && file.State != store.Solved {
		err = &problem{http.StatusNotFound, "Not found", fmt.Sprintf("This file has no answers: it is %s.", file.State)}
	}
	return file, err
}
