package source

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// folder is a directory being walked.
type folder struct {
	path    string // on disk
	prefix  string // of the labels in it
	context string // the folders above its files, as passed to [naming.Rules.Clutter]
	skip    string // the reason, if everything in it is skipped
	link    string // see [File.Link]
	info    fs.FileInfo
	parent  *folder
}

// child is what is kept of a directory entry while its directory is walked.
type child struct {
	name string
	kind fs.FileMode
}

// walkSource walks a path that the user named.
func (w *walker) walkSource(it item, path string) {
	if w.reachedBefore(path) {
		return
	}
	it.file = w.fileAt(path)
	info, err := w.stat(path)
	if err == nil {
		w.known = w.openCache(it, path, info)
		defer func() { w.known = nil }()
	}
	if err == nil && info.IsDir() {
		dir := folder{path: path, context: w.contextOf(path), info: info}
		if !it.lone {
			dir.prefix = it.name + "/"
		}
		w.walkFolder(it, &dir)
		return
	}
	if isDescriptor(path) || err == nil && !info.Mode().IsRegular() {
		it.file = ""
	}
	switch {
	case !w.wants(it, path), w.skipped(it, ""):
	case err != nil:
		w.settle(it, err)
	case info.Mode().IsRegular():
		w.readFile(it, path)
	default:
		w.readNamedStream(it, path)
	}
}

func (w *walker) reachedBefore(path string) bool {
	return w.reached != nil && !addNew(w.reached, absolute(w.workDir, path))
}

// addNew adds key to set, and reports whether it was new.
func addNew(set map[string]bool, key string) bool {
	isNew := !set[key]
	set[key] = true
	return isNew
}

// fileAt returns the [File.OnDisk] for a path. It does not clean the path, since "link/.." need not be the folder that
// holds the link.
func (w *walker) fileAt(path string) string {
	if !w.onDisk {
		return ""
	}
	return path
}

// contextOf returns the last two elements of a folder's path, or all from the last data/secret or data/sample on. That
// is enough to tell where the folder is within an ICPC package, wherever the package itself lies.
func (w *walker) contextOf(path string) string {
	path = strings.TrimSuffix(absolute(w.workDir, path), "/") + "/"
	if at := max(strings.LastIndex(path, "/data/secret/"), strings.LastIndex(path, "/data/sample/")); at >= 0 {
		return path[at+1:]
	}
	names := strings.Split(path, "/")
	return strings.Join(names[max(len(names)-3, 0):], "/")
}

func (dir *folder) isInsideItself() bool {
	for above := dir.parent; above != nil; above = above.parent {
		if sameFile(above.info, dir.info) {
			return true
		}
	}
	return false
}

func (w *walker) walkFolder(it item, dir *folder) {
	if dir.isInsideItself() {
		if w.wants(it, dir.path) {
			w.settle(it, errLinkLoop)
		}
		return
	}
	children, err := w.children(dir)
	if err != nil && w.wants(it, dir.path) && !w.skipped(it, dir.skip) {
		w.settle(it, err)
	}
	for len(children) > 0 && w.halted() == nil {
		run := children[:runLength(children)]
		children = children[len(run):]
		// With a guide there is no reading ahead, since the guide must be asked about a file just before it is read.
		if len(run) > filesPerReader && w.onDisk && w.guide == nil {
			w.walkAhead(dir, run)
			continue
		}
		for _, c := range run {
			if w.halted() != nil {
				return
			}
			found, path := dir.locate(c)
			w.walkFound(found, path, c, dir)
		}
	}
}

// locate returns the item for the child c, and its path on disk.
func (dir *folder) locate(c child) (item, string) {
	return item{name: dir.prefix + label.Escape(c.name), size: unknownSize, link: dir.link}, strings.TrimSuffix(dir.path, "/") + "/" + c.name
}

// walkFound walks a path that was found in dir or in a list. Unlike a source, it is skipped if its name marks it as
// clutter.
func (w *walker) walkFound(it item, path string, c child, dir *folder) {
	if w.reachedBefore(path) {
		return
	}
	it.file = w.fileAt(path)
	reason := cmp.Or(dir.skip, w.rules.Clutter(dir.context, c.name))
	if c.kind.IsRegular() {
		if w.wants(it, path) && !w.skipped(it, reason) {
			w.readFile(it, path)
		}
		return
	}
	info, err := w.stat(path)
	if err == nil && info.IsDir() {
		skip := cmp.Or(dir.skip, w.rules.Clutter(dir.context, c.name+"/"))
		// A skipped folder is still listed, so that its files are reported as skipped. A link to a skipped folder is
		// not followed, since it could lead anywhere.
		if c.kind&fs.ModeSymlink == 0 || skip == "" && !w.rules.Excluded(it.name) {
			w.noteLink(&it, path, info)
			w.walkFolder(it, &folder{path: path, prefix: prefixOf(it.name), context: dir.context + c.name + "/", skip: skip, link: it.link, info: info, parent: dir})
		} else if w.wants(it, path) {
			w.skipped(it, skip)
		}
		return
	}
	if err == nil && !info.Mode().IsRegular() {
		reason = cmp.Or(reason, SkipSpecial)
	}
	switch {
	case !w.wants(it, path), w.skipped(it, reason):
	case err != nil:
		w.settle(it, err)
	default:
		w.readFile(it, path)
	}
}

func prefixOf(folderName string) string {
	if folderName == "." {
		return ""
	}
	return strings.TrimSuffix(folderName, "/") + "/"
}

func (w *walker) readFile(it item, path string) {
	if w.recall(it, path, w.find(it, path)) {
		return
	}
	file, err := w.files.open(path)
	if err != nil {
		w.settle(it, err)
		return
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		w.settle(it, err)
	case !info.Mode().IsRegular():
		w.skipped(it, SkipSpecial) // Something else has replaced the file, and reading it could block.
	default:
		var opened stamp.Stamp
		if onDisk, ok := file.(*os.File); ok && w.known != nil {
			opened = stamp.OfOpen(int(onDisk.Fd()))
		}
		it.size = info.Size()
		w.noteLink(&it, path, info)
		w.readOpened(it, content{Reader: file, stored: io.NewSectionReader(file, 0, it.size), path: path}, opened)
	}
}
