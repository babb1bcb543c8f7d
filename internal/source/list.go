package source

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// walkList walks each path of a list as it arrives.
func (w *walker) walkList(list io.Reader, null bool) {
	lines := bufio.NewScanner(newInterruptible(w.ctx, list))
	separator := byte('\n')
	if null {
		separator = 0
	}
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !null && bytes.IndexByte(data, 0) >= 0 {
			return 0, nil, errListHasNUL
		}
		if end := bytes.IndexByte(data, separator); end >= 0 {
			return end + 1, data[:end], nil
		}
		// After a failed read, what is left may be only part of a path.
		if atEOF && len(data) > 0 && lines.Err() == nil {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for first := true; w.halted() == nil && lines.Scan(); first = false {
		line := lines.Text()
		if first {
			line = strings.TrimPrefix(line, "\ufeff")
		}
		if !null {
			line = strings.TrimSuffix(line, "\r")
		}
		if strings.TrimSpace(line) != "" {
			w.walkListed(line)
		}
	}
	w.settle(item{name: listName, direct: true, lone: true}, lines.Err())
}

func (w *walker) walkListed(listed string) {
	name := path.Clean(listed)
	if w.base.root != nil {
		relative, inside := w.base.underRoot(absolute(w.workDir, listed))
		if !inside {
			w.settle(item{name: label.Escape(name), file: w.fileAt(listed)}, ErrOutsideRoot)
			return
		}
		name = relative
	}
	dir, base := path.Split(name)
	kind := fs.ModeIrregular // walkFound looks again, and reports the failure
	if info, err := w.files.lstat(listed); err == nil {
		kind = info.Mode().Type()
	}
	if kind.IsDir() {
		w.unresolved = append(w.unresolved, listed)
	}
	if path.IsAbs(dir) {
		// An absolute path may pass through a folder such as ~/.cache, which must not make the file count as hidden.
		isHidden := func(folder string) bool { return strings.HasPrefix(folder, ".") }
		dir = strings.Join(slices.DeleteFunc(strings.Split(dir, "/"), isHidden), "/")
	}
	it := item{name: label.Escape(name), size: unknownSize, named: listed}
	w.notePackage(it)
	w.walkFound(it, listed, child{base, kind}, &folder{context: dir, skip: w.rules.Clutter("", dir)})
}
