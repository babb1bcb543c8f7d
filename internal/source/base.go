package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A base is what the labels of a walk are relative to.
type base struct {
	files fileSystem
	dir   string      // [Spec.Root], or the common parent
	root  fs.FileInfo // of dir, if that is a Root
	lone  bool        // there is no Root and only one source, which is then the base itself
}

func newBase(spec Spec) base {
	files := spec.files()
	if spec.Root != "" {
		info, _ := files.stat(spec.Root) // Validate has looked
		return base{files: files, dir: absolute(files.workDir(), spec.Root), root: info}
	}
	paths := spec.absolutePaths()
	sources := len(paths)
	if slices.Contains(spec.Paths, stdinPath) {
		sources++
	}
	return base{files: files, dir: commonParent(paths), lone: sources == 1 && spec.List == nil}
}

// nameOf returns the escaped name of a source, and whether the labels of what is in it go without that.
func (b base) nameOf(absolute string) (name string, lone bool) {
	if b.root == nil {
		name = strings.TrimPrefix(absolute, strings.TrimSuffix(b.dir, "/")+"/")
		return label.Escape(cmp.Or(name, filepath.Base(absolute))), b.lone
	}
	if name, _ = b.underRoot(absolute); name == "." {
		return label.Escape(filepath.Base(absolute)), true
	}
	return label.Escape(name), false
}

// underRoot also finds the root where a link leads to it, as on macOS /tmp does.
func (b base) underRoot(absolute string) (relative string, inside bool) {
	if relative, err := filepath.Rel(b.dir, absolute); err == nil && filepath.IsLocal(relative) {
		return relative, true
	}
	for dir := absolute; ; dir = filepath.Dir(dir) {
		if info, err := b.files.stat(dir); err == nil && sameFile(info, b.root) {
			relative, err := filepath.Rel(dir, absolute)
			return relative, err == nil
		}
		if dir == "/" {
			return "", false
		}
	}
}

func (s Spec) validateRoot() error {
	if s.Root == "" {
		return nil
	}
	b := newBase(s)
	if b.root == nil || !b.root.IsDir() {
		return fmt.Errorf("--root takes a directory, and %s is none", label.Escape(s.Root))
	}
	if s.hasStream() {
		return errors.New("a stream has no path under --root; leave that out, and name the batch with --name")
	}
	for _, path := range s.absolutePaths() {
		if _, inside := b.underRoot(path); !inside {
			return fmt.Errorf("%s %w", b.files.describe(path), errOutsideRoot)
		}
	}
	return nil
}

// Folders maps the names that labels begin with to the sources in Paths that have them. A source
// is given as [Spec.Describe] has it, or as "" if a Root fixes its name whatever others there are.
func (s Spec) Folders() map[string]string {
	b, folders := newBase(s), map[string]string{}
	if _, isUpload := s.upload(); !isUpload && !b.lone && slices.Contains(s.Paths, stdinPath) {
		folders[stdinName] = stdinPath
	}
	for name, path := range s.Places() {
		if name != "" && b.root != nil {
			folders[name] = ""
		} else if name != "" {
			folders[name] = b.files.describe(path)
		}
	}
	return folders
}

// Places maps the label that the entries of each source on disk have, or are under, to its absolute path.
func (s Spec) Places() map[string]string {
	b, places := newBase(s), map[string]string{}
	for _, path := range s.absolutePaths() {
		if name, lone := b.nameOf(path); lone {
			places[""] = path
		} else {
			places[name] = path
		}
	}
	return places
}

// commonParent returns the deepest directory above all the absolute paths.
func commonParent(paths []string) string {
	if len(paths) == 0 {
		return "/"
	}
	parent := filepath.Dir(paths[0])
	for _, path := range paths {
		for parent != "/" && !strings.HasPrefix(path, parent+"/") {
			parent = filepath.Dir(parent)
		}
	}
	return parent
}
