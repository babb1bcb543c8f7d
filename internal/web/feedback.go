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
	// doubleClick is the longest pause between two runs that a visitor may mean as one.
	doubleClick = 2 * time.Second
	// newsFor is how long a notice stays, though its files have been solved.
	newsFor = 8 * time.Second
)

// A feedback tells the visitor what a button or an upload did.
type feedback struct {
	Text  string
	Warns bool
}

// feedback is for the run that led here. Only its id travels in the link, so nobody can put words or numbers of their own on the page.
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

// newsOf says what a run did, until a later one or the workers make that old news. It takes the runs newest first.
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
		return "Received the upload. Tests: " + effect(last) + "." // another site has its receipt, or this one had before a restart
	}
	return ""
}

// stoppedReading tells of the run just before a cancel, if that is a reading which has not come to its end.
func stoppedReading(before []store.Run) string {
	switch {
	case len(before) == 0 || before[0].Sealed || before[0].Command != "enqueue" && before[0].Command != "run":
		return ""
	case strings.HasSuffix(before[0].StartedBy, " ("+viaPage.Via+")"):
		return "The upload is stopped, and adds no more files."
	}
	return "The command puzzleq " + before[0].Command + " is stopped, and adds no more files."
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
