package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	uploadName = "upload"
	// maxNameLength is the longest file name that file systems allow, in bytes.
	maxNameLength = 255
)

// ErrNotAlone reports that another file follows an archive that was read as the only one. Accepting it would make the
// labels depend on the order of the files.
var ErrNotAlone = errors.New("another file follows a lone archive")

// An Upload is a Stdin that holds named files one after another, like a multipart form.
//
// Its files are treated like those named in Paths, but their names are used only as labels. The walk cannot interrupt
// its reads, so they must not block for ever. An error other than io.EOF from Read or Next ends the walk.
type Upload interface {
	io.Reader                       // the current file
	Next() (name string, err error) // call before each file; returns io.EOF after the last
	Describe() UploadInfo
}

// UploadInfo is what is known of an [Upload] before it is read.
type UploadInfo struct {
	First   string // the first file's name, known before the walk
	Several bool   // the sender has said that more than one file follows
}

// upload returns Stdin, if Paths includes "-" and Stdin is an Upload.
func (s Spec) upload() (Upload, bool) {
	upload, ok := s.Stdin.(Upload)
	return upload, ok && slices.Contains(s.Paths, stdinPath)
}

// batch returns the default name of the batch, and an origin that cannot be mistaken for a path on disk.
func (info UploadInfo) batch() (name, origin string) {
	first := uploadedName(info.First)
	name = path.Base(first)
	// The sender chooses the name, so accept only one that a file could have.
	if info.Several || len(name) > maxNameLength || slices.Contains([]string{"/", ".", "..", label.Unnamed}, name) {
		name = uploadName
	}
	return name, label.Shorten(uploadName + ":" + first)
}

func (info UploadInfo) describe() string {
	text := uploadName + " " + label.Shorten(uploadedName(info.First))
	if info.Several {
		text += " and others"
	}
	return text
}

func uploadedName(sent string) string { return cmp.Or(label.Escape(trimDotSlash(sent)), label.Unnamed) }

// LoneArchive returns the label of an uploaded archive that has come alone, or "".
func (s Spec) LoneArchive() string {
	if upload, ok := s.upload(); ok && !upload.Describe().Several && isArchiveName(upload.Describe().First) {
		return label.Of(uploadedName(upload.Describe().First), 1)
	}
	return ""
}

// wasBare reports whether the batch already has this archive's members under labels that omit its name.
func (s Spec) wasBare(name string) bool {
	return len(s.Bases) > 0 && strings.HasSuffix(s.Bases[0], "/"+name)
}

// walkUpload reads each file in turn. An archive's labels omit its name if it is the only file announced, unless
// spec.KeepsName is set. They also omit it if they did so in an earlier upload.
func (w *walker) walkUpload(upload Upload, spec Spec) {
	files := &uploadReader{w: w, upload: upload}
	for alone := w.base.lone && !upload.Describe().Several; files.more(); alone = false {
		it := item{name: files.take(), size: unknownSize, direct: true}
		it.cutOff = uploadedPart(it.name)
		w.number(&it)
		it.lone = alone && !spec.KeepsName || it.nth == 1 && spec.wasBare(it.name)
		if w.unprefixed = false; it.lone {
			it.followed = files.more
		}
		if !w.skipped(it, "") {
			w.settle(it, w.read(it, files, nil))
		}
		if spec.Found != nil {
			spec.Found(label.Of(it.name, it.nth), w.unprefixed)
		}
		if alone && w.unprefixed && files.more() {
			w.failure = ErrNotAlone
		}
	}
}

// uploadedPart returns the error for an uploaded part of a split archive, whose other parts cannot be opened. It
// returns nil if the name is not that of a part.
func uploadedPart(name string) error {
	part, ok := format.PartOf(name)
	if !ok || part.Ambiguous {
		return nil
	}
	start, rest := part.Pattern()
	return problem.New(fmt.Sprintf(
		"is part of a split archive; join the parts, and upload the result: cat %s%s > %s", shellWord(start), rest, shellWord(part.Whole)))
}

// uploadReader halts the walk when an upload breaks off, so that a partial file is never taken for a whole one.
type uploadReader struct {
	w      *walker
	upload Upload
	next   string // the name of the file that more has moved to, until take returns it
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

// more discards the rest of the current file, and reports whether another follows.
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
