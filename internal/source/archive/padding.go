package archive

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// A tar program that writes to a pipe or a tape pads its last record with zeros, after the compressed stream. The
// types here make each decoder ignore those zeros.

// paddedStreams reads consecutive streams with a decoder that stops at the end of each, and skips zeros after them.
type paddedStreams struct {
	packed  *bufio.Reader
	next    func() (io.Reader, error)
	current io.Reader
}

func (s *paddedStreams) Read(p []byte) (n int, err error) {
	if s.current == nil {
		if err := skipZeros(s.packed); err != nil {
			return 0, err
		}
		if s.current, err = s.next(); problem.IsEOF(err) {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
	}
	if n, err = s.current.Read(p); problem.IsEOF(err) {
		s.current, err = nil, nil
	}
	return n, err
}

// padded wraps a decoder that mistakes the zeros for a further stream and fails with errNoStream. It turns that
// failure into io.EOF if only zeros remain.
type padded struct {
	decoder     io.Reader
	packed      *bufio.Reader
	end         *paddedEnd
	errNoStream error
}

const errAfterBzip2 = bzip2.StructuralError("bad magic value in continuation file")

func (d *padded) Read(p []byte) (int, error) {
	n, err := d.decoder.Read(p)
	switch {
	case err == nil:
	case errors.Is(err, d.errNoStream):
		if problem.IsEOF(skipZeros(d.packed)) {
			err = io.EOF
		}
	case d.end.extended:
		err = io.ErrUnexpectedEOF // The decoder took the added zeros for data.
	}
	return n, err
}

// paddedEnd appends magicSize zeros to a file that ends in a zero. With fewer zeros than that, a decoder would report
// a stream that is cut off within its magic number.
type paddedEnd struct {
	r          io.Reader
	magicSize  int
	endsInZero bool
	extended   bool
}

func (e *paddedEnd) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if n > 0 {
		e.endsInZero = p[n-1] == 0
		return n, problem.IgnoreEOF(err) // The next Read gets the EOF again.
	}
	if problem.IsEOF(err) && e.endsInZero && e.magicSize > 0 {
		n = min(len(p), e.magicSize)
		clear(p[:n])
		e.magicSize, e.extended = e.magicSize-n, true
		return n, nil
	}
	return 0, err
}

// lz4Input hides the final zeros if they are fewer than a magic number. Appending zeros as paddedEnd does would not
// work, since a legacy LZ4 frame ends only where its file ends.
type lz4Input struct{ packed *bufio.Reader }

func (r lz4Input) Read(p []byte) (int, error) {
	if len(p) == frameMagicSize {
		if rest, err := r.packed.Peek(len(p)); err != nil && (!problem.IsEOF(err) || format.IsZero(rest)) {
			return 0, err
		}
	}
	return r.packed.Read(p)
}

// skipZeros stops before the next byte that is not zero, or returns io.EOF.
func skipZeros(r *bufio.Reader) error {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 {
			return r.UnreadByte()
		}
	}
}
