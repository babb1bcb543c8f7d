package source

import (
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// loose remembers the files that were named one by one, as by a shell's *.in,
// so that the files that belong with them are found without being named.
type loose struct {
	keys    nameCounts
	folders []folder
	known   nameCounts // the prefixes of folders
}

func (l *loose) addFolder(onDisk, prefix string) {
	if l.known.add(prefix) == 1 {
		l.folders = append(l.folders, folder{path: onDisk, prefix: prefix})
	}
}

func (w *walker) noteNamed(it item) {
	if key, ok := w.rules.Seeks(it.name, it.nth); ok {
		w.loose.keys.add(key)
		onDisk, _ := path.Split(it.named)
		prefix, _ := path.Split(it.name)
		w.loose.addFolder(onDisk, prefix)
	}
}

// addSiblingFolders adds the likes of out/ beside each in/. Like a directory
// source, it does not look above the folder that the labels are relative to.
func (w *walker) addSiblingFolders() {
	listed := nameCounts{}
	for _, dir := range w.loose.folders {
		above, name := path.Split(strings.TrimRight(dir.path, "/"))
		prefix, labelled := path.Split(strings.TrimSuffix(dir.prefix, "/"))
		if label.Escape(name) != labelled || !w.rules.FolderSeeks(name) || listed.add(prefix) > 1 {
			continue
		}
		children, _ := listFolder(above + ".")
		for _, c := range children {
			if !c.kind.IsRegular() && w.rules.FolderServes(c.name) {
				w.loose.addFolder(above+c.name+"/", prefix+label.Escape(c.name)+"/")
			}
		}
	}
}

// walkBeside comes last, to list each folder once and to leave alone what was
// named. A folder that cannot be listed is no error, as nobody asked for it.
func (w *walker) walkBeside() {
	w.beside = true
	w.addSiblingFolders()
	for _, dir := range w.loose.folders {
		children, _ := listFolder(dir.path + ".")
		for _, c := range children {
			if w.halted() != nil {
				return
			}
			it := item{name: dir.prefix + label.Escape(c.name), size: unknownSize}
			if w.names.has(it.name) || !slices.ContainsFunc(w.rules.Serves(it.name), w.loose.keys.has) {
				continue
			}
			if info, err := stat(dir.path + c.name); err != nil || !info.IsDir() {
				w.walkFound(it, dir.path+c.name, c, &dir)
			}
		}
	}
}
