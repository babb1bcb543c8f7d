package web

import (
	"slices"
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

const (
	// doubleClick is the longest pause between two runs that a visitor may mean as one.
	doubleClick = 2 * time.Second
	// newsFor is how long a notice stays, though its files have been solved.
	newsFor = 8 * time.Second
)

// feedback says what the button that led here did, until a later run or the workers make that old news.
// Only the run's id travels in the link, so nobody can put words or numbers of their own on the page.
func (s *site) feedback(r *request, batch string, pending bool) (string, error) {
	id, err := strconv.Atoi(r.FormValue("done"))
	if err != nil {
		return "", nil
	}
	runs, err := s.db.Runs(r.Context(), batch, latestRuns)
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.Command == "pause" || run.Command == "resume" })
	pressed := lastPress(runs)
	if !slices.ContainsFunc(pressed, func(run store.Run) bool { return run.ID == id }) {
		return "", err
	}
	last, files := pressed[0], int64(0)
	for _, run := range pressed {
		files += run.Changed
	}
	stands := files+last.Added > 0 && (pending || last.Command == "cancel")
	switch {
	case !stands && last.AsOf.Sub(endOf(last)) > newsFor:
		return "", nil
	case last.Command == "retry" && files == 0:
		return "Nothing was left to retry.", nil
	case last.Command == "retry":
		return "Queued " + count(files, "file") + " again.", nil
	case last.Command == "cancel" && files == 0:
		return "No queued or running file was left to cancel.", nil
	case last.Command == "cancel":
		return "Cancelled " + count(files, "file") + ".", nil
	case last.Command == "enqueue" && last.Sealed && last.Added+last.Changed+last.Unchanged > 0:
		return "Received " + count(last.Added+last.Changed+last.Unchanged, "input") + ": " + effect(last) + ".", nil
	}
	return "", nil
}

// lastPress returns the newest run, and those before it that came of pressing the same button twice.
func lastPress(runs []store.Run) []store.Run {
	n := min(len(runs), 1)
	for n < len(runs) && runs[n].Command == runs[0].Command && runs[n].Sources == nil && runs[n].StartedBy == runs[0].StartedBy &&
		runs[n-1].Changed == 0 && runs[n-1].StartedAt.Sub(endOf(runs[n])) < doubleClick {
		n++
	}
	return runs[:n]
}

// endOf takes the latest time that a run can have ended at, if it is not finished.
func endOf(run store.Run) time.Time {
	if run.FinishedAt.IsZero() {
		return run.AsOf
	}
	return run.FinishedAt
}
