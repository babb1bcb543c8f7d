package watch

import (
	"bytes"
	"errors"
	"io/fs"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
	"github.com/puzzleq/puzzleq/internal/textfile"
)

// A file is a path on disk that yields entries.
type file struct {
	path, label string
	source      string      // the label of its source
	stamp       stamp.Stamp // as last seen
	content     content
	change      *change // nil once it has settled
	settled     *change // the latest change that has settled
	rescan      int     // the number of the last rescan that saw it
	failures    int     // how many rescans found content.failed set
}

// content is what a file held when it was last read.
type content struct {
	entries            []*naming.Entry
	inputs, unfinished bool
	// failed says that the system refused a read. Such an error may go away without a change of the stamp.
	failed bool
}

func (w *Watcher) newFile(path, label string) *file {
	f := &file{path: path, label: label}
	for above := range upFrom(label) {
		if _, named := w.sources[above]; named {
			f.source = above
			break
		}
	}
	return f
}

// add records an entry of f. read is the file that the entry was made from.
func (c *content) add(f *file, e *naming.Entry, read source.File) {
	_, isUpload := naming.UploadOf(f.label)
	c.entries, c.inputs = append(c.entries, e), c.inputs || e.Role == naming.AsInput
	// An archive's member cannot be half written, so its ending is not checked. A truncated archive has an Err.
	c.unfinished = c.unfinished || read.Err != nil || isUpload || (e.Path == f.label || e.Root) && looksUnfinished(e.Role, read.Data)
	c.failed = c.failed || errors.As(read.Err, new(*fs.PathError))
}

var closingLine = regexp.MustCompile(`^\s*0\s+0$`)

// looksUnfinished reports whether an input lacks its closing "0 0", or an expected answer lacks the blank line that
// ends each case.
func looksUnfinished(role naming.Role, data []byte) bool {
	if role != naming.AsInput && role != naming.AsExpected {
		return false
	}
	text := textfile.Decode(data)
	body := bytes.TrimRight(text, " \t\r\n")
	if role == naming.AsExpected {
		return bytes.Count(text[len(body):], []byte("\n")) < 2
	}
	return !closingLine.Match(body[bytes.LastIndexAny(body, "\r\n")+1:])
}

// refused is the stamp of a path that may exist, but for which stat fails.
var refused = stamp.Stamp{Size: -1}

func stampOf(path string) stamp.Stamp {
	var s unix.Stat_t
	err := unix.Stat(path, &s)
	if err != nil {
		err = unix.Lstat(path, &s) // a dangling link counts as a file, so that it is reported
	}
	switch {
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR):
		return stamp.Stamp{}
	case err != nil:
		return refused
	}
	return stamp.Of(&s)
}

// upFrom yields a path or label and all above it, ending with "".
func upFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && path != "" {
			path = path[:max(strings.LastIndexByte(path, '/'), 0)]
		}
	}
}
