package web

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/puzzleq/puzzleq/store"
)

type filePage struct {
	frame
	File     store.File
	Stall    *stall
	Paused   bool        // it waits in a paused batch
	Viewer   *viewer     // for a solved file with cases
	Answers  *comparison // likewise, or with an expected answer
	Excerpt  *excerpt    // for an invalid file whose bytes are stored
	Attempts []store.Attempt
	Versions []store.File // newest first

	// Pinned is the version that the visitor asked for, if any. Links to this page keep it.
	Pinned string
}

func (s *site) file(w http.ResponseWriter, r *request) error {
	ctx := r.Context()
	file, err := s.namedFile(r)
	if err != nil {
		return err
	}
	p := &filePage{frame: frame{Title: file.Path, Feedback: r.feedback()}, File: file, Pinned: r.FormValue("version")}
	switch file.State {
	case store.Solved:
		err = s.addAnswers(r, p)
	case store.Invalid:
		err = s.addExcerpt(ctx, p)
	case store.Queued, store.Running:
		var batch store.Batch
		if batch, err = s.db.Batch(ctx, file.Batch); err == nil {
			batch.Queued++ // an older version waits without being counted
			p.Stall, p.Paused = s.stall(r, batch), batch.Paused
		}
	}
	if err != nil {
		return err
	}
	if p.Attempts, err = s.db.Attempts(ctx, file); err != nil {
		return err
	}
	if p.Versions, err = s.db.Versions(ctx, file.Batch, file.Path); err != nil {
		return err
	}
	slices.Reverse(p.Versions)
	s.render(w, r.Request, http.StatusOK, "file", p)
	return nil
}

func (s *site) addAnswers(r *request, p *filePage) (err error) {
	var expected []byte
	if p.File.Verdict != store.Unchecked {
		if expected, err = s.db.Expected(r.Context(), p.File); err != nil {
			return err
		}
	}
	result := p.File.Result
	start := place{Case: 1}
	if p.File.Verdict == store.Mismatch {
		start = firstDifference(result, expected, p.File.Comparison)
	}
	if result.Cases > 0 {
		if p.Viewer, err = newViewer(r, result, start); err != nil {
			return err
		}
		start = p.Viewer.At
	}
	p.Answers = compare(&p.File, expected, start)
	return nil
}

func (s *site) addExcerpt(ctx context.Context, p *filePage) error {
	input, err := s.db.Input(ctx, p.File)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if len(input) > 0 {
		p.Excerpt = newExcerpt(input, p.File.ErrorLine, p.File.ErrorColumn)
	}
	return err
}

// Pending reports whether the page will change by itself.
func (p *filePage) Pending() bool {
	return p.File.State == store.Queued || p.File.State == store.Running
}

// Removed reports whether the path has left its batch.
func (p *filePage) Removed() bool { return !p.Versions[0].Current }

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
	return queryOf("batch", p.File.Batch, "path", p.File.Path, "version", p.Pinned)
}

// Link links to this page with more parameters.
func (p *filePage) Link(more ...string) string { return p.Kept().with(more...).on("/file") }

// LinkTo links to this page with another case or pair drawn.
func (p *filePage) LinkTo(at place) string {
	return p.Link("case", optional(at.Case), "pair", optional(at.Pair))
}
