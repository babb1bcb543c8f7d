package source

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An ICPC package keeps its tests in the folder data, and its settings above the tests. Settings files that lie above
// the sources get labels that begin with "../".

const (
	dataFolder      = "data"
	validatorFolder = "output_validator/"
)

// notePackage looks for an ICPC package around a named path, and records where its settings files may be.
func (w *walker) notePackage(it item) {
	at, name := absolute(w.workDir, it.named), it.name
	if it.lone {
		if info, err := w.files.stat(at); err == nil && info.IsDir() {
			resolved, _ := w.files.real(at) // the source may be a link into a package
			at, name = cmp.Or(resolved, at), "."
		}
	}
	if !strings.Contains(at+"/", "/"+dataFolder+"/") || filepath.Base(at) != dataFolder && !addNew(w.near().climbed, filepath.Dir(at)) {
		return
	}
	found := map[string]string{}
	note := func(bases ...string) {
		for _, base := range bases {
			found[prefixOf(name)+base] = at + "/" + base
		}
	}
	for at != "/" {
		inData := filepath.Base(at) == dataFolder
		if at, name = filepath.Dir(at), path.Join(name, ".."); inData && w.isFile(at+"/problem.yaml") {
			note("problem.yaml", validatorFolder)
			maps.Copy(w.near().settings, found)
			return
		}
		note("testdata.yaml", "test_group.yaml")
	}
}

// walkPackages reads the settings files that notePackage recorded, unless the walk has already read them.
func (w *walker) walkPackages() {
	settings := w.near().settings
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		it, onDisk := item{name: name, size: unknownSize}, settings[name]
		info, err := w.files.stat(onDisk)
		switch {
		case err != nil, w.names.has(name), w.halted() != nil:
		case !info.IsDir():
			w.walkFound(it, onDisk, child{path.Base(name), fs.ModeIrregular}, &folder{})
		case strings.HasSuffix(name, validatorFolder) && w.wants(it, onDisk):
			it.file = w.fileAt(onDisk)
			w.emit(it, File{Data: []byte{}}) // only the folder's existence matters
		}
	}
}
