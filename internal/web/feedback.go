package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

const (
	// doubleClick is the longest pause between two runs that still counts as one press of a button.
	doubleClick = 2 * time.Second
	// newsFor is how long after its run a notice stays, even if the run's files are already solved.
	newsFor = 8 * time.Second
)

// A feedback tells the visitor what a button or an upload did.
type feedback struct {
	Text  string
	Warns bool
}

// feedback returns the notice for the run that the parameter done names.
// The link carries only the run's id, so that nobody can put text of their own on the page.
func (s *site) feedback(r *request, batch string, pending bool) (feedback, error) {
	id, err := strconv.Atoi(r.FormValue("done"))
	if err != nil {
		return feedback{}, nil
	}
	if receipt, found := s.receipts.find(batch, id); found {
		return receipt, nil
	}
	runs, err := s.db.Runs(r.Context(), batch, latestRuns)
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.Command == "pause" || run.Command == "resume" })
	return feedback{Text: newsOf(id, runs, pending)}, err
}

// newsOf says what the run with this id did. It returns "" once a later run or the workers have made that out of date.
// The runs are newest first, and pending says that files still wait to be solved.
func newsOf(id int, runs []store.Run, pending bool) string {
	pressed := lastPress(runs)
	if !slices.ContainsFunc(pressed, func(run store.Run) bool { return run.ID == id }) {
		return ""
	}
	last, files, stopped := pressed[0], int64(0), ""
	for _, run := range pressed {
		files += run.Changed
	}
	if last.Command == "cancel" && !pending {
		stopped = stoppedReading(runs[len(pressed):])
	}
	stands := stopped != "" || files+last.Added > 0 && (pending || last.Command == "cancel")
	switch {
	case !stands && last.AsOf.Sub(endOf(last)) > newsFor:
		return ""
	case last.Command == "retry" && files == 0:
		return "Nothing was left to retry."
	case last.Command == "retry":
		return "Queued " + count(files, "file") + " again."
	case last.Command == "cancel" && files == 0:
		return cmp.Or(stopped, "No queued or running file was left to cancel.")
	case last.Command == "cancel":
		return strings.TrimSpace("Cancelled " + count(files, "file") + ". " + stopped)
	case last.Command == "enqueue" && last.Sealed:
		// The full receipt is in another process, or was lost in a restart.
		return "Received the upload. Tests: " + effect(last) + "."
	}
	return ""
}

// stoppedReading returns a sentence about the run just before a cancel, if that run was still reading its sources.
func stoppedReading(before []store.Run) string {
	switch {
	case len(before) == 0 || before[0].Sealed || before[0].Command != "enqueue" && before[0].Command != "run":
		return ""
	case strings.HasSuffix(before[0].StartedBy, " ("+viaPage.Via+")"):
		return "The upload is stopped, and adds no more files."
	}
	return "The command puzzleq " + before[0].Command + " is stopped, and adds no more files."
}

// lastPress returns the newest run, with the runs before it that came from the same double click.
func lastPress(runs []store.Run) []store.Run {
	n := min(len(runs), 1)
	for n < len(runs) && runs[n].Command == runs[0].Command && runs[n].Sources == nil && runs[n].StartedBy == runs[0].StartedBy &&
		runs[n-1].Changed == 0 && runs[n-1].StartedAt.Sub(endOf(runs[n])) < doubleClick {
		n++
	}
	return runs[:n]
}

// endOf returns when a run finished. For an unfinished run it returns the latest time at which it can have ended.
func endOf(run store.Run) time.Time {
	if run.FinishedAt.IsZero() {
		return run.AsOf
	}
	return run.FinishedAt
}
