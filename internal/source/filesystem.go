package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// A fileSystem is where a walk looks paths up: the disk, or [Spec.FS] in its place.
type fileSystem interface {
	workDir() string
	// describe formats an absolute path for a message.
	describe(path string) string
	stat(path string) (fs.FileInfo, error)
	lstat(path string) (fs.FileInfo, error)
	// real returns the absolute path with all links resolved. It fails if the path leads out of an FS.
	real(path string) (string, error)
	// list returns a folder's children, sorted by name. With an error, it returns those that it could list.
	list(path string) ([]child, error)
	// open is for a regular file, and openStream, which may block, for any other.
	open(path string) (regularFile, error)
	openStream(path string) (fs.File, error)
}

type regularFile interface {
	fs.File
	io.ReaderAt
}

func (s Spec) files() fileSystem {
	if s.FS != nil {
		return newMount(s.FS)
	}
	return disk{}
}

type disk struct{}

func (disk) workDir() string {
	dir, err := os.Getwd()
	if err != nil {
		return "/" // The directory was deleted. Relative paths will fail when they are opened.
	}
	return dir
}

func (disk) describe(path string) string             { return label.Escape(path) }
func (disk) stat(path string) (fs.FileInfo, error)   { return os.Stat(path) }
func (disk) lstat(path string) (fs.FileInfo, error)  { return os.Lstat(path) }
func (disk) openStream(path string) (fs.File, error) { return os.Open(path) }

func (d disk) real(path string) (string, error) {
	if !filepath.IsAbs(path) {
		path = d.workDir() + "/" + path // not filepath.Join, which would drop "link/.." without following the link
	}
	return filepath.EvalSymlinks(path)
}

func (disk) open(path string) (regularFile, error) {
	// O_NONBLOCK, in case a FIFO has taken the file's place since it was listed.
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (disk) list(path string) ([]child, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	var children []child
	for err == nil {
		var batch []fs.DirEntry
		batch, err = dir.ReadDir(1024)
		for _, entry := range batch {
			children = append(children, child{entry.Name(), entry.Type()})
		}
	}
	return sortedByName(children), problem.IgnoreEOF(err)
}

func sortedByName(children []child) []child {
	slices.SortFunc(children, func(a, b child) int { return strings.Compare(a.name, b.name) })
	return children
}

// stat follows links, and tells a dangling one from a missing file.
func (w *walker) stat(path string) (fs.FileInfo, error) {
	info, err := w.files.stat(path)
	if isMissing(err) {
		if _, err := w.files.lstat(path); err == nil {
			return nil, errDanglingLink
		}
	}
	return info, err
}

func (w *walker) isFile(path string) bool {
	info, err := w.files.stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func sameFile(a, b fs.FileInfo) bool {
	if a, ok := a.(resolvedInfo); ok {
		b, ok := b.(resolvedInfo)
		return ok && a.name == b.name
	}
	return os.SameFile(a, b)
}
