package source

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/nwaples/rardecode/v2"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
)

// problem is an error in words that are meant for the user.
type problem struct {
	message string
	cause   error
}

func (p *problem) Error() string { return p.message }
func (p *problem) Unwrap() error { return p.cause }

var (
	errEncrypted    = &problem{message: "is encrypted; unpack it with its password and give the folder"}
	errNoDownload   = &problem{message: "is named like an archive, but holds something else; copy or download it again"}
	errNotArchive   = &problem{message: "is damaged, or packed in an unknown format; copy or download it again, or unpack it and give the result"}
	errMethod       = &problem{message: "uses an unsupported compression method; unpack it or repack it as zip"}
	errWindow       = &problem{message: "needs too much memory to decompress; unpack it or repack it with a smaller dictionary"}
	errTooDeep      = &problem{message: fmt.Sprintf("is an archive nested more than %d deep; unpack the outer ones first", maxDepth)}
	errOverlap      = &problem{message: "has entries that overlap, as in a zip bomb; if you trust it, unpack it first"}
	errTruncated    = &problem{message: "is truncated: the data ends too early; copy or download it again", cause: io.ErrUnexpectedEOF}
	errLinkLoop     = &problem{message: "is a symlink loop; remove or exclude the link"}
	errDanglingLink = &problem{message: "is a dangling symlink; mend, remove or exclude it", cause: fs.ErrNotExist}
	errListHasNUL   = &problem{message: "holds NUL bytes; if they separate the paths, add --null"}
	errListLine     = &problem{message: "holds a line too long to be a path; check the list, and whether --null fits it"}
	errOutsideRoot  = &problem{message: "lies outside --root; leave it out, or give a folder above it"}

	errChecksum = errors.New("checksum mismatch")
)

func unsupportedFormat(f *format.Format) error {
	return &problem{message: fmt.Sprintf("is %s, which is not supported; unpack it with %s, and give the result", f.Name, f.Tool)}
}

// maxDetail bounds the text taken from a library's error, which may quote the archive.
const maxDetail = 200

// explain turns any error from reading into a problem.
func explain(err error) error {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errTruncated
	case errors.Is(err, syscall.ELOOP):
		return errLinkLoop
	case errors.Is(err, bufio.ErrTooLong):
		return errListLine
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded),
		errors.Is(err, rardecode.ErrDictionaryTooLarge):
		return errWindow
	case errors.Is(err, rardecode.ErrArchiveEncrypted):
		return errEncrypted
	case errors.Is(err, rardecode.ErrUnsupportedDecoder), errors.Is(err, rardecode.ErrUnknownDecoder),
		errors.Is(err, rardecode.ErrMultipleDecoders), errors.Is(err, rardecode.ErrUnknownVersion):
		return errMethod
	case errors.Is(err, zip.ErrFormat):
		return &problem{"is a damaged or truncated zip; copy or download it again", err}
	case strings.Contains(err.Error(), "unsupported compression algorithm"), strings.Contains(err.Error(), "invalid filter id"),
		strings.Contains(err.Error(), "unsupported filter count"):
		return errMethod // The 7z and xz libraries do not export these errors.
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &problem{"cannot be read: " + detail(failure.Err) + "; check the path and its permissions", err}
	}
	return &problem{"is damaged (" + detail(err) + "); copy or download it again", err}
}

func detail(err error) string {
	text := err.Error()
	return label.Escape(text[:min(len(text), maxDetail)])
}

// recoverAsError stops a decoder's panic on bad data from ending the walk.
func recoverAsError(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("decoder failed: %v", value)
	}
}
