package source

import (
	"io"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// The limits of Linux on a path, and on the links that it may lead through.
const (
	maxPathLength = 4096
	maxHops       = 40
)

// resolve follows name from the folder dir as the operating system would, and returns a path without links. It calls
// targetOf for each step, which returns where a link points, or "" for any other file.
func resolve(dir, name string, targetOf func(name string) (string, error)) (string, error) {
	for hops := 0; name != ""; {
		element, rest, _ := strings.Cut(name, "/")
		next := path.Join(dir, element)
		if element == "" {
			next = "/"
		}
		if len(next) >= maxPathLength {
			return "", &fs.PathError{Op: "open", Path: next, Err: syscall.ENAMETOOLONG}
		}
		target, err := targetOf(next)
		switch name = strings.TrimLeft(rest, "/"); {
		case err != nil:
			return "", err
		case target == "":
			dir = next
		case hops == maxHops:
			return "", syscall.ELOOP
		default:
			name, hops = target+"/"+name, hops+1
		}
	}
	return dir, nil
}

var errHiddenLink = problem.New("is a link to a folder, and its file system does not tell where it leads; name that folder instead")

// A resolver follows the links of an FS. Left to itself, a zip.Reader
// follows none, and an fstest.MapFS follows a loop until the stack overflows.
type resolver struct {
	fs      fs.FS
	folders map[string]bool // folders known not to be links; cached, since Lstat can be slow
	hidden  map[string]bool // links to folders that only a listing shows as links; they may be loops
}

// resolvedInfo identifies a file by its name with all links resolved; see sameFile.
type resolvedInfo struct {
	fs.FileInfo
	name string
}

func newResolver(files fs.FS) *resolver {
	return &resolver{files, map[string]bool{".": true}, map[string]bool{}}
}

func (r *resolver) noteListed(dir, link string) {
	name := path.Join(dir, link)
	if info, err := fs.Lstat(r.fs, name); err == nil && info.IsDir() {
		r.hidden[name] = true
	}
}

// resolve returns name without links. Unless follow is set, its last element may still be one.
func (r *resolver) resolve(name string, follow bool) (string, error) {
	if follow {
		return resolve(".", name, r.target)
	}
	dir, err := resolve(".", path.Dir(name), r.target)
	return path.Join(dir, path.Base(name)), err
}

// target returns where a link points, or "" for any other file. Nothing exists outside the FS.
func (r *resolver) target(name string) (string, error) {
	switch {
	case r.hidden[name]:
		return "", errHiddenLink
	case r.folders[name]:
		return "", nil
	case name == "..":
		return "", fs.ErrNotExist
	}
	info, err := fs.Lstat(r.fs, name)
	if err != nil {
		return "", err
	}
	if info.IsDir() {
		r.folders[name] = true
	}
	if info.Mode().Type() != fs.ModeSymlink {
		return "", nil
	}
	target, err := fs.ReadLink(r.fs, name)
	if err != nil {
		target, err = r.targetInContent(name)
	}
	if err == nil && (target == "" || path.IsAbs(target)) {
		err = fs.ErrNotExist
	}
	return target, err
}

// targetInContent reads a link as a zip stores it.
func (r *resolver) targetInContent(name string) (string, error) {
	link, err := r.fs.Open(name)
	if err != nil {
		return "", err
	}
	defer link.Close()
	target, err := io.ReadAll(io.LimitReader(link, maxPathLength))
	return string(target), err
}
