// Package mirror turns labels, the paths that a batch stores, into safe file names, and writes files into a directory.
// It never writes outside that directory, or twice to one path.
package mirror

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

const tempPrefix = ".puzzleq-"

// Dir is a directory that is being written to. It is not safe for concurrent use.
type Dir struct {
	Tree
	buffer   *bufio.Writer
	tempName string
}

// Open opens dir for writing, and creates it if need be.
func Open(dir string) (*Dir, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("create output folder: %w", err)
	}
	return Look(dir)
}

// Look is [Open] for a dry run. It creates nothing, and dir need not exist.
func Look(dir string) (*Dir, error) {
	root, err := os.OpenRoot(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("open output folder: %w", err)
	}
	return &Dir{Tree: Tree{disk: root}, buffer: bufio.NewWriterSize(nil, 64<<10), tempName: TempName()}, nil
}

// IsAbsent reports whether [Look] found no directory.
func (d *Dir) IsAbsent() bool { return d.disk == nil }

// TempName returns a unique hidden name, for a file or folder that is still being written.
func TempName() string { return tempPrefix + rand.Text() + ".tmp" }

// HasTempName reports whether a path has an element from [TempName].
func HasTempName(name string) bool { return strings.Contains("/"+name, "/"+tempPrefix) }

// ClaimAnswer returns the path for the answer file of label: a/1.in gives a/1.ans, or 1~2.ans if that is taken.
func (d *Dir) ClaimAnswer(label string) (string, error) {
	name, err := d.Claim(answerPath(label), func(string) bool { return true })
	if err != nil {
		return "", fmt.Errorf("find a path for the answer of %s: %w", label, err)
	}
	return name, nil
}

// Write stores the output of write at name, a path from the [Tree]. An existing file or symlink is replaced atomically,
// and stays as it was if write fails.
func (d *Dir) Write(name string, write func(io.Writer) error) error {
	if err := d.replace(diskName(name), write); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}

// Close releases the directory. It has nothing to flush, since Write completes each file.
func (d *Dir) Close() error {
	if d.IsAbsent() {
		return nil
	}
	return d.disk.Close()
}

// ModeAfter returns the mode for a file that replaces old, which may be nil, so that a private file stays private.
func ModeAfter(old fs.FileInfo) fs.FileMode {
	if old == nil || !old.Mode().IsRegular() {
		return 0o666
	}
	return old.Mode().Perm()
}

func (d *Dir) replace(name string, write func(io.Writer) error) error {
	parent, name := path.Dir(name), path.Base(name)
	if err := d.disk.MkdirAll(parent, 0o777); err != nil {
		return err
	}
	folder, err := d.disk.OpenRoot(parent)
	if err != nil {
		return err
	}
	defer folder.Close()
	old, _ := folder.Lstat(name)
	file, err := folder.OpenFile(d.tempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ModeAfter(old))
	if err != nil {
		return err
	}
	d.buffer.Reset(file)
	if err = write(d.buffer); err == nil {
		err = d.buffer.Flush()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = folder.Rename(d.tempName, name)
	}
	if err != nil {
		return errors.Join(err, folder.Remove(d.tempName))
	}
	return nil
}
