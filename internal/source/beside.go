package source

import (
	"path"
	"slices"
	"strings"
)

// loose remembers the files that were named one by one, as by a shell's *.in,
// so that answers that lie beside them are found without being named.
type loose struct {
	keys    *nameSet
	folders []folder
	known   *nameSet // the prefixes of folders
}

func (l *loose) addFolder(onDisk, prefix string) {
	if l.known.add(prefix) == 1 {
		l.folders = append(l.folders, folder{path: onDisk, prefix: prefix})
	}
}

func (l *loose) addFile(it item, key string) {
	l.keys.add(key)
	onDisk, _ := path.Split(it.named)
	prefix, _ := path.Split(it.name)
	l.addFolder(onDisk, prefix)
}

func (l *loose) answeredBy(name string) bool {
	var e Entry
	describeName(&e, name, 1)
	return slices.ContainsFunc(e.AnswerTo, func(t Target) bool { return l.keys.has(t.Key) })
}

// addOutFolders adds the likes of out/ beside each in/. Like a directory
// source, it does not look above the folder that the labels are relative to.
func (l *loose) addOutFolders() {
	listed := newNameSet()
	for _, dir := range l.folders {
		above, name := path.Split(strings.TrimRight(dir.path, "/"))
		prefix, labelled := path.Split(strings.TrimSuffix(dir.prefix, "/"))
		if Escape(name) != labelled || len(findWord(name, "in")) == 0 || listed.add(prefix) > 1 {
			continue
		}
		children, _ := listFolder(above + ".")
		for _, c := range children {
			if !c.kind.IsRegular() && len(swaps(c.name)) > 0 {
				l.addFolder(above+c.name+"/", prefix+Escape(c.name)+"/")
			}
		}
	}
}

// walkAnswersBeside comes last, to list each folder once and to leave alone
// what was named. A folder that cannot be listed leaves its inputs unchecked.
func (w *walker) walkAnswersBeside() {
	w.answersOnly = true
	w.loose.addOutFolders()
	for _, dir := range w.loose.folders {
		children, _ := listFolder(dir.path + ".")
		for _, c := range children {
			if w.halted() != nil {
				return
			}
			it := item{name: dir.prefix + Escape(c.name), size: unknownSize}
			if w.names.has(it.name) || !w.loose.answeredBy(it.name) {
				continue
			}
			if info, err := stat(dir.path + c.name); err != nil || !info.IsDir() {
				w.walkFound(it, dir.path+c.name, c, &dir)
			}
		}
	}
}
