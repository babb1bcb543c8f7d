package watch

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// look updates the stamps of the files in a selection, and subscribes to the events of its folders.
func (w *Watcher) look(ctx context.Context, s selection) {
	deep := w.events.forget(s)
	// When a source is replaced or comes back, only its parent folder gets an event.
	for _, path := range w.options.Spec.Paths {
		w.events.follow(filepath.Dir(path), false)
	}
	seen := map[string]bool{}
	err := w.walk(ctx, guide{s, w.events.follow, func(path, label string) bool {
		now := stampOf(path)
		seen[path] = now.Exists()
		w.observe(path, label, now)
		return false
	}}, nil)
	if err != nil {
		return
	}
	check := func(path string) {
		if f := w.files[path]; f != nil && !seen[path] && s.has(path) {
			w.observe(path, f.label, stamp.Stamp{})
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

func (w *Watcher) observe(path, label string, s stamp.Stamp) {
	f := w.files[path]
	if f == nil && s.Exists() {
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
	if f.stamp, w.lastChange = s, now; s.Exists() {
		w.unsettle(f, now)
	} else {
		delete(w.files, path)
		delete(w.changed, f)
		w.restOwed = cmp.Or(w.restOwed, now)
	}
	// A split archive is read through its first part, so a change to any part unsettles the first.
	for _, name := range source.FirstParts(path) {
		if first := w.files[name]; first != nil && first != f {
			w.unsettle(first, now)
		}
	}
}

func (w *Watcher) unsettle(f *file, now time.Time) {
	f.change, w.changed[f] = f.change.again(now), true
}
