package archive

import (
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/nwaples/rardecode/v2"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

var (
	// ErrEncrypted is returned for an encrypted archive, or for each encrypted member if the names are readable.
	ErrEncrypted = problem.New("is encrypted; unpack it with its password and use the unpacked folder")
	// ErrSpanned is returned for a zip that is one of several files, such as a.z01 and a.zip.
	ErrSpanned = errors.New("spanned zip")

	errMethod    = problem.New("uses an unsupported compression method; unpack it or repack it as zip")
	errWindow    = problem.New("needs too much memory to decompress; unpack it or repack it with a smaller dictionary")
	errOverlap   = problem.New("has entries that overlap, as in a zip bomb; if you trust it, unpack it first")
	errTruncated = problem.Wrap(io.ErrUnexpectedEOF, "is truncated: the data ends too early; copy or download it again")
	errChecksum  = errors.New("checksum mismatch")
)

// Explain returns the [problem.Error] in err, or the one that matches a known error of a library. Otherwise it returns
// nil.
func Explain(err error) error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errTruncated
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded),
		errors.Is(err, rardecode.ErrDictionaryTooLarge):
		return errWindow
	case errors.Is(err, rardecode.ErrArchiveEncrypted):
		return ErrEncrypted
	case errors.Is(err, rardecode.ErrUnsupportedDecoder), errors.Is(err, rardecode.ErrUnknownDecoder),
		errors.Is(err, rardecode.ErrMultipleDecoders), errors.Is(err, rardecode.ErrUnknownVersion):
		return errMethod
	case errors.Is(err, zip.ErrFormat):
		return problem.Wrap(err, "is a damaged or truncated zip; copy or download it again")
	case strings.Contains(err.Error(), "unsupported compression algorithm"), strings.Contains(err.Error(), "invalid filter id"),
		strings.Contains(err.Error(), "unsupported filter count"):
		return errMethod // The 7z and xz libraries do not export these errors.
	}
	return nil
}

// MayBeTruncated reports whether an archive that lacks its end would fail with err.
func MayBeTruncated(err error) bool {
	return errors.Is(Explain(err), errTruncated) || errors.Is(err, zip.ErrFormat)
}
