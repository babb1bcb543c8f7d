package watch

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

// A selection is a set of paths on disk, with everything under them. The root folder is written "".
type selection struct {
	paths map[string]bool
	ways  map[string][]string // for each folder above a path, its children that lead to a selected path
}

func everything() selection { return selectPaths([]string{""}) }

func selectPaths(paths []string) selection {
	s := selection{paths: make(map[string]bool, len(paths)), ways: map[string][]string{}}
	led := map[string]bool{}
	for _, path := range paths {
		path = strings.TrimSuffix(path, "/")
		s.paths[path] = true
		for step := range upFrom(path) {
			if step == "" || led[step] {
				break
			}
			above, name := filepath.Split(step)
			above = strings.TrimSuffix(above, "/")
			led[step], s.ways[above] = true, append(s.ways[above], name)
		}
	}
	for _, children := range s.ways {
		slices.Sort(children)
	}
	return s
}

func (s selection) has(path string) bool { return naming.IsUnder(path, s.paths) }

// A guide is a [source.Guide] that limits a walk to a selection, and calls back for the folders and files in it.
type guide struct {
	selection
	folder func(path string, skipped bool) // may be nil
	file   func(path, label string) bool
}

func (g guide) Folder(path string, skipped bool) (children []string, narrow bool) {
	if !g.has(path) {
		return g.ways[strings.TrimSuffix(path, "/")], true
	}
	if g.folder != nil {
		g.folder(path, skipped)
	}
	return nil, false
}

func (g guide) File(path, label string) bool { return g.has(path) && g.file(path, label) }

// walk walks the sources with g. It returns only visit's error or ctx's. visit may be nil if g wants no file.
func (w *Watcher) walk(ctx context.Context, g guide, visit func(source.File) error) error {
	spec := w.options.Spec
	spec.Guide = g
	return source.Walk(ctx, spec, visit)
}
