package watch

import (
	"context"
	"iter"
	"math/bits"
	"time"
)

const (
	// A rescan checks rescanStep paths in each rescanPause, which takes about half a percent of a core.
	rescanStep, rescanPause = 500, time.Second
	// rescanRest is the pause between two rescans.
	rescanRest = 5 * time.Second
)

// A rescan walks all the sources, a little at a time, for the changes that send no event:
// those on a network file system, behind a link, or in a folder beyond the system's limit.
type rescan struct {
	number int
	next   time.Time // when the next step is due
	pull   func() (sighting, bool)
	stop   func()
}

type sighting struct {
	path     string
	isFolder bool
}

func (r *rescan) end() {
	if r.stop != nil {
		r.stop()
	}
	r.pull, r.stop = nil, nil
}

// stepRescan checks the next few paths, if a step is due. It only queues an event for each difference, since the
// rescan's listing of a folder may be minutes old.
func (w *Watcher) stepRescan(now time.Time) {
	r := &w.rescan
	if now.Before(r.next) {
		return
	}
	r.next = now.Add(rescanPause)
	if r.pull == nil {
		r.number++
		r.pull, r.stop = iter.Pull(w.sightings)
	}
	for range rescanStep {
		seen, more := r.pull()
		if !more {
			w.endRescan(now)
			return
		}
		if w.differs(seen) {
			w.events.add(seen.path)
		}
	}
}

func (w *Watcher) differs(seen sighting) bool {
	now, f := stampOf(seen.path), w.files[seen.path]
	if seen.isFolder {
		return now.ID != w.events.folders[seen.path]
	}
	if f == nil {
		return now.Exists()
	}
	f.rescan = w.rescan.number
	return now != f.stamp
}

func (w *Watcher) endRescan(now time.Time) {
	w.rescan.end()
	w.rescan.next = now.Add(rescanRest)
	for path, f := range w.files {
		if f.rescan != w.rescan.number {
			w.events.add(path)
		} else if f.content.failed && f.change == nil {
			// Retry a failed read with backoff: after 1, 2, 4 and so on rescans.
			if f.failures++; bits.OnesCount(uint(f.failures)) == 1 {
				w.unsettle(f, now)
			}
		}
	}
}

func (w *Watcher) sightings(yield func(sighting) bool) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	see := func(s sighting) {
		if ctx.Err() == nil && !yield(s) {
			stop()
		}
	}
	_ = w.walk(ctx, guide{ // it fails only when it is stopped
		everything(),
		func(path string, _ bool) { see(sighting{path, true}) },
		func(path, _ string) bool { see(sighting{path, false}); return false },
	}, nil)
}
