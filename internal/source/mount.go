package source

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// mountPoint is the working directory of a walk over an FS. It gives the FS's root a name, as every folder on disk has.
const mountPoint = "/fs"

// A mount presents an [fs.FS] as a disk whose only folder is mountPoint.
type mount struct {
	fs fs.FS
	// links is nil if the operating system follows the links and identifies the folders, as for an [os.DirFS].
	links *resolver
}

func newMount(files fs.FS) mount {
	if root, err := fs.Stat(files, "."); err == nil && os.SameFile(root, root) {
		return mount{fs: files}
	}
	return mount{files, newResolver(files)}
}

func (mount) workDir() string { return mountPoint }

func (mount) describe(path string) string {
	name, _ := nameInMount(path)
	return "fs:" + label.Escape(name)
}

func nameInMount(path string) (name string, inside bool) {
	name, inside = strings.CutPrefix(absolute(mountPoint, path)+"/", mountPoint+"/")
	return cmp.Or(strings.TrimSuffix(name, "/"), "."), inside
}

// locate returns the name in the FS for a path. With follow, a link at the end of the path is resolved too.
func (m mount) locate(path string, follow bool) (string, error) {
	name, inside := nameInMount(path)
	switch {
	case !inside:
		return "", fs.ErrNotExist
	case m.links == nil:
		return name, nil
	}
	return m.links.resolve(name, follow)
}

func (m mount) real(path string) (string, error) {
	m.links = cmp.Or(m.links, newResolver(m.fs))
	name, err := m.locate(path, true)
	return absolute(mountPoint, name), err
}

func (m mount) stat(path string) (fs.FileInfo, error) {
	name, err := m.locate(path, true)
	if err != nil {
		return nil, asOnDisk(path, err)
	}
	info, err := fs.Stat(m.fs, name)
	if err == nil && m.links != nil {
		info = resolvedInfo{info, name}
	}
	return info, asOnDisk(path, err)
}

func (m mount) lstat(path string) (fs.FileInfo, error) {
	name, err := m.locate(path, false)
	if err != nil {
		return nil, asOnDisk(path, err)
	}
	info, err := fs.Lstat(m.fs, name)
	return info, asOnDisk(path, err)
}

func (m mount) list(path string) (children []child, err error) {
	name, err := m.locate(path, true)
	if err != nil {
		return nil, asOnDisk(path, err)
	}
	entries, err := fs.ReadDir(m.fs, name)
	for _, entry := range entries {
		children = append(children, child{entry.Name(), entry.Type()})
		if m.links != nil && entry.Type() == fs.ModeSymlink {
			m.links.noteListed(name, entry.Name())
		}
	}
	return sortedByName(children), asOnDisk(path, err)
}

func (m mount) openStream(path string) (fs.File, error) {
	name, err := m.locate(path, true)
	if err != nil {
		return nil, asOnDisk(path, err)
	}
	file, err := m.fs.Open(name)
	return file, asOnDisk(path, err)
}

func (m mount) open(path string) (regularFile, error) {
	file, err := m.openStream(path)
	if err != nil {
		return nil, err
	}
	if regular, ok := file.(regularFile); ok {
		return regular, nil
	}
	return &sequentialFile{File: file, reopen: func() (fs.File, error) { return m.openStream(path) }}, nil
}

// asOnDisk turns an FS's error into the one that the disk would give, since its text is stored as a skip reason.
func asOnDisk(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	switch _, ofSystem := errors.AsType[syscall.Errno](err); {
	case ofSystem:
	case errors.Is(err, fs.ErrNotExist):
		err = syscall.ENOENT
	case errors.Is(err, fs.ErrPermission):
		err = syscall.EACCES
	}
	return &fs.PathError{Op: "open", Path: path, Err: err}
}

// A sequentialFile adds ReadAt to a file that lacks it, by copying the file to a spool. Only archives need ReadAt, so
// the copy is made on first use.
type sequentialFile struct {
	fs.File
	reopen func() (fs.File, error)

	spooled replay // without a stream until the first ReadAt
}

func (f *sequentialFile) ReadAt(p []byte, offset int64) (int, error) {
	if f.spooled.stream == nil {
		again, err := f.reopen()
		if err != nil {
			return 0, err
		}
		defer again.Close()
		f.spooled.stream = again
		_, _ = f.spooled.whole() // ReadAt returns a failure once it reaches the offset where that happened.
	}
	n, err := f.spooled.ReadAt(p, offset)
	if problem.IsEOF(err) {
		err = f.spooled.ended
	}
	return n, err
}

func (f *sequentialFile) Close() error {
	f.spooled.close()
	return f.File.Close()
}
