package watch

import (
	"slices"
	"time"
)

// removals wait until all the sources are at rest, since a folder that is being deleted or replaced loses its files one by one.
type removals struct {
	// first and last are the times of the changes since they were last weighed.
	first, last time.Time
	spared      map[string]bool // the sources that the log has named
}

func (r *removals) putOff(now time.Time) {
	if r.last = now; r.first.IsZero() {
		r.first = now
	}
}

// dueRemovals returns the files that are gone, unless their whole source may only be away.
func (w *Watcher) dueRemovals(unsettled []*file, now time.Time) (due []*file) {
	r := &w.removals
	if len(w.gone) == 0 {
		*r = removals{}
	}
	if !w.inStep && len(w.gone) > 0 && r.first.IsZero() {
		r.first = now // those of a pass that failed are weighed again
	}
	rest := w.options.Settle
	if len(r.spared) > 0 {
		rest = max(rest, unfinishedWait) // a source that was away may be coming back file by file
	}
	uploading := slices.ContainsFunc(unsettled, func(f *file) bool { return f.latest().inputs || f.latest().unfinished })
	if r.first.IsZero() || (uploading || now.Sub(r.last) < rest) && now.Sub(r.first) < rest+maxWait {
		return nil
	}
	away, spared := w.awaySources(), map[string]bool{}
	for f := range w.gone {
		if path, isAway := away[f.source]; !isAway {
			due = append(due, f)
		} else if !spared[f.source] {
			spared[f.source] = true
			if !r.spared[f.source] {
				w.options.Logger.Warn("a source is gone or has no input; its files stay in the batch", "source", path)
			}
		}
	}
	*r = removals{spared: spared}
	return due
}

// awaySources maps labels to paths. As in any run, only Sync takes a source without an input for a disk that is not mounted.
func (w *Watcher) awaySources() map[string]string {
	hasInput := map[string]bool{}
	for _, f := range w.files {
		if f.stamp.exists() && f.latest().inputs {
			hasInput[f.source], hasInput[""] = true, true
		}
	}
	away := map[string]string{}
	for label, path := range w.sources {
		if !stampOf(path).exists() || w.options.Sync && !hasInput[label] {
			away[label] = path
		}
	}
	return away
}
