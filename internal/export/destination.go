package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/mirror"
)

// ErrExists reports a destination that exists. In most cases force allows writing to it.
var ErrExists = errors.New("already exists")

type format int

const (
	folder format = iota
	zipArchive
	plainTar
	gzipTar
	zstdTar
)

// A Destination is where an export goes.
type Destination struct {
	path   string
	format format
	force  bool
	// inPlace is set if the destination is an existing folder.
	inPlace bool
	exists  bool
	stream  io.Writer
}

// ToStream returns the destination for a tar on w.
func ToStream(w io.Writer) Destination { return Destination{format: plainTar, stream: w} }

// ToPath returns the destination for a folder, or for an archive if path has an archive's extension. With force, an
// export may replace an archive, or in a folder the batch's own inputs and their answers.
func ToPath(path string, force bool) (Destination, error) {
	d := Destination{path: filepath.Clean(path), force: force}
	info, err := os.Stat(path)
	d.exists, d.inPlace = err == nil, err == nil && info.IsDir()
	if d.inPlace || strings.HasSuffix(path, "/") {
		return d, d.checkVacant()
	}
	name := strings.ToLower(filepath.Base(path))
	ends := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
	switch {
	case path == "":
		return d, errors.New("the destination is empty; name a folder or an archive")
	case ends(".zip"):
		d.format = zipArchive
	case ends(".tar"):
		d.format = plainTar
	case ends(".tar.gz"), ends(".tgz"):
		d.format = gzipTar
	case ends(".tar.zst"), ends(".tzst"):
		d.format = zstdTar
	case label.IsArchiveExt(filepath.Ext(name)), label.TrimCompression(name) != name:
		return d, fmt.Errorf("cannot write %s: an archive is a .zip, .tar, .tar.gz or .tar.zst; for a folder of that name, end it with a slash", path)
	}
	return d, d.checkVacant()
}

// InPlace reports whether the export writes into an existing folder. If it fails, the files that it has written stay.
func (d Destination) InPlace() bool { return d.inPlace }

// ReplacesArchive reports whether the export replaces an existing file.
func (d Destination) ReplacesArchive() bool { return d.exists && !d.inPlace }

// explain rewrites an error about a temporary file, which is gone by then, to name the destination instead.
func (d Destination) explain(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && d.stream == nil && mirror.HasTempName(failure.Path) {
		return fmt.Errorf("write %s: %w", d.path, failure.Err)
	}
	return err
}

// checkVacant returns an error if something at the destination is in the way. It ignores a path that it cannot stat,
// since writing reports that.
func (d Destination) checkVacant() error {
	info, err := os.Stat(d.path)
	if errors.Is(err, fs.ErrNotExist) {
		info, err = os.Lstat(d.path)
	}
	switch {
	case err != nil:
		return nil
	case d.format == folder && !info.IsDir():
		return fmt.Errorf("%s is not a folder, and is not named like a .zip, .tar, .tar.gz or .tar.zst; for a tar on standard output, give -", d.path)
	case d.format != folder && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; for a tar on standard output, give -", d.path)
	case d.force || d.format == folder && isEmpty(d.path):
		return nil
	case d.format == folder:
		return fmt.Errorf("%s %w, and is not empty; name a new folder, or give --force to write into it", d.path, ErrExists)
	}
	return fmt.Errorf("%s %w; name another file, or give --force to replace it", d.path, ErrExists)
}

func isEmpty(dir string) bool {
	file, err := os.Open(dir)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = file.Readdirnames(1)
	return errors.Is(err, io.EOF)
}

func (d Destination) open() (sink, error) {
	switch {
	case d.stream != nil:
		return newArchive(d.stream, d.format), nil
	case d.format == folder:
		return openFolder(d)
	}
	return openArchiveFile(d)
}

// stage returns a hidden path beside the destination, where the export is written until it is complete.
func (d Destination) stage() (string, error) {
	parent := filepath.Dir(d.path)
	return filepath.Join(parent, mirror.TempName()), os.MkdirAll(parent, 0o777)
}

// moveIn renames the staged export to the destination. It checks the destination again, since an export can take
// minutes.
func (d Destination) moveIn(staged string) error {
	if err := d.checkVacant(); err != nil {
		return err
	}
	return os.Rename(staged, d.path)
}
