package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	uploadName = "upload"
	// maxNameLength is that of a name in a folder, in bytes.
	maxNameLength = 255
)

// ErrNotAlone reports a file after an archive that was taken for the only one. Paths would depend on their order.
var ErrNotAlone = errors.New("another file follows a lone archive")

// An Upload is a Stdin that holds named files one after another, as a form does.
//
// Its files count as named in Paths, but a name is only ever a label. Its reads must
// end by themselves. An error other than io.EOF, of Read or of Next, ends the walk.
type Upload interface {
	io.Reader                       // the current file
	Next() (name string, err error) // moves to the next file, also the first; io.EOF after the last
	Describe() UploadInfo
}

// UploadInfo is what is known of an [Upload] before it is read.
type UploadInfo struct {
	First   string // the first file's name, known before the walk
	Several bool   // the sender has said that more than one file follows
}

// upload returns Stdin, if it is named and is an Upload.
func (s Spec) upload() (Upload, bool) {
	upload, ok := s.Stdin.(Upload)
	return upload, ok && slices.Contains(s.Paths, stdinPath)
}

// batch returns the default name and the origin, which no path on disk can have.
func (info UploadInfo) batch() (name, origin string) {
	first := uploadedName(info.First)
	name = path.Base(first)
	// The sender chooses the name, so it must be one that a file could have.
	if info.Several || len(name) > maxNameLength || slices.Contains([]string{"/", ".", "..", label.Unnamed}, name) {
		name = uploadName
	}
	return name, label.Shorten(uploadName + ":" + first)
}

func (info UploadInfo) describe() string {
	if info.Several {
		return describeUploaded(uploadedName(info.First)) + " and others"
	}
	return describeUploaded(uploadedName(info.First))
}

func describeUploaded(name string) string { return uploadName + " " + label.Shorten(name) }

func uploadedName(sent string) string { return cmp.Or(label.Escape(trimDotSlash(sent)), label.Unnamed) }

// walkUpload reads each file in turn. Only the first can be lone.
func (w *walker) walkUpload(upload Upload, found func(folder, source string)) {
	files := &uploadReader{w: w, upload: upload}
	for lone := w.base.lone && !upload.Describe().Several; files.more(); lone = false {
		if w.unprefixed {
			w.failure = ErrNotAlone
			return
		}
		it := item{name: files.take(), size: unknownSize, direct: true, lone: lone}
		it.cutOff = uploadedPart(it.name)
		w.number(&it)
		if lone {
			it.followed = files.more
		} else if found != nil {
			found(label.Of(it.name, it.nth), describeUploaded(it.name))
		}
		if !w.skipped(it, "") {
			w.settle(it, w.read(it, files, nil))
		}
	}
}

// uploadedPart returns what to report of a file that is named like a part, since the others are out of reach.
func uploadedPart(name string) error {
	part, ok := format.PartOf(name)
	if !ok || part.Ambiguous {
		return nil
	}
	start, rest := part.Pattern()
	return problem.New(fmt.Sprintf(
		"is part of a split archive; join the parts, and upload the result: cat %s%s > %s", shellWord(start), rest, shellWord(part.Whole)))
}

// uploadReader halts the walk when an upload breaks off, so that no part of a file passes for the whole.
type uploadReader struct {
	w      *walker
	upload Upload
	next   string // the name of a file that more has moved to, and that is not yet taken
	ended  bool
}

func (r *uploadReader) Read(p []byte) (int, error) {
	if err := r.w.halted(); err != nil {
		return 0, err
	}
	n, err := r.upload.Read(p)
	r.haltOn(err)
	return n, err
}

// more gives up the rest of the current file, and reports whether another follows.
func (r *uploadReader) more() bool {
	if r.next == "" && !r.ended && r.w.halted() == nil {
		sent, err := r.upload.Next()
		if r.ended = err != nil; !r.ended {
			r.next = uploadedName(sent)
		}
		r.haltOn(err)
	}
	return r.next != "" && r.w.halted() == nil
}

func (r *uploadReader) take() (name string) {
	name, r.next = r.next, ""
	return name
}

func (r *uploadReader) haltOn(err error) {
	if problem.IgnoreEOF(err) != nil {
		r.w.failure = err
	}
}
