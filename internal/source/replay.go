package source

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/puzzleq/puzzleq/internal/source/problem"
	"github.com/puzzleq/puzzleq/internal/spool"
)

// A replay spools a stream while it is read, so that it can be read again like a file. It never reads ahead of its
// caller, so it spools no more of a decompression bomb than the caller accepts.
type replay struct {
	stream io.Reader
	ended  error // the error that ended the stream, or io.EOF
	spool  spool.Spool
	ends   []int64 // where each piece in the spool ends; one Get cannot span two pieces
	size   int64
	lost   error // why the spool failed; this matters only to a second read
}

func (r *replay) Read(p []byte) (n int, err error) {
	if r.ended != nil {
		return 0, r.ended
	}
	if n, r.ended = r.stream.Read(p); n > 0 && r.lost == nil {
		r.size += int64(n)
		r.ends = append(r.ends, r.size)
		if _, err := r.spool.Put(p[:n]); err != nil {
			r.lost = spoolProblem(err)
			r.spool.Close() // Others may need the room.
		}
	}
	return n, r.ended
}

// ReadAt reads what has been spooled so far.
func (r *replay) ReadAt(p []byte, offset int64) (n int, err error) {
	if r.lost != nil {
		return 0, r.lost
	}
	for piece, _ := slices.BinarySearch(r.ends, offset+1); n < len(p); piece++ {
		if piece == len(r.ends) {
			return n, io.EOF
		}
		from := offset + int64(n)
		data, err := r.spool.Get(spool.Extent{Offset: from, Size: min(r.ends[piece]-from, int64(len(p)-n))})
		if err != nil {
			return n, spoolProblem(err)
		}
		n += copy(p[n:], data)
	}
	return n, nil
}

// fromStart returns a reader of the whole stream, which ends with the same error as the stream.
func (r *replay) fromStart() io.Reader { return io.MultiReader(io.NewSectionReader(r, 0, r.size), r) }

// whole spools the rest. If the stream breaks off, it returns what came before as well as the error.
func (r *replay) whole() (*io.SectionReader, error) {
	for buffer := make([]byte, streamBufferSize); r.ended == nil && r.lost == nil; {
		_, _ = r.Read(buffer) // A failure stays in r.ended.
	}
	return io.NewSectionReader(r, 0, r.size), cmp.Or(r.lost, problem.IgnoreEOF(r.ended))
}

func (r *replay) close() { r.spool.Close() }

// A spoolError is the failure of a temporary file.
type spoolError struct{ error }

func (e spoolError) Unwrap() error { return e.error }

func spoolProblem(err error) error {
	cause := cmp.Or(errors.Unwrap(err), err)
	return problem.Wrap(spoolError{err}, "needs a temporary file ("+problem.Detail(cause)+"); set TMPDIR to a folder with room")
}
