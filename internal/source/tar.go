package source

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source/format"
)

const (
	// maxHeaderBytes is what an ordinary member spends on a pax record, its
	// header and padding.
	maxHeaderBytes = 5 * format.BlockSize
	// recordSize is what tar pads its output to; old ones pad with garbage.
	recordSize = 20 * format.BlockSize

	gnuFolderListing, gnuVolumeLabel, gnuContinued = 'D', 'V', 'M'
)

var (
	errAfterTar  = errors.New("data after the end of the tar")
	errTarVolume = &problem{message: "is part of a split archive, a tar in volumes; unpack them in order: tar -xM -f FIRST -f SECOND ..."}
)

// tarScanner reads c the first time, and its stored or recorded bytes after that.
func (w *walker) tarScanner(it item, c content) scanner {
	started := false
	return func(each func(member) error) error {
		if !started {
			started = true
			return w.scanTar(it, c, each)
		}
		again := c
		if again.stored == nil {
			again.stored = sectionOf(c.recorded.start)
		}
		var peel func(r io.Reader, layers []format.Kind) error
		peel = func(r io.Reader, layers []format.Kind) error {
			if len(layers) == 0 {
				again.Reader = r
				return w.scanTar(it, again, each)
			}
			return w.decompress(layers[0], r, func(r io.Reader) error { return peel(r, layers[1:]) })
		}
		return peel(w.credited(it, io.NewSectionReader(again.stored, 0, again.stored.Size())), c.layers)
	}
}

func (w *walker) scanTar(it item, c content, each func(member) error) error {
	stream := &tarStream{buffer: w.decoders.buffered(c.Reader)}
	defer w.decoders.buffers.put(stream.buffer)
	compressed := len(c.layers) > 0
	if c.stored != nil && !compressed {
		stream.from = func(offset int64) io.Reader {
			return w.credited(it, io.NewSectionReader(c.stored, offset, max(c.stored.Size()-offset, 0)))
		}
	}
	var (
		reader = &tarReader{stream: stream}
		sparse bool
		listed listedFiles
	)
	open := func(use func(io.Reader) error) error {
		if sparse {
			return use(w.metered(reader))
		}
		return use(reader)
	}
	for {
		before := stream.offset
		header, err := reader.Next()
		if isEOF(err) {
			if stream.ended && !listed.allSeen() {
				return errTruncated // The library accepts a tar with no end marker.
			}
			if err := stream.findNextTar(); err != nil {
				return ignoreEOF(err)
			}
			*reader = tarReader{stream: stream}
			continue
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		if header.Typeflag == gnuContinued {
			return errTarVolume
		}
		if compressed {
			// Tiny files are mostly header and padding, which compress to
			// nothing; at full price an honest tar would look like a bomb.
			w.budget.expanded -= min(stream.offset-before, maxHeaderBytes) * 3 / 4
		}
		if header.Typeflag == gnuFolderListing || listed.any {
			listed.note(header, reader)
		}
		sparse = isSparse(header)
		m := member{name: header.Name, kind: tarKind(header), size: header.Size, target: header.Linkname, open: open}
		if err := each(m); err != nil {
			return err
		}
	}
}

func tarKind(header *tar.Header) memberKind {
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
		if header.Size == 0 && strings.HasSuffix(header.Name, "/") {
			return memberFolder
		}
		return memberFile
	case tar.TypeDir, tar.TypeXGlobalHeader, gnuFolderListing, gnuVolumeLabel:
		return memberFolder
	case tar.TypeSymlink:
		return memberSymlink
	case tar.TypeLink:
		return memberHardLink
	}
	return memberSpecial
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return header.Typeflag == tar.TypeGNUSparse
}

// tarStream buffers a tar, lets the library skip forward, and notices the end.
type tarStream struct {
	buffer *bufio.Reader
	from   func(offset int64) io.Reader // nil unless the tar is a plain file
	offset int64
	ended  bool
}

func (s *tarStream) Read(p []byte) (int, error) {
	n, err := s.buffer.Read(p)
	s.offset += int64(n)
	if err != nil && n < len(p) {
		s.ended = true
	}
	return n, err
}

// bufferedBlock returns the next block without consuming it, or nil if that would take a read.
func (s *tarStream) bufferedBlock() []byte {
	if s.buffer.Buffered() < format.BlockSize {
		return nil
	}
	block, _ := s.buffer.Peek(format.BlockSize)
	return block
}

// Seek moves forward from the current offset, which is all the library asks.
func (s *tarStream) Seek(distance int64, _ int) (int64, error) {
	s.offset += distance
	if s.from != nil && distance > int64(s.buffer.Buffered()) {
		s.buffer.Reset(s.from(s.offset))
		return s.offset, nil
	}
	_, err := s.buffer.Discard(int(distance))
	if err != nil && isEOF(err) {
		err = io.ErrUnexpectedEOF
	}
	return s.offset, err
}

// findNextTar reads on from an end marker to a tar joined to this one, or to
// io.EOF. Getting there is also what makes a decoder check its trailer.
func (s *tarStream) findNextTar() error {
	for start := s.offset; ; {
		block, err := s.buffer.Peek(format.BlockSize)
		switch {
		case format.IsTarHeader(block):
			return nil
		case s.offset-start >= recordSize && !format.IsZero(block):
			return errAfterTar
		case err != nil:
			return err
		}
		if _, err := s.Seek(format.BlockSize, io.SeekCurrent); err != nil {
			return err
		}
	}
}
