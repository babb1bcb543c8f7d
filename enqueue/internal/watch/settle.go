package watch

import (
	"cmp"
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

const (
	// A file that looks unfinished settles once it has been unchanged for unfinishedWait, or for pauseFactor times its
	// writer's longest pause so far if that is longer. The wait is at most maxWait.
	unfinishedWait = 5 * time.Second
	pauseFactor    = 3
	// maxWait also limits how long a deletion waits for other files to settle. A longer wait for a file is logged.
	maxWait = time.Minute
	// maxOpenWait is how long a program may keep a file open without writing to it.
	maxOpenWait = 10 * time.Minute
	// gatherWait is how long settled files wait for others that are about to settle, so that a burst makes one pass.
	gatherWait = 400 * time.Millisecond
)

// A change tracks a file from when it changes until it settles.
type change struct {
	first, last  time.Time
	longestPause time.Duration
	logged       bool

	examined bool
}

// again returns the state after a further change to the file. c is nil for the first change.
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

// examine reads the files that have been unchanged for Options.Settle. If a file turns out to have changed again, it
// queues an event for it instead.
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

// settles reports whether a changed file can be treated as completely written.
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

// holdShortAnswers unsettles each expected answer that has fewer cases than its input and may still be growing. It
// reports whether there are any.
func (w *Watcher) holdShortAnswers(tests []naming.Test, now time.Time) (found bool) {
	for _, t := range tests {
		if t.Expected == nil || t.Expected.Cases >= t.Input.Cases {
			continue
		}
		// The path differs from the label for a member of an archive, which cannot grow.
		if f := w.files[t.Expected.File]; f != nil && f.change == nil && t.Expected.Path == f.label && f.settled.mayGoOn(now) {
			f.change, f.content.unfinished, w.changed[f], found = f.settled, true, true, true
		}
	}
	return found
}

// isDue marks the files that have settled, and reports whether a pass should start.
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
