package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/store"
)

type filePage struct {
	frame
	File     store.File
	Stall    *stall
	Paused   bool                  // the file waits in a paused batch
	Viewer   *viewer               // for a solved file with cases
	Answers  *textview.Table       // for a solved file
	Spacing  bool                  // white space alone causes the mismatch
	Excerpt  []textview.MarkedLine // for an invalid file whose bytes are stored
	Attempts []store.Attempt
	Versions versionList
	Edit     *edit // nil for the oldest version

	// Pinned is the version that the visitor asked for, if any.
	// List is the query of the list of files that the visitor came from, for the link back.
	Pinned, List string
}

func (s *site) file(w http.ResponseWriter, r *request) error {
	file, err := s.namedFile(r)
	if err != nil {
		return err
	}
	details, err := s.readDetails(r.Context(), file)
	if err != nil {
		return err
	}
	if wantsJSON(r.Request) {
		writeJSON(w, http.StatusOK, details.Fields(table.JSON))
		return nil
	}
	p := newFilePage(r, details.File)
	p.Attempts = details.Tries
	err = s.addTexts(r, p, details.Versions)
	if err == nil {
		p.Feedback, err = s.feedback(r, file.Batch, p.Pending())
	}
	if err != nil {
		return err
	}
	if batch := details.InBatch; p.Pending() {
		batch.Queued++ // the batch does not count an older version that waits
		p.Stall, p.Paused = s.stall(r, batch), batch.Paused
	}
	if p.Viewer != nil {
		s.addDrawing(r, file, p.Viewer)
	}
	s.render(w, r.Request, http.StatusOK, "file", p)
	return nil
}

// readDetails holds a turn of s.showing, since for a mismatch it loads and compares the expected answer.
func (s *site) readDetails(ctx context.Context, file store.File) (record.Details, error) {
	endTurn, err := s.showing.take(ctx)
	if err != nil {
		return record.Details{}, err
	}
	defer endTurn()
	return record.ReadDetails(ctx, s.db, file)
}

func newFilePage(r *request, file store.File) *filePage {
	return &filePage{frame: frame{Title: file.Path}, File: file, Pinned: r.FormValue("version"), List: r.FormValue("list")}
}

// viewerAlone serves only the viewer, so that a pan or zoom does not repeat the comparisons of the whole page.
func (s *site) viewerAlone(w http.ResponseWriter, r *request) error {
	file, err := s.solvedFile(r)
	if err != nil {
		return err
	}
	p := newFilePage(r, file)
	if p.Viewer, err = newViewer(r, file.Result, place{Case: 1}); err != nil {
		return err
	}
	s.addDrawing(r, file, p.Viewer)
	s.render(w, r.Request, http.StatusOK, "viewer", p)
	return nil
}

// addTexts adds the parts of the page that need the stored bytes. It holds a turn of s.showing to bound memory.
func (s *site) addTexts(r *request, p *filePage, versions []store.File) error {
	endTurn, err := s.showing.take(r.Context())
	if err != nil {
		return err
	}
	defer endTurn()
	switch p.File.State {
	case store.Solved:
		err = s.addAnswers(r, p)
	case store.Invalid:
		err = s.addExcerpt(r.Context(), p)
	}
	if err != nil {
		return err
	}
	return s.addVersions(r, p, versions)
}

func (s *site) addExcerpt(ctx context.Context, p *filePage) error {
	input, err := s.db.Input(ctx, p.File)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if len(input) > 0 {
		p.Excerpt = textview.Excerpt(input, p.File.ErrorLine, p.File.ErrorColumn)
	}
	return err
}

// BackToList links to the list of files as the visitor left it.
func (p *filePage) BackToList() string {
	list, _ := url.ParseQuery(p.List) // a malformed query still gives its valid parameters
	q := queryOf("batch", p.File.Batch)
	for _, name := range slices.Sorted(maps.Keys(list)) {
		q = q.with(name, list.Get(name))
	}
	return q.on("/files")
}

// Pending reports whether the file has no outcome yet, so that its page has to keep updating.
func (p *filePage) Pending() bool {
	return p.File.State == store.Queued || p.File.State == store.Running
}

// Removed reports whether the path has left its batch.
func (p *filePage) Removed() bool { return !p.Versions.Latest.Current }

// Retryable reports whether the Retry button would queue this file.
func (p *filePage) Retryable() bool {
	return p.File.Current && (p.File.State == store.Failed || p.File.State == store.Cancelled)
}

// Part links to a route below /file for this very version.
func (p *filePage) Part(name string, more ...string) string {
	return link("/file/"+name, append([]string{"batch", p.File.Batch, "path", p.File.Path, "version", strconv.Itoa(p.File.Version)}, more...)...)
}

// Kept returns the parameters that every link and form to this page keeps.
func (p *filePage) Kept() query {
	return queryOf("batch", p.File.Batch, "path", p.File.Path, "version", p.Pinned, "list", p.List)
}

// Link links to this page with more parameters.
func (p *filePage) Link(more ...string) string { return p.Kept().with(more...).on("/file") }

// LinkTo links to this page with another case or pair drawn.
func (p *filePage) LinkTo(at place) string {
	return p.Link("case", optional(at.Case), "pair", optional(at.Pair))
}
