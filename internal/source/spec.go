package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	stdinPath = "-"
	stdinName = "stdin"
	listName  = "list"

	defaultMaxFileSize = 128 << 20
)

// DefaultMaxExpansion is the default of [Spec.MaxExpansion]. Archives of puzzles seldom sustain a ratio above 50,
// while a bomb reaches 1,000 with deflate alone.
const DefaultMaxExpansion = 256

// Spec says what to walk.
type Spec struct {
	// Paths are files, directories, archives, and "-" for Stdin. Labels are
	// relative to a lone path, or to the common parent of several.
	Paths []string
	// FS, if set, takes the place of the disk for Paths, Root and what List names.
	FS fs.FS
	// Root, if set, is the directory that all labels are relative to instead.
	Root string
	// Bases is the last result of [List.Bases] for the same batch. Without a Root, labels stay relative to these.
	Bases []string
	// KeepsName puts the name of an archive that is uploaded alone at the start of its labels. It is set if the batch
	// got the archive that way before, among other files.
	KeepsName bool
	// List, if set, names further paths, one per line. They are labelled as listed, and skipped if they are clutter,
	// like files found in a directory.
	List io.Reader
	// Null says that List is separated by NUL bytes.
	Null bool
	// Stdin may be an [Upload].
	Stdin io.Reader
	// Found, if set, is called with the label of each file of an Upload. bare says that the file is an archive whose
	// members' labels omit its name.
	Found func(label string, bare bool)

	Rules naming.Rules
	// Kind, if set, overrides the kind that each file's content suggests.
	Kind solver.Kind
	// MaxFileSize is the size above which a file is TooLarge; 0 is 128 MiB.
	MaxFileSize int64
	// MaxExpansion is a ratio: an archive may expand to that many times the sum of its own size and 2 MiB. 0 means
	// [DefaultMaxExpansion], and a negative value means no cap.
	MaxExpansion int64
	// Guide, if set, chooses among the paths on disk.
	Guide Guide

	cache *cache.Cache
}

// Validate reports mistakes in s. For a path that does not exist, the error
// wraps [io/fs.ErrNotExist].
func (s Spec) Validate() error {
	if len(s.Paths) == 0 && s.List == nil {
		return errors.New("no source: name a folder, an archive, a file, or - for standard input")
	}
	if first := slices.Index(s.Paths, stdinPath); first >= 0 {
		if slices.Contains(s.Paths[first+1:], stdinPath) || s.listIsStdin() {
			return errors.New("standard input (-) is named twice, but can be read only once")
		}
	}
	if err := s.validateFSNames(); err != nil {
		return err
	}
	files := s.files()
	for _, path := range s.Paths {
		if path == stdinPath {
			continue
		}
		// Other failures, such as a dangling link, are for Walk to report.
		if _, err := files.lstat(path); isMissing(err) {
			return fmt.Errorf("%s: %w", label.Escape(path), syscall.ENOENT)
		}
	}
	return s.validateRoot()
}

func (s Spec) validateFSNames() error {
	if s.FS == nil {
		return nil
	}
	for _, name := range append([]string{cmp.Or(s.Root, ".")}, s.Paths...) {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%q: %w: a name in an FS is relative to its root, and does not leave it", name, fs.ErrNotExist)
		}
	}
	return nil
}

func (s Spec) listIsStdin() bool {
	list, isFile := s.List.(*os.File)
	return isFile && s.Stdin == io.Reader(list)
}

// Settings returns the rules for answers and the Root as a batch stores them: escaped, and with the Root absolute. The
// root is "" unless all sources are on disk.
func (s Spec) Settings() (answers []string, root string) {
	for _, rule := range s.Rules.Answers() {
		answers = append(answers, label.Escape(rule))
	}
	if s.isOnDisk() {
		root = label.Escape(s.absoluteRoot())
	}
	return answers, root
}

// With returns s with a kind and with the values that [Spec.Settings] returned. It ignores the root for a stream, an
// upload or an FS, since those have no path on disk.
func (s Spec) With(answers []string, kind solver.Kind, root string) (_ Spec, err error) {
	rules := make([]string, len(answers))
	for i, rule := range answers {
		rules[i] = label.Unescape(rule, nil)
	}
	if s.Kind = kind; s.isOnDisk() {
		s.Root = label.Unescape(root, nil)
	}
	s.Rules, err = s.Rules.WithAnswers(rules)
	return s, cmp.Or(err, s.validateRoot())
}

// Lasting returns s with absolute paths, for walking it many times. It fails if a source can be read only once.
func (s Spec) Lasting() (Spec, error) {
	if s.FS != nil {
		return s, errors.New("an FS cannot be watched; name folders, archives or files on disk")
	}
	if s.List != nil || s.hasStream() {
		return s, errors.New("a stream or a list of files cannot be watched; name folders, archives or files")
	}
	s.Paths, s.Root = s.absolutePaths(), s.absoluteRoot()
	return s, nil
}

// Name returns the default name of the batch, and its origin. The origin is the Root, the only path, or the common
// parent of the paths, which stays the same when a shell's glob matches one more file. A stream, an FS and a list
// without a Root have no origin. An [Upload] is named after its first file.
func (s Spec) Name() (name, origin string) {
	if upload, ok := s.upload(); ok && len(s.Paths) == 1 && s.List == nil {
		return upload.Describe().batch()
	}
	var root string
	switch paths := s.absolutePaths(); {
	case s.Root != "":
		root = s.absoluteRoot()
	case s.List != nil:
		return listName, ""
	case len(s.Paths) == 0 || s.hasStream():
		return stdinName, ""
	case len(paths) > 1:
		root = commonParent(paths)
	default:
		root = paths[0]
	}
	base := cmp.Or(strings.Trim(filepath.Base(root), "/"), "root")
	if s.FS == nil {
		origin = label.Shorten(label.Escape(root))
	}
	return label.Shorten(label.Escape(base)), origin
}

// Describe lists the sources for people: absolute paths, "-" or "upload NAME", and the name of the List's file.
func (s Spec) Describe() []string {
	var sources []string
	if s.List != nil {
		name := stdinPath
		if file, isFile := s.List.(*os.File); isFile && !isStream(disk{}, file.Name()) {
			name = absolute(disk{}.workDir(), file.Name())
		}
		sources = append(sources, "--files-from "+label.Escape(name))
	}
	if upload, ok := s.upload(); ok {
		sources = append(sources, upload.Describe().describe())
	} else if slices.Contains(s.Paths, stdinPath) {
		sources = append(sources, stdinPath)
	}
	files := s.files()
	for _, path := range s.absolutePaths() {
		sources = append(sources, files.describe(path))
	}
	return sources
}

// absolutePaths returns the distinct paths on disk, sorted.
func (s Spec) absolutePaths() []string {
	workDir := s.files().workDir()
	var paths []string
	for _, path := range s.Paths {
		if path != stdinPath {
			paths = append(paths, absolute(workDir, path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isOnDisk reports whether every source has a path on disk.
func (s Spec) isOnDisk() bool { return s.FS == nil && !s.hasStream() }

func (s Spec) hasStream() bool {
	files := s.files()
	return slices.ContainsFunc(s.Paths, func(path string) bool { return isStream(files, path) })
}

// isDescriptor reports whether path names an open file descriptor of this process. That always counts as a stream.
func isDescriptor(path string) bool {
	return path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func isStream(files fileSystem, path string) bool {
	if path == stdinPath || isDescriptor(path) {
		return true
	}
	info, err := files.stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

func absolute(workDir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(workDir, path)
}
