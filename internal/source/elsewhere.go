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

// Elsewhere returns those of a batch's paths that the sources do not cover, and that are not known to be gone: the files that are
// on disk but were not named, and all that loose uploads or one piped puzzle lack. An expected answer counts only
// if it lies where this walk would have given it that path, so that no older copy of the tests hides its loss.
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

// coversAll reports a folder or an archive whose name the labels lack. It takes the place of any earlier one.
func (l *List) coversAll() bool {
	return l.Sources[""] && !slices.ContainsFunc(l.Entries, func(e *naming.Entry) bool { return e.Root && !e.Unreadable })
}

// basesToSearch returns what the labels of this walk are relative to, and then with that what those of earlier walks were.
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

// unmet returns the paths that are neither entries nor under a source.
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
			delete(unmet, path.Base(e.Path)) // it may have come before, without its folder
		}
	}
	return unmet
}

// findOnDisk adds to found the unmet paths that are under one of the bases, apart from those that the walk has read whole.
func (l *List) findOnDisk(paths iter.Seq[string], bases []string, found map[string]bool) {
	files, sources := l.spec.files(), l.spec.absolutePaths()
	var dirs []string
	inArchive := false // any path may be in an archive that was an only source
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
			opened[folder] = true // among them are the archives that the list names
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
