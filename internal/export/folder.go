package export

import (
	"fmt"
	"io"
	"os"

	"github.com/puzzleq/puzzleq/internal/mirror"
)

// A folderSink writes to a folder. A new folder is filled under a hidden name, and then renamed. An existing one may be
// a mount point or someone's working directory, so it is written in place, each file atomically.
type folderSink struct {
	to     Destination
	dir    *mirror.Dir
	staged string
}

func openFolder(to Destination) (_ sink, err error) {
	f, path := &folderSink{to: to}, to.path
	if !to.inPlace {
		f.staged, err = to.stage()
		path = f.staged
	}
	if err == nil {
		f.dir, err = mirror.Open(path)
	}
	if err != nil {
		return nil, fmt.Errorf("create %s: %w", to.path, err)
	}
	return f, nil
}

func (f *folderSink) paths() *mirror.Tree { return &f.dir.Tree }

func (f *folderSink) add(name string, write func(io.Writer) error) error {
	return f.dir.Write(name, write)
}

func (f *folderSink) finish() error {
	if err := f.dir.Close(); err != nil || f.staged == "" {
		return err
	}
	return f.to.moveIn(f.staged)
}

func (f *folderSink) abandon() {
	_ = f.dir.Close()
	if f.staged != "" {
		_ = os.RemoveAll(f.staged)
	}
}

// A rehearsal is a sink that writes nothing.
type rehearsal struct{ *folderSink }

func (rehearsal) add(string, func(io.Writer) error) error { return nil }

func (d Destination) rehearse() (sink, error) {
	dir, err := new(mirror.Dir), error(nil)
	if d.inPlace {
		dir, err = mirror.Look(d.path)
	}
	return rehearsal{&folderSink{to: d, dir: dir}}, err
}
