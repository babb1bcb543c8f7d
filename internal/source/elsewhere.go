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

// Elsewhere returns the paths of a batch that the sources do not cover and that may still exist, so they do not count
// as missing. These are the files that are on disk but were not named. For an upload of loose files, or one piped
// puzzle, they are all the inputs that were not sent.
//
// An expected answer counts only if it lies where this walk would have given it the same path. Otherwise an older copy
// of the tests could hide that the answer is gone.
func (l *List) Elsewhere(files, answers iter.Seq[string]) map[string]bool {
	_, isUpload := l.spec.upload()
	coversAll := l.coversAll()
	if isUpload || l.Sources[""] && l.spec.hasStream() {
		if coversAll {
			return nil
		}
		return l.unmet(files)
	}
	found := map[string]bool{}
	own, all := l.spec.basesToSearch(coversAll)
	l.findOnDisk(files, all, found)
	l.findOnDisk(answers, own, found)
	return found
}

// coversAll reports whether a source is a folder or an archive whose name is not part of the labels. Such a source
// stands for the whole batch, and replaces any earlier one.
func (l *List) coversAll() bool {
	return l.Sources[""] && !slices.ContainsFunc(l.Entries, func(e *naming.Entry) bool { return e.Root && !e.Unreadable })
}

// basesToSearch returns the bases of this walk as own. The result all adds those of earlier runs.
func (s Spec) basesToSearch(coversAll bool) (own, all []string) {
	b := newBase(s)
	if s.Root != "" {
		return b.dirs, b.dirs
	}
	for _, path := range s.absolutePaths() {
		own = append(own, b.dirOf(path))
	}
	if s.List != nil {
		own = append(own, b.files.workDir())
	}
	all = slices.Concat(own, b.dirs)
	for i := 0; i < len(s.Bases) && !coversAll && s.FS == nil; i++ {
		if dir := label.Unescape(s.Bases[i], nil); filepath.IsAbs(dir) {
			all = append(all, dir)
		}
	}
	distinct := func(dirs []string) []string { return slices.Compact(slices.Sorted(slices.Values(dirs))) }
	return distinct(own), distinct(all)
}

// unmet returns the paths that this walk has not seen, and that are not under any source's label.
func (l *List) unmet(paths iter.Seq[string]) map[string]bool {
	unmet, named := map[string]bool{}, maps.Clone(l.Sources)
	delete(named, "")
	for path := range paths {
		if !naming.IsUnder(path, named) {
			unmet[path] = true
		}
	}
	_, isUpload := l.spec.upload()
	for i := 0; i < len(l.Entries) && len(unmet) > 0; i++ {
		e := l.Entries[i]
		if delete(unmet, e.Path); isUpload && e.Role == naming.AsExpected {
			delete(unmet, path.Base(e.Path)) // an earlier upload may have sent it without its folder
		}
	}
	return unmet
}

// findOnDisk adds to found each unmet path that still exists under one of the bases. It ignores a base that this walk
// has read whole.
func (l *List) findOnDisk(paths iter.Seq[string], bases []string, found map[string]bool) {
	files, sources := l.spec.files(), l.spec.absolutePaths()
	var dirs []string
	inArchive := false // a base is an archive that was not read, so any path may be in it
	for _, dir := range bases {
		info, err := files.stat(dir)
		_, read := slices.BinarySearch(sources, dir)
		switch {
		case err != nil:
		case !info.IsDir() && !isArchiveName(dir):
			dirs = append(dirs, filepath.Dir(dir))
		case read:
		case info.IsDir():
			dirs = append(dirs, dir)
		default:
			inArchive = true
		}
	}
	if len(dirs) == 0 && !inArchive {
		return
	}
	unmet, opened := l.unmet(paths), map[string]bool{}
	for i := 0; i < len(l.Entries) && len(unmet) > 0 && l.spec.List != nil; i++ {
		for folder := range naming.FoldersAbove(l.Entries[i].Path) {
			opened[folder] = true // this includes the archives that the list names
		}
	}
	for name := range unmet {
		if inArchive || slices.ContainsFunc(dirs, func(dir string) bool { return liesIn(files, dir, name, opened) }) {
			found[name] = true
		}
	}
}

func isArchiveName(name string) bool { return hasArchiveExt(name) || FirstParts(name) != nil }

func hasArchiveExt(name string) bool {
	return label.IsArchiveExt(path.Ext(label.Fold(label.TrimCompression(name))))
}

// liesIn reports whether a label is a file under dir, or may be in an archive there that was not opened.
func liesIn(files fileSystem, dir, name string, opened map[string]bool) bool {
	for holder, _ := label.Unnumbered(name); holder != "." && holder != "/" && !opened[holder]; holder = path.Dir(holder) {
		if info, err := files.stat(absolute(dir, label.Unescape(holder, nil))); !isMissing(err) {
			return err != nil || !info.IsDir()
		}
	}
	return false
}
