package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A Guide limits a walk on disk to some paths, for a caller such as a watch. The files that it lets through get the
// same entries as in a full walk.
type Guide interface {
	// Folder is called before a folder is listed; skipped says that everything in it is skipped. If narrow is true,
	// the walk looks only at the children returned.
	Folder(path string, skipped bool) (children []string, narrow bool)
	// File is called for every other path, and for a folder that cannot be listed. It returns whether to read the
	// path. All entries until the next call come from this path, and have the label or lie under it. The label is ""
	// for a source that the labels are relative to.
	File(path, label string) (wanted bool)
}

// wants asks the guide whether to read a file. A file that is left out still counts in the numbering of repeated
// names, and the files that belong with it are still searched for.
func (w *walker) wants(it item, onDisk string) bool {
	if w.guide == nil {
		return true
	}
	if it.named != "" {
		// The later parts of a split archive are read with the first. Tell the guide, though they have no entries.
		for _, part := range w.laterParts(onDisk) {
			w.guide.File(filepath.Clean(part), label.Of(path.Join(path.Dir(it.name), baseName(part)), 1))
		}
	}
	name := label.Of(it.name, 1)
	if it.lone {
		name = ""
	}
	if w.guide.File(filepath.Clean(onDisk), name) {
		return true
	}
	w.number(&it)
	if it.named != "" && !hasArchiveExt(it.name) {
		w.noteNamed(it)
	}
	return false
}

// children lists a folder. If the guide narrows the walk, it returns only the chosen children that exist.
func (w *walker) children(dir *folder) (children []child, err error) {
	if w.guide == nil {
		return w.files.list(dir.path)
	}
	names, narrow := w.guide.Folder(filepath.Clean(dir.path), dir.skip != "")
	if !narrow {
		return w.files.list(dir.path)
	}
	listable, err := os.Open(dir.path)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if info, err := os.Lstat(dir.path + "/" + name); err == nil {
			children = append(children, child{name, info.Mode().Type()})
		} else if !isMissing(err) {
			children = append(children, child{name, fs.ModeIrregular}) // walkFound looks again, and reports the failure
		}
	}
	return children, listable.Close()
}
