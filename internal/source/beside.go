package source

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// nearby remembers the files that the user named one by one, as with a shell's *.in. The walk uses it to find their
// expected answers and settings, which the user need not name.
type nearby struct {
	keys    map[string]bool
	folders []*folder
	known   map[string]bool // the label prefixes of the entries in folders
	// settings maps a label to a path on disk where an ICPC package around the sources may keep its settings.
	settings map[string]string
	climbed  map[string]bool // the folders from which notePackage has already searched upward
}

// near returns the nearby for the base of the current source, and creates it if needed.
func (w *walker) near() *nearby {
	if w.nearby[w.from] == nil {
		w.nearby[w.from] = &nearby{keys: map[string]bool{}, known: map[string]bool{}, settings: map[string]string{}, climbed: map[string]bool{}}
	}
	return w.nearby[w.from]
}

func (n *nearby) seek(keys []string) {
	for _, key := range keys {
		n.keys[key] = true
	}
}

// noteNamed schedules a search of a named file's folder and of the folders above it. As with a folder source, the
// search does not go above the folder that the labels are relative to.
func (w *walker) noteNamed(it item) {
	near, keys := w.near(), w.rules.Seeks(it.name, it.nth)
	near.seek(keys)
	onDisk, _ := path.Split(it.named)
	prefix, _ := path.Split(it.name)
	for len(keys) > 0 && addNew(near.known, prefix) {
		near.folders = append(near.folders, &folder{path: onDisk, prefix: prefix, context: w.contextOf(onDisk)})
		near.seek(w.rules.Seeks(prefix, 1))
		above, name := path.Split(strings.TrimSuffix(prefix, "/"))
		if name == "" || name == ".." {
			return
		}
		prefix, onDisk = above, path.Dir(absolute(w.workDir, onDisk))+"/"
	}
}

// walkBeside reads the files that belong with the named ones. It runs last, so that it lists each folder only once and
// does not read a named file again.
func (w *walker) walkBeside() {
	w.beside = true
	for _, w.from = range slices.Sorted(maps.Keys(w.nearby)) {
		for i := 0; i < len(w.near().folders) && w.halted() == nil; i++ {
			w.search(w.near().folders[i])
		}
		w.walkPackages()
	}
}

// search reads the files in dir that may belong with a named file, and queues the subfolders that may hold more. A
// folder that cannot be listed is not an error, since the user did not ask for it.
func (w *walker) search(dir *folder) {
	if dir.info, _ = w.files.stat(dir.path + "."); dir.info == nil || dir.isInsideItself() {
		return
	}
	if w.guide != nil {
		w.guide.Folder(path.Clean(dir.path), false) // the result is ignored: a search needs all the names
	}
	near := w.near()
	children, _ := w.files.list(dir.path + ".")
	exists := func(name string) bool {
		base, inside := strings.CutPrefix(name, dir.prefix)
		_, found := slices.BinarySearchFunc(children, base, func(c child, base string) int { return strings.Compare(c.name, base) })
		return inside && found
	}
	isSought := func(name string) bool {
		return slices.ContainsFunc(w.rules.Serves(dir.context, name, exists), func(key string) bool { return near.keys[key] })
	}
	for _, c := range children {
		name, onDisk := dir.prefix+label.Escape(c.name), dir.path+c.name
		switch {
		case w.halted() != nil:
			return
		case !w.isFolder(onDisk, c):
			if !w.names.has(name) && isSought(name) {
				w.walkFound(item{name: name, size: unknownSize, link: dir.link}, onDisk, c, dir)
			}
		case isSought(name+"/") && w.rules.Clutter(dir.context, c.name+"/") == "" && addNew(near.known, name+"/"):
			it := item{name: name, link: dir.link}
			found, _ := w.files.stat(onDisk)
			w.noteLink(&it, onDisk, found)
			near.folders = append(near.folders, &folder{path: onDisk + "/", prefix: name + "/", context: dir.context + c.name + "/", link: it.link, parent: dir})
		}
	}
}

func (w *walker) isFolder(onDisk string, c child) bool {
	if c.kind&fs.ModeSymlink == 0 {
		return c.kind.IsDir()
	}
	info, err := w.files.stat(onDisk)
	return err == nil && info.IsDir()
}
