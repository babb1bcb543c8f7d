package watch

import (
	"cmp"
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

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

	examined bool
}

// again returns the change that follows c, which may be nil.
func (c *change) again(now time.Time) *change {
	if c == nil {
		return &change{first: now, last: now}
	}
	return &change{first: c.first, last: now, longestPause: max(c.longestPause, now.Sub(c.last)), logged: c.logged}
}

// mayGoOn reports whether a file that looks unfinished is still worth waiting for.
func (c *change) mayGoOn(now time.Time) bool {
	return now.Sub(c.last) < min(max(unfinishedWait, pauseFactor*c.longestPause), maxWait)
}

// examine reads the files that have come to rest. One that turns out to have changed again is looked at anew.
func (w *Watcher) examine(ctx context.Context, now time.Time) {
	var paths []string
	contents := map[*file]*content{}
	for f := range w.changed {
		if !f.change.examined && now.Sub(f.change.last) >= w.options.Settle {
			paths, contents[f] = append(paths, f.path), nil
		}
	}
	if len(paths) == 0 {
		return
	}
	var current *file
	err := w.walk(ctx, guide{selectPaths(paths), nil, func(path, _ string) bool {
		current = w.files[path]
		_, wanted := contents[current]
		if wanted {
			contents[current] = &content{}
		}
		return wanted
	}}, func(read source.File) error {
		contents[current].add(current, new(w.options.Spec.Look(read, true)), read)
		return nil
	})
	for f, content := range contents {
		if err != nil || content == nil || stampOf(f.path) != f.stamp {
			w.events.add(f.path)
		} else {
			f.change.examined, f.content = true, *content
		}
	}
}

// settles reports whether a changed file can be taken for whole.
func (w *Watcher) settles(f *file, now time.Time) bool {
	c := f.change
	rest := now.Sub(c.last)
	switch {
	case !c.examined,
		f.content.unfinished && c.mayGoOn(now),
		rest < maxOpenWait && f.stamp.IsRegular && isOpenForWriting(f.path):
		if !c.logged && now.Sub(c.first) > maxWait {
			c.logged = true
			w.options.Logger.Warn("waiting for a file that is still being written", "path", f.path)
		}
		return false
	}
	return true
}

// holdShortAnswers unsettles the expected answers that have fewer cases than their inputs and may yet get more. It reports whether there are any.
func (w *Watcher) holdShortAnswers(tests []naming.Test, now time.Time) (found bool) {
	for _, t := range tests {
		if t.Expected == nil || t.Expected.Cases >= t.Input.Cases {
			continue
		}
		// A member of an archive was packed so.
		if f := w.files[t.Expected.File]; f != nil && f.change == nil && t.Expected.Path == f.label && f.settled.mayGoOn(now) {
			f.change, f.content.unfinished, w.changed[f], found = f.settled, true, true, true
		}
	}
	return found
}

// isDue lets files settle, and reports whether a pass should start.
func (w *Watcher) isDue(now time.Time) bool {
	stirring := false
	for f := range w.changed {
		if w.settles(f, now) {
			f.change, f.settled, w.settledAt = nil, f.change, cmp.Or(w.settledAt, now)
			delete(w.changed, f)
		} else {
			stirring = stirring || !f.change.examined
		}
	}
	switch {
	case !w.passed:
		// Files that were written just before the start still belong to the first pass.
		return len(w.changed) == 0 || now.Sub(w.began) >= max(unfinishedWait, w.options.Settle)+gatherWait
	case !w.settledAt.IsZero():
		return !stirring || now.Sub(w.settledAt) >= gatherWait
	}
	return !w.restOwed.IsZero() && w.isAtRest(now)
}
