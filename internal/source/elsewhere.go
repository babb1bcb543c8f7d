package source

import (
	"iter"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
)

// Elsewhere returns those of a batch's paths that the sources do not cover, and that are not known to be gone:
// the files that are on disk but were not named, and all that an upload of loose files lacks.
func (l *List) Elsewhere(paths iter.Seq[string]) map[string]bool {
	_, isUpload := l.spec.upload()
	if l.Sources[""] && l.spec.hasStream() {
		return nil
	}
	unmet, named := map[string]bool{}, maps.Clone(l.Sources)
	delete(named, "")
	finder := newFinder(l.spec)
	if !isUpload && len(finder.dirs) == 0 && !finder.inArchive {
		return nil
	}
	for path := range paths {
		if !naming.IsUnder(path, named) {
			unmet[path] = true
		}
	}
	opened := map[string]bool{} // has the archives that a list names
	for i := 0; i < len(l.Entries) && len(unmet) > 0; i++ {
		e := l.Entries[i]
		if delete(unmet, e.Path); isUpload && e.Role == naming.AsExpected {
			delete(unmet, path.Base(e.Path)) // it may have come before, without its folder
		}
		if l.spec.List != nil {
			for folder := range naming.FoldersAbove(e.Path) {
				opened[folder] = true
			}
		}
	}
	if !isUpload {
		maps.DeleteFunc(unmet, func(path string, _ bool) bool { return !finder.finds(path, opened) })
	}
	return unmet
}

// A finder looks for labels on disk, in the places that a walk has not read whole.
type finder struct {
	files fileSystem
	dirs  []string
	// inArchive says that any label may be in an archive that was the only source of an earlier walk.
	inArchive bool
}

func newFinder(spec Spec) finder {
	f, sources := finder{files: spec.files()}, spec.absolutePaths()
	if spec.List != nil && spec.Root == "" {
		f.dirs = []string{f.files.workDir()}
	}
	for _, dir := range newBase(spec).dirs {
		info, err := f.files.stat(dir)
		_, read := slices.BinarySearch(sources, dir)
		switch {
		case err != nil:
		case !info.IsDir() && !isArchiveName(dir):
			f.dirs = append(f.dirs, filepath.Dir(dir))
		case read:
		case info.IsDir():
			f.dirs = append(f.dirs, dir)
		default:
			f.inArchive = true
		}
	}
	return f
}

func isArchiveName(name string) bool {
	return label.IsArchiveExt(path.Ext(label.Fold(label.TrimCompression(name)))) || FirstParts(name) != nil
}

// finds reports whether a label is a file on disk, or may be in an archive there that was not opened.
func (f finder) finds(name string, opened map[string]bool) bool {
	name, _ = label.Unnumbered(name)
	for _, dir := range f.dirs {
		for holder := name; holder != "." && holder != "/" && !opened[holder]; holder = path.Dir(holder) {
			info, err := f.files.stat(absolute(dir, label.Unescape(holder, nil)))
			if err == nil && info.IsDir() {
				break
			}
			if !isMissing(err) {
				return true
			}
		}
	}
	return f.inArchive
}
