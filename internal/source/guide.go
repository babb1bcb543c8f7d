package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A Guide steers a walk over the disk, for a caller that follows its changes. Whatever it
// lets through has the same entries as in a whole walk.
type Guide interface {
	// Folder is told of a folder before it is listed, and whether all in it is skipped.
	// If it narrows the walk, only the children that it names are looked at.
	Folder(path string, skipped bool) (children []string, narrow bool)
	// File is asked about everything else, and about a folder that cannot be listed. The entries up to
	// its next call come from that path, and have the label or one under it; for the only source that is "".
	File(path, label string) (wanted bool)
}

// wants asks the guide. A file that is left out still keeps its name, and brings along those beside it.
func (w *walker) wants(it item, onDisk string) bool {
	if w.guide == nil {
		return true
	}
	if it.named != "" {
		// They are read with it, so the guide should know them, though they have no entries.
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

// children is all of them, or those of the guide's choice that exist.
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
