package web

import (
	"context"
	"net/http"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// previewFiles is how many files a batch's page lists itself.
	previewFiles = 10
	// previewOthers is how many inputs of other puzzles the page lists: enough to see whether they really are that.
	previewOthers = 3
	// maxSkips bounds each of the page's lists of unreadable files, unused answers and reasons for skipping.
	maxSkips = 50
)

type batchPage struct {
	frame
	store.Batch
	Stall           *stall
	Upload          *uploadForm
	Tiles           []tile
	Problems        int64        // not counting the inputs of other puzzles
	Preview         []store.File // the first problems, or else the first files
	Others          []store.File // the first inputs of other puzzles
	Failures        []store.FailureCount
	UnreadableFiles []store.Skip
	UnpairedFiles   []store.Skip
	Skipped         []store.SkipCount
	MoreSkipped     bool
	Runs            []store.Run
	MoreRuns        bool
}

// A tile is a count that links to the files it counts.
type tile struct {
	Label string
	Class string
	Files int64
	Link  string
}

func (s *site) batch(w http.ResponseWriter, r *request) error {
	name, err := r.required("name")
	if err != nil {
		return err
	}
	wait, err := parseWait(r.FormValue("wait"))
	if err != nil {
		return err
	}
	if err := s.await(r, name, 0, wait); err != nil {
		return err
	}
	b, err := s.db.Batch(r.Context(), name)
	if err != nil {
		return err
	}
	status, err := record.ReadStatus(r.Context(), s.db, name, b)
	if err != nil {
		return err
	}
	if status.Workers = r.workers; wantsJSON(r.Request) {
		writeJSON(w, http.StatusOK, status.Batch(b))
		return nil
	}
	p := &batchPage{
		frame: frame{Title: b.Name}, Batch: b, Stall: s.stall(r, b), Tiles: tiles(b), Problems: b.Mismatched + b.Invalid + b.Failed - b.OtherProblems,
		Failures: status.Failures, Runs: status.Runs[:min(len(status.Runs), latestRuns)], MoreRuns: len(status.Runs) > latestRuns, Upload: s.uploadForm(name),
	}
	if p.Feedback, err = s.feedback(r, name, b.Busy()); err != nil {
		return err
	}
	if err := s.addFiles(r.Context(), p); err != nil {
		return err
	}
	s.render(w, r.Request, http.StatusOK, "batch", p)
	return nil
}

// addFiles reads the few files of each sort that the page lists.
func (s *site) addFiles(ctx context.Context, p *batchPage) (err error) {
	b, name := p.Batch, p.Name
	if b.OtherProblems < b.Files {
		if p.Preview, err = s.list(ctx, store.Filter{Batch: name, Problems: p.Problems > 0, Ours: true, Limit: previewFiles}); err != nil {
			return err
		}
	}
	if b.OtherProblems > 0 {
		if p.Others, err = s.list(ctx, store.Filter{Batch: name, Others: true, Limit: previewOthers}); err != nil {
			return err
		}
	}
	if p.UnreadableFiles, err = s.db.Unreadable(ctx, b, maxSkips); err != nil {
		return err
	}
	if p.UnpairedFiles, err = s.db.Unpaired(ctx, b, maxSkips); err != nil {
		return err
	}
	if p.Skipped, err = s.db.Skipped(ctx, b); err != nil {
		return err
	}
	if p.MoreSkipped = len(p.Skipped) > maxSkips; p.MoreSkipped {
		p.Skipped = p.Skipped[:maxSkips]
	}
	return nil
}

// A badge is a short label, coloured by its CSS class.
type badge struct{ Class, Label string }

// standing returns the badge for a batch's state. A cancelled batch gets its own, although its state is also finished.
func standing(b store.Batch) badge {
	switch {
	case b.Busy() || b.Cancelled == 0:
		return badge{string(b.State), string(b.State)}
	case b.Cancelled < b.Files:
		return badge{"stopped", "partly cancelled"}
	}
	return badge{"stopped", "cancelled"}
}

// Retryable counts the files that the Retry button would queue.
func (p *batchPage) Retryable() int64 { return p.Failed + p.Cancelled }

func tiles(b store.Batch) []tile {
	var shown []tile
	add := func(label, parameter, value string, files int64) {
		if files > 0 {
			shown = append(shown, tile{label, value, files, link("/files", "batch", b.Name, parameter, value)})
		}
	}
	add("queued", "state", string(store.Queued), b.Queued)
	add("running", "state", string(store.Running), b.Running)
	add("matched", "verdict", string(store.Match), b.Matched)
	add("solved, not checked", "verdict", string(store.Unchecked), b.Solved-b.Matched-b.Mismatched)
	add("mismatched", "verdict", string(store.Mismatch), b.Mismatched)
	if b.Unpaired > 0 {
		shown = append(shown, tile{plural(b.Unpaired, "unused answer"), string(store.Mismatch), b.Unpaired, "#unpaired"})
	}
	if invalid := ourInvalid(b); invalid != nil {
		shown = append(shown, *invalid)
	}
	add("failed", "state", string(store.Failed), b.Failed)
	add("cancelled", "state", string(store.Cancelled), b.Cancelled)
	add("with warnings", "only", onlyWarnings, b.Warned)
	add("not in the contest’s format", "only", onlyDeviations, b.Deviating)
	add("missing from the source", "only", onlyMissing, b.Missing)
	add("invalid, of other puzzles", "only", onlyOthers, b.OtherProblems)
	return shown
}

// ourInvalid returns the tile of the invalid files, leaving out the inputs of other puzzles. It is nil if none is left.
func ourInvalid(b store.Batch) *tile {
	only := ""
	if b.Invalid == b.OtherProblems {
		return nil
	} else if b.OtherProblems > 0 {
		only = onlyOurs
	}
	return &tile{"invalid", string(store.Invalid), b.Invalid - b.OtherProblems, link("/files", "batch", b.Name, "state", string(store.Invalid), "only", only)}
}

// AllProblems links to the full list of the problems that Preview begins.
func (p *batchPage) AllProblems() string {
	if p.OtherProblems == 0 {
		return link("/files", "batch", p.Name, "only", onlyProblems)
	}
	return link("/files", "batch", p.Name, "only", onlyOurs)
}
