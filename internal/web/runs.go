package web

import (
	"cmp"
	"math"
	"net/http"
	"strings"

	"github.com/puzzleq/puzzleq/store"
)

const (
	// latestRuns is how many runs a batch's page lists itself.
	latestRuns  = 5
	runsPerPage = 50
)

type runsPage struct {
	frame
	Batch         string
	Runs          []store.Run
	Newest, Older string // links, empty on the first and the last page
}

func (s *site) runs(w http.ResponseWriter, r *request) error {
	batch, err := r.required("batch")
	if err != nil {
		return err
	}
	before, err := r.ordinal("before")
	if err != nil {
		return err
	}
	p := &runsPage{frame: frame{Title: "Runs of " + batch}, Batch: batch}
	if p.Runs, err = s.db.RunsBefore(r.Context(), batch, cmp.Or(before, math.MaxInt32), runsPerPage+1); err != nil {
		return err
	}
	if before != 0 {
		p.Newest = link("/runs", "batch", batch)
	}
	if len(p.Runs) > runsPerPage {
		p.Runs = p.Runs[:runsPerPage]
		p.Older = link("/runs", "batch", batch, "before", optional(p.Runs[runsPerPage-1].ID))
	}
	s.render(w, r.Request, http.StatusOK, "runs", p)
	return nil
}

// effect says what a run did to files.
func effect(run store.Run) string {
	var parts []string
	add := func(files int64, verb string) {
		if files > 0 {
			parts = append(parts, number(files)+" "+verb)
		}
	}
	switch run.Command {
	case "pause", "resume":
		return ""
	case "retry":
		add(run.Changed, "queued again")
	case "cancel":
		add(run.Changed, "cancelled")
	default:
		add(run.Added, "added")
		add(run.Changed, "changed")
		add(run.Removed, "removed")
		add(run.Unchanged, "unchanged")
		if run.Added+run.Changed == 0 && run.Queued {
			parts = append(parts, "cancelled or damaged files queued again")
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no files")
}

// filesOfRun links to the files that a run changed. It is empty if there are none.
func filesOfRun(run store.Run) string {
	if run.Added+run.Changed+run.Removed == 0 && !run.Queued {
		return ""
	}
	return link("/files", "batch", run.Batch, "run", optional(run.ID))
}
