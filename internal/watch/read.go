package watch

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/source"
)

// A reading is what a walk has made of some files.
type reading struct {
	contents map[*file]*content // of those that were read as their stamps say
	strange  map[string]bool    // the labels of the paths that no look has seen yet
}

func selectFiles(files map[*file]bool) selection {
	paths := make([]string, 0, len(files))
	for f := range files {
		if f.path != "" {
			paths = append(paths, f.path)
		}
	}
	return selectPaths(paths)
}

// read visits the entries of the wanted files. One that turns out to have changed again is dropped, and looked at anew.
func (w *Watcher) read(ctx context.Context, s selection, wanted map[*file]bool, visit func(source.Entry) (Finding, error)) (reading, error) {
	r := reading{contents: make(map[*file]*content, len(wanted)), strange: map[string]bool{}}
	var current *file
	var checked bool
	err := w.walk(ctx, guide{s, nil, func(path, label string) bool {
		current, checked = w.files[path], false
		if current == nil || !current.stamp.exists() {
			r.strange[label] = true
			w.events.add(path)
			return false
		}
		if wanted[current] {
			r.contents[current] = &content{}
		}
		return wanted[current]
	}}, func(entry source.Entry) error {
		// A plain file has been read whole by its first entry, and an archive that changes later breaks off.
		if (!checked || entry.Err != nil) && stampOf(current.path) != current.stamp {
			delete(r.contents, current)
		}
		content := r.contents[current]
		checked = true
		if content == nil {
			return nil
		}
		found, err := visit(entry)
		content.add(current, entry, found, w.options.Rules)
		return err
	})
	for f := range wanted {
		if r.contents[f] == nil {
			w.events.add(f.path)
		}
	}
	return r, err
}
