package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// Anyone who can write to a source can put a link there to any file that this process may read. Such links are
// followed, since tests are often kept elsewhere, but their entries are marked: see [File.Link].

// isInSources reports whether a path, with its links already resolved, lies in a source. A hidden file, such as .env
// or .git/config, does not count as part of its source.
func (w *walker) isInSources(resolved string) bool {
	// Resolve the sources only on demand, since a shell may have named thousands, and most hold no link.
	for _, source := range w.unresolved {
		if root, err := w.files.real(source); err == nil {
			w.roots[root] = true
		}
	}
	for w.unresolved = nil; !w.roots[resolved]; resolved = filepath.Dir(resolved) {
		if resolved == "/" || strings.HasPrefix(filepath.Base(resolved), ".") {
			return false
		}
	}
	return true
}

// noteLink marks the item if path is a link out of the sources. found is the file or folder that path led to.
func (w *walker) noteLink(it *item, path string, found fs.FileInfo) {
	if it.link == "" && !it.direct && w.leadsOut(path, found) {
		it.link = it.name
	}
}

func (w *walker) leadsOut(path string, found fs.FileInfo) bool {
	info, err := w.files.lstat(path)
	if err == nil && info.Mode().Type() == fs.ModeSymlink {
		if path, err = w.files.real(path); err != nil || !w.isInSources(path) {
			return true
		}
		info, err = w.files.lstat(path)
	}
	// If the path holds a different file than the one found, it may briefly have been a link.
	return err != nil || w.onDisk && !os.SameFile(info, found)
}

// checkPart refuses a later part of a split archive that is a link out of the sources. The first part could declare
// that outside file to be the content of any member.
func (w *walker) checkPart(first item, path string) error {
	if first.link != "" || first.direct {
		return nil
	}
	if info, err := w.files.stat(path); err != nil || !w.leadsOut(path, info) {
		return nil
	}
	return problem.New(fmt.Sprintf("is part of a split archive, and %s is a link out of the sources; replace the link with a copy of that part", baseName(path)))
}
