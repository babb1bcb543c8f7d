package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	// maxHeaderBytes is what an ordinary member spends on a pax record, its
	// header and padding.
	maxHeaderBytes = 5 * format.BlockSize
	// recordSize is the unit that tar pads its output to. Old versions pad with garbage.
	recordSize = 20 * format.BlockSize

	gnuFolderListing, gnuVolumeLabel, gnuContinued = 'D', 'V', 'M'
)

var (
	errAfterTar  = errors.New("data after the end of the tar")
	errTarVolume = problem.New("is part of a split archive, a tar in volumes; unpack them in order: tar -xM -f FIRST -f SECOND ...")
)

// ScanTar reads a tar, and any that are joined to it. It seeks past unread members if r can seek.
func (u *Unpacker) ScanTar(r io.Reader, compressed bool, each func(Member) error) error {
	stream := &tarStream{r: r, buffer: buffered(r)}
	defer release(stream.buffer)
	var (
		reader = tar.NewReader(stream)
		sparse bool
		listed listedFiles
	)
	open := func(use func(io.Reader) error) error {
		if sparse {
			return use(u.Metered(reader))
		}
		return use(reader)
	}
	for {
		before := stream.offset
		header, err := reader.Next()
		if problem.IsEOF(err) {
			if stream.ended && !listed.allSeen() {
				return errTruncated // The library accepts a tar with no end marker.
			}
			if err := stream.findNextTar(); err != nil {
				return problem.IgnoreEOF(err)
			}
			reader = tar.NewReader(stream)
			continue
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		if header.Typeflag == gnuContinued {
			return errTarVolume
		}
		if compressed {
			// A tiny file is mostly header and padding, which compress to almost nothing. Refund most of those bytes,
			// or an ordinary tar of tiny files would look like a bomb.
			u.expanded -= min(stream.offset-before, maxHeaderBytes) * 3 / 4
		}
		listed.note(header, reader)
		sparse = isSparse(header)
		m := Member{Name: header.Name, Kind: tarKind(header), Size: header.Size, Target: header.Linkname, Open: open}
		if err := each(m); err != nil {
			return err
		}
	}
}

func tarKind(header *tar.Header) Kind {
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
		if header.Size == 0 && strings.HasSuffix(header.Name, "/") {
			return Folder
		}
		return File
	case tar.TypeDir, tar.TypeXGlobalHeader, gnuFolderListing, gnuVolumeLabel:
		return Folder
	case tar.TypeSymlink:
		return Symlink
	case tar.TypeLink:
		return HardLink
	}
	return Special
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
	r      io.Reader
	buffer *bufio.Reader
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

// Seek moves forward from the current offset, which is all the library asks.
func (s *tarStream) Seek(distance int64, _ int) (int64, error) {
	s.offset += distance
	if seeker, ok := s.r.(io.Seeker); ok && distance > int64(s.buffer.Buffered()) {
		if _, err := seeker.Seek(distance-int64(s.buffer.Buffered()), io.SeekCurrent); err == nil {
			s.buffer.Reset(s.r)
			return s.offset, nil
		}
	}
	_, err := s.buffer.Discard(int(distance))
	if err != nil && problem.IsEOF(err) {
		err = io.ErrUnexpectedEOF
	}
	return s.offset, err
}

// findNextTar reads past an end marker, up to a concatenated tar or to io.EOF. Reading to the end also makes a
// decompressor verify its trailer.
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
