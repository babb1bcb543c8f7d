package watch

import (
	"context"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/source"
)

// DefaultSettle is the default of [Options.Settle].
const DefaultSettle = 600 * time.Millisecond

const (
	// A file that looks unfinished must stay as it is for unfinishedWait, or for some
	// times the longest pause of its writer so far, but no longer than maxWait.
	unfinishedWait = 5 * time.Second
	pauseFactor    = 3
	// maxWait also bounds how long one file waits for others, and when a wait is logged.
	maxWait = time.Minute
	// maxOpenWait is how long a program may keep a file open without writing to it.
	maxOpenWait = 10 * time.Minute
	// gatherWait is how long settled files wait for those that are about to, so that a burst is one pass.
	gatherWait = 400 * time.Millisecond
)

// A change is a file on its way to being settled.
type change struct {
	first, last  time.Time
	longestPause time.Duration
	logged       bool

	examined  bool
	content   content
	settledAt time.Time
}

// again returns the change that follows c, which may be nil.
func (c *change) again(now time.Time) *change {
	if c == nil {
		return &change{first: now, last: now}
	}
	return &change{first: c.first, last: now, longestPause: max(c.longestPause, now.Sub(c.last)), logged: c.logged}
}

func (f *file) isSettled() bool { return f.change != nil && !f.change.settledAt.IsZero() }

// backdate is for a file that was there before the watcher. One that has long been at rest needs no examining.
func (w *Watcher) backdate(f *file) {
	age := f.stamp.age(w.began)
	f.change.last, f.change.examined = w.began.Add(-age), age > max(unfinishedWait, w.options.Settle)
}

// examine reads the files that have come to rest, to learn whether they look whole, and who their kin are.
func (w *Watcher) examine(ctx context.Context, now time.Time) {
	resting := map[*file]bool{}
	for f := range w.changed {
		if !f.change.examined && now.Sub(f.change.last) >= w.options.Settle {
			resting[f] = true
		}
	}
	if len(resting) == 0 {
		return
	}
	r, _ := w.read(ctx, selectFiles(resting), resting, func(entry source.Entry) (Finding, error) { return w.options.Examine(entry), nil })
	for f, content := range r.contents {
		if content.failed && f.content.failed && f.stamp == f.stored {
			f.change = nil // the batch knows that already
			delete(w.changed, f)
		} else {
			f.change.examined, f.change.content = true, *content
		}
	}
}

// settles reports whether a changed file can be taken for whole.
func (w *Watcher) settles(f *file, now time.Time) bool {
	c := f.change
	rest := now.Sub(c.last)
	switch {
	case f.isSettled():
		return true
	case !c.examined,
		c.content.unfinished && rest < min(max(unfinishedWait, pauseFactor*c.longestPause), maxWait),
		rest < maxOpenWait && f.stamp.isRegular && isOpenForWriting(f.path):
		if !c.logged && now.Sub(c.first) > maxWait {
			c.logged = true
			w.options.Logger.Warn("waiting for a file that is still being written", "path", f.path)
		}
		return false
	}
	c.settledAt = now
	return true
}

// due returns the files that a pass should take up, and whether to start one.
func (w *Watcher) due(now time.Time) (due []*file, start bool) {
	var unsettled []*file
	for f := range w.changed {
		if w.settles(f, now) {
			due = append(due, f)
		} else {
			unsettled = append(unsettled, f)
		}
	}
	if !w.inStep {
		// Files that were written just before the start still belong to the first pass.
		if len(unsettled) > 0 && now.Sub(w.began) < max(unfinishedWait, w.options.Settle)+gatherWait {
			return nil, false
		}
		return append(withoutKinOf(unsettled, due, now), w.dueRemovals(unsettled, now)...), true
	}
	due = withoutKinOf(unsettled, due, now)
	stirring := slices.ContainsFunc(unsettled, func(f *file) bool { return !f.change.examined })
	if stirring && len(due) > 0 && !slices.ContainsFunc(due, func(f *file) bool { return now.Sub(f.change.settledAt) >= gatherWait }) {
		return nil, false
	}
	due = append(due, w.dueRemovals(unsettled, now)...)
	return due, len(due) > 0
}

// withoutKinOf holds back an input whose expected answer is on its way, and the like. That spares it a second version.
func withoutKinOf(unsettled, settled []*file, now time.Time) []*file {
	if len(settled) == 0 {
		return nil
	}
	awaited := kinSet{}
	for _, f := range unsettled {
		awaited.add(f)
	}
	return slices.DeleteFunc(settled, func(f *file) bool { return now.Sub(f.change.settledAt) < maxWait && awaited.meets(f) })
}
