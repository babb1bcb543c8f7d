// Package mirror writes one answer file for each label into a directory,
// never outside it and never twice to the same file.
package mirror

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"path"
)

// Dir is a directory of answer files. It is not safe for concurrent use.
type Dir struct {
	root   *os.Root
	buffer *bufio.Writer
	// tempName is hidden and does not end in .ans, so no answer can have it.
	tempName string

	// written holds a fingerprint of the folded path of each file of this run.
	written map[uint64]struct{}
	seed    maphash.Seed
	// nextNumber spares labels that collide from trying every earlier number.
	nextNumber map[uint64]int

	// current is the latest folder, kept open since labels come in order.
	current *folder
}

type folder struct {
	wanted string // the label's folders
	path   string // where they are under the root
	root   *os.Root
}

// Open creates dir if need be.
func Open(dir string) (*Dir, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("create output directory: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("open output directory: %w", err)
	}
	return &Dir{
		root:       root,
		buffer:     bufio.NewWriterSize(nil, 64<<10),
		tempName:   ".puzzleq-" + rand.Text() + ".tmp",
		written:    map[uint64]struct{}{},
		seed:       maphash.MakeSeed(),
		nextNumber: map[uint64]int{},
	}, nil
}

// Write stores what write produces as the answer file of label, and returns
// its path within the directory: a/1.in gives a/1.ans.
//
// A name that this run has used, in any letter case, or that something of the
// wrong kind holds, gets a number: 1~2.ans. A file or symlink from before is
// replaced in one step, and stays as it was if write fails.
func (d *Dir) Write(label string, write func(io.Writer) error) (relativePath string, err error) {
	folders, stem := split(label)
	if err := d.enter(folders); err != nil {
		return "", fmt.Errorf("create folder for %s: %w", label, err)
	}
	name, number, err := d.freeName(stem)
	if err == nil {
		err = d.replace(name, write)
	}
	if err != nil {
		return "", fmt.Errorf("write answer for %s: %w", label, err)
	}
	d.written[d.fingerprint(name)] = struct{}{}
	if number > 1 {
		d.nextNumber[d.fingerprint(stem)] = number + 1
	}
	return path.Join(d.current.path, name), nil
}

// Close releases the directory. Every file is complete before that.
func (d *Dir) Close() error {
	return errors.Join(d.leave(), d.root.Close())
}

func (d *Dir) fingerprint(name string) uint64 {
	return maphash.String(d.seed, fold(path.Join(d.current.path, name)))
}

func (d *Dir) freeName(stem string) (name string, number int, err error) {
	for number = max(d.nextNumber[d.fingerprint(stem)], 1); ; number++ {
		name = numbered(stem, number) + extension
		if _, used := d.written[d.fingerprint(name)]; used {
			continue
		}
		info, err := d.current.root.Lstat(name)
		if errors.Is(err, fs.ErrNotExist) {
			return name, number, nil
		}
		if err != nil || !info.IsDir() {
			return name, number, err
		}
	}
}

func (d *Dir) replace(name string, write func(io.Writer) error) error {
	root := d.current.root
	file, err := root.OpenFile(d.tempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	d.buffer.Reset(file)
	if err = write(d.buffer); err == nil {
		err = d.buffer.Flush()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = root.Rename(d.tempName, name)
	}
	if err != nil {
		return errors.Join(err, root.Remove(d.tempName))
	}
	return nil
}

// enter makes the folders and opens the last one.
func (d *Dir) enter(folders []string) error {
	wanted := path.Join(folders...)
	if d.current != nil && d.current.wanted == wanted {
		return nil
	}
	if err := d.leave(); err != nil {
		return err
	}
	at := "."
	for _, name := range folders {
		var err error
		if at, err = d.makeFolder(at, name); err != nil {
			return err
		}
	}
	root, err := d.root.OpenRoot(at)
	if err != nil {
		return err
	}
	d.current = &folder{wanted: wanted, path: at, root: root}
	return nil
}

// makeFolder goes around files and symlinks. Even a link that stays inside the
// root would give one file two paths.
func (d *Dir) makeFolder(parent, name string) (string, error) {
	for number := 1; ; number++ {
		candidate := path.Join(parent, numbered(name, number))
		if err := d.root.Mkdir(candidate, 0o777); !errors.Is(err, fs.ErrExist) {
			return candidate, err
		}
		if info, err := d.root.Lstat(candidate); err != nil || info.IsDir() {
			return candidate, err
		}
	}
}

func (d *Dir) leave() error {
	if d.current == nil {
		return nil
	}
	root := d.current.root
	d.current = nil
	return root.Close()
}
