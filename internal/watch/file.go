package watch

import (
	"errors"
	"io/fs"
	"iter"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

// A file is a path on disk that yields entries. One without a path is a ghost: the batch
// has its label and the source lacks it, but it still competes for expected answers.
type file struct {
	path, label string
	source      string   // the label that it is under
	kin         []uint64 // of its label
	isUpload    bool     // by its name
	stamp       stamp    // as last seen
	stored      stamp    // as the batch has it
	content     content  // likewise
	change      *change  // nil unless it is there, and differs
	rescan      int      // the last that has seen it
	failures    int      // how many have seen it since its content failed
}

// content is what a pass needs to know of the files that it does not read.
type content struct {
	memberKin          []uint64
	settings           []*icpc.Setting
	inputs, unfinished bool
	// governs says that its settings apply to other files, and hidesSettings that they may, but cannot be read.
	governs, hidesSettings bool
	// failed says that the system refused a read, which may pass without a change of the stamp.
	failed bool
}

func (w *Watcher) newFile(path, label string) *file {
	if strings.HasSuffix(path, label) {
		label = path[len(path)-len(label):] // which takes no memory of its own
	}
	f := &file{path: path, label: label, kin: w.options.Rules.Kin(label)}
	aliases := source.FirstParts(label)
	if final, isUpload := naming.UploadOf(label); isUpload {
		aliases, f.isUpload = append(aliases, final), true
	}
	for _, alias := range aliases {
		f.kin = append(f.kin, w.options.Rules.Kin(alias)...)
	}
	for above := range upFrom(label) {
		if _, named := w.sources[above]; named {
			f.source = above
			break
		}
	}
	return f
}

// latest is the content that a file has now, as far as that is known.
func (f *file) latest() *content {
	if f.change != nil && f.change.examined {
		return &f.change.content
	}
	return &f.content
}

func (f *file) key() string {
	if f.path == "" {
		return "\x00" + f.label
	}
	return f.path
}

// add takes in an entry of f.
func (c *content) add(f *file, entry source.Entry, found Finding, rules naming.Rules) {
	// The only source is always read whole, so its members need no kin.
	if entry.Path != f.label && f.label != "" {
		c.memberKin = append(c.memberKin, rules.Kin(entry.Path)...)
	}
	if found.Setting != nil {
		c.settings, c.governs = append(c.settings, found.Setting), c.governs || entry.Path == f.label
	}
	c.inputs = c.inputs || found.Input
	// A member that ends oddly was packed so. An archive that is cut short is an error.
	c.unfinished = c.unfinished || entry.Err != nil || f.isUpload || found.Unfinished && (entry.Path == f.label || entry.Root)
	if entry.Err != nil {
		c.failed = c.failed || errors.As(entry.Err, new(*fs.PathError))
		c.hidesSettings = c.hidesSettings || naming.MayBeSettings(entry.Path)
	}
}

// A stamp changes whenever a file does. It is zero where there is none.
type stamp struct {
	size, modified, changed int64 // times in Unix nanoseconds
	id                      identity
	isRegular, isFolder     bool
}

var (
	// refused is the stamp of a path that may not be looked at.
	refused = stamp{size: -1}
	// unknown is the stored stamp of a file that a pass has withheld, and that the batch may have from before.
	unknown = stamp{size: -2}
)

type identity struct{ device, inode uint64 }

func stampOf(path string) stamp {
	var s unix.Stat_t
	err := unix.Stat(path, &s)
	if err != nil {
		err = unix.Lstat(path, &s) // a dangling link is there to be reported
	}
	switch {
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR):
		return stamp{}
	case err != nil:
		return refused
	}
	kind := s.Mode & unix.S_IFMT
	//nolint:unconvert // The type of Dev depends on the system.
	return stamp{s.Size, s.Mtim.Nano(), s.Ctim.Nano(), identity{uint64(s.Dev), s.Ino}, kind == unix.S_IFREG, kind == unix.S_IFDIR}
}

func (s stamp) exists() bool { return s != stamp{} }

// age is how long ago the file system says that the file changed. Unlike the time of modification, that cannot be set.
func (s stamp) age(now time.Time) time.Duration { return max(now.Sub(time.Unix(0, s.changed)), 0) }

// upFrom yields a path or label and all above it, ending with "".
func upFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && path != "" {
			path = path[:max(strings.LastIndexByte(path, '/'), 0)]
		}
	}
}
