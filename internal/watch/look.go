package watch

import (
	"context"
	"path/filepath"
	"time"

	"github.com/puzzleq/puzzleq/internal/source"
)

// look brings the stamps of a selection up to date, and has its folders send events.
func (w *Watcher) look(ctx context.Context, s selection) {
	deep := w.events.forget(s)
	// A source that is replaced, or comes back, shows only in the folder above it.
	for _, path := range w.options.Spec.Paths {
		w.events.follow(filepath.Dir(path), false)
	}
	seen := map[string]bool{}
	err := w.walk(ctx, guide{s, w.events.follow, func(path, label string) bool {
		stamp := stampOf(path)
		seen[path] = stamp.exists()
		w.observe(path, label, stamp)
		return false
	}}, nil)
	if err != nil {
		return
	}
	check := func(path string) {
		if f := w.files[path]; f != nil && f.path != "" && !seen[path] && s.has(path) && !w.isOutOfSight(path) {
			w.observe(path, f.label, stamp{})
		}
	}
	for path := range s.paths {
		check(path)
	}
	if deep {
		for path := range w.files {
			check(path)
		}
	}
}

// isOutOfSight reports whether a path lies in a folder that cannot be listed.
func (w *Watcher) isOutOfSight(path string) bool {
	for above := range upFrom(filepath.Dir(path)) {
		if f := w.files[above]; f != nil && (f.stamp.isFolder || f.stamp == refused) && stampOf(above) == f.stamp {
			return true
		}
	}
	return false
}

func (w *Watcher) observe(path, label string, s stamp) {
	f := w.files[path]
	if f == nil && s.exists() {
		f = w.newFile(path, label)
		w.files[path] = f
	}
	if f == nil {
		return
	}
	f.rescan = w.rescan.number
	if f.stamp == s {
		return
	}
	now := w.now()
	f.stamp = s
	delete(w.changed, f)
	delete(w.gone, f)
	switch {
	case !s.exists() && !f.stored.exists():
		delete(w.files, path)
	case !s.exists():
		f.change, w.gone[f] = nil, true
	case s == f.stored:
		f.change = nil
	default:
		w.unsettle(f, now)
	}
	w.removals.putOff(now)
	// A split archive is read through its first part, and is unfinished until its last has settled.
	for _, name := range source.FirstParts(path) {
		if first := w.files[name]; first != nil && first != f && first.stamp.exists() {
			w.unsettle(first, now)
		}
	}
}

func (w *Watcher) unsettle(f *file, now time.Time) {
	f.change, w.changed[f] = f.change.again(now), true
}
