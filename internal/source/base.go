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
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// maxBases limits how many bases a batch remembers, since a CI job may use a different folder each time.
const maxBases = 100

// A base holds the paths on disk that the labels of a walk are relative to.
type base struct {
	files fileSystem
	// dirs are nested paths, the innermost first. A source's labels are relative to the first one that contains the
	// source, which may be the source itself. There are several only if earlier runs have already labelled some
	// sources.
	dirs  []string
	root  fs.FileInfo // of [Spec.Root], which is then the only dir
	lone  bool        // there is only one source, and no Root
	spare []string    // the [Spec.Bases] that are unrelated to these sources
}

func newBase(spec Spec) base {
	b := base{files: spec.files()}
	if spec.Root != "" {
		b.root, _ = b.files.stat(spec.Root) // Validate reports a failure
		b.dirs = []string{spec.absoluteRoot()}
		return b
	}
	paths := spec.absolutePaths()
	sources := len(paths)
	if slices.Contains(spec.Paths, stdinPath) {
		sources++
	}
	b.lone = sources == 1 && spec.List == nil
	var earlier []string
	if len(spec.Bases) > 0 && spec.usesBases() {
		for _, dir := range spec.Bases {
			earlier = append(earlier, label.Unescape(dir, nil))
		}
	}
	b.choose(paths, earlier)
	return b
}

func (s Spec) usesBases() bool { return s.Root == "" && s.List == nil && s.isOnDisk() }

// choose fills b.dirs. It reuses the earlier bases that contain a source, the latest first, and adds a new base if
// some source is in none of them. Of two bases that are not nested it takes only one, since their labels could
// collide.
func (b *base) choose(paths, earlier []string) {
	var others []string
	for _, dir := range earlier {
		if slices.ContainsFunc(paths, func(path string) bool { return holds(dir, path) }) {
			b.nest(dir)
		} else if !slices.ContainsFunc(paths, func(path string) bool { return holds(path, dir) }) {
			others = append(others, dir)
		}
	}
	switch {
	case !slices.ContainsFunc(paths, func(path string) bool { return b.dirOf(path) == "" }):
	case b.lone:
		b.nest(paths[0])
	default:
		b.nest(commonParent(paths))
	}
	for _, dir := range others {
		if !b.nest(dir) {
			b.spare = append(b.spare, dir)
		}
	}
}

// nest adds dir to b.dirs if it is above or below each dir already there, and reports whether it did.
func (b *base) nest(dir string) bool {
	if slices.ContainsFunc(b.dirs, func(other string) bool { return !holds(dir, other) && !holds(other, dir) }) {
		return false
	}
	b.dirs = append(b.dirs, dir)
	slices.SortFunc(b.dirs, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return true
}

// holds reports whether an absolute path is dir, or lies in it.
func holds(dir, path string) bool {
	rest, found := strings.CutPrefix(path, dir)
	return found && (rest == "" || rest[0] == '/' || dir == "/")
}

// dirOf returns the path that the labels of a source are relative to, or "" if no dir contains the source.
func (b base) dirOf(absolute string) string {
	if i := slices.IndexFunc(b.dirs, func(dir string) bool { return holds(dir, absolute) }); i >= 0 {
		return b.dirs[i]
	}
	return ""
}

// nameOf returns the escaped name of a source. If lone is true, the labels of the files inside it omit that name.
func (b base) nameOf(absolute string) (name string, lone bool) {
	if b.root == nil {
		name, _ = filepath.Rel(b.dirOf(absolute), absolute) // cannot fail: the dir contains the source
	} else {
		name, _ = b.underRoot(absolute)
	}
	if name == "." {
		return label.Escape(filepath.Base(absolute)), true
	}
	return label.Escape(name), false
}

// owners maps the first element of each source's labels to the dir that those labels are relative to. The walk uses it
// to detect labels that would collide. It returns nil if there is only one dir.
func (b base) owners(paths []string) map[string]string {
	if len(b.dirs) < 2 {
		return nil
	}
	owners := map[string]string{}
	for _, path := range paths {
		name, lone := b.nameOf(path)
		if first, _, _ := strings.Cut(name, "/"); !lone && (owners[first] == "" || holds(b.dirOf(path), owners[first])) {
			owners[first] = b.dirOf(path)
		}
	}
	return owners
}

// Bases returns the [Spec.Bases] for the next run on the same batch, so that each source keeps its labels. The latest
// bases come first.
func (l *List) Bases() []string {
	var bases []string
	switch {
	case l.spec.Root != "":
	case l.bareUpload != "":
		own := uploadName + "/" + l.bareUpload
		bases = append([]string{own}, slices.DeleteFunc(slices.Clone(l.spec.Bases), func(dir string) bool { return dir == own })...)
	case l.spec.usesBases():
		b := newBase(l.spec)
		for _, dir := range slices.Concat(b.dirs, b.spare) {
			bases = append(bases, label.Escape(dir))
		}
	default:
		bases = l.spec.Bases
	}
	return bases[:min(len(bases), maxBases)]
}

// underRoot returns a path relative to the root, and whether it is inside the root. It also recognises the root when
// the path reaches it through a link, such as /tmp on macOS.
func (b base) underRoot(absolute string) (relative string, inside bool) {
	if relative, err := filepath.Rel(b.dirs[0], absolute); err == nil && filepath.IsLocal(relative) {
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

// absoluteRoot returns the Root as an absolute path, or "".
func (s Spec) absoluteRoot() string {
	if s.Root == "" {
		return ""
	}
	return absolute(s.files().workDir(), s.Root)
}

func (s Spec) validateRoot() error {
	if s.Root == "" {
		return nil
	}
	b := newBase(s)
	if b.root == nil || !b.root.IsDir() {
		return problem.Wrap(ErrOutsideRoot, fmt.Sprintf("--root must be a folder, and %s is not one", label.Escape(s.Root)))
	}
	if s.hasStream() {
		return errors.New("standard input and pipes have no path under --root; leave out --root, and name the batch with --name")
	}
	for _, path := range s.absolutePaths() {
		if _, inside := b.underRoot(path); !inside {
			return fmt.Errorf("%s %w", b.files.describe(path), ErrOutsideRoot)
		}
	}
	return nil
}

// labels returns the label of each source; see [List.Sources]. The files of an [Upload] are added later, as they are
// read.
func (s Spec) labels() map[string]bool {
	labels := map[string]bool{}
	if _, isUpload := s.upload(); !isUpload && slices.Contains(s.Paths, stdinPath) {
		if newBase(s).lone {
			return map[string]bool{"": true}
		}
		labels[stdinName] = true
	}
	for name := range s.Places() {
		labels[name] = true
	}
	return labels
}

// Places maps the label of each source on disk to its absolute path. For those labels, see [List.Sources].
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
	parent := filepath.Dir(paths[0])
	for _, path := range paths {
		for parent != "/" && !strings.HasPrefix(path, parent+"/") {
			parent = filepath.Dir(parent)
		}
	}
	return parent
}
