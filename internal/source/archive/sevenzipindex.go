package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// The 7z library allocates for whatever counts an index claims, before it
// looks at the checksum. A 40-byte file can thus ask for 500 GiB, and Go cannot
// recover from that. So the index is skimmed first, to bound its counts and its coders.

const (
	// The library holds some 400 bytes for each member.
	max7zMembers = 1 << 20
	// The library's time grows with the square of the number of blocks.
	max7zBlocks    = 100_000
	max7zIndexSize = 128 << 20
	// 7-Zip itself chains at most a few coders, each with a few bytes of properties.
	max7zCoders     = 8
	max7zProperties = 64

	sevenZipStartSize = 32
)

// The property IDs of the format.
const (
	idHeader        = 0x01
	idMainStreams   = 0x04
	idFiles         = 0x05
	idPackInfo      = 0x06
	idUnpackInfo    = 0x07
	idSubStreams    = 0x08
	idSizes         = 0x09
	idChecksums     = 0x0a
	idMemberCounts  = 0x0d
	idEncodedHeader = 0x17
)

var err7zTooBig = problem.New("is damaged, or lists more than can be read from a 7z (1,048,576 files; 100,000 if not solid); repack it as tar or zip")

// load7zIndex returns the index, decompressed and checked, and the coders that it lists.
func (u *Unpacker) load7zIndex(stored *io.SectionReader) ([]byte, []coder, error) {
	var start [sevenZipStartSize]byte
	if _, err := stored.ReadAt(start[:], 0); err != nil {
		return nil, nil, errTruncated
	}
	if crc32.ChecksumIEEE(start[12:]) != binary.LittleEndian.Uint32(start[8:]) {
		return nil, nil, errChecksum
	}
	section := func(offset, size uint64) io.Reader {
		return io.NewSectionReader(stored, sevenZipStartSize+int64(min(offset, 1<<60)), int64(min(size, 1<<60)))
	}
	size := binary.LittleEndian.Uint64(start[20:])
	index, err := read7zIndex(section(binary.LittleEndian.Uint64(start[12:]), size), size, start[28:])
	if err != nil {
		return nil, nil, err
	}
	s := &indexSkimmer{unread: index}
	id := s.byte()
	if id == idEncodedHeader {
		if s.streams(); s.err != nil {
			return nil, nil, s.err
		}
		decoder, err := decode7zIndex(s.coders, section(s.packOffset, s.packSize))
		if err != nil {
			return nil, nil, err
		}
		if index, err = read7zIndex(u.Metered(decoder), s.coders[0].size, s.checksum); err != nil {
			return nil, nil, err
		}
		s = &indexSkimmer{unread: index}
		id = s.byte()
	}
	if id != idHeader {
		s.fail(errors.New("bad 7z index"))
	}
	if id = s.byte(); id == idMainStreams {
		s.streams()
		id = s.byte()
	}
	if id == idFiles {
		s.count(max7zMembers)
	}
	return index, s.coders, s.err
}

func read7zIndex(r io.Reader, size uint64, checksum []byte) ([]byte, error) {
	if size > max7zIndexSize {
		return nil, err7zTooBig
	}
	content := &verified{r: io.LimitReader(r, int64(size)), left: int64(size), sumOptional: checksum == nil}
	if checksum != nil {
		content.want = binary.LittleEndian.Uint32(checksum)
	}
	return io.ReadAll(content)
}

// with7zIndex returns the archive with index in the place of its own.
func with7zIndex(stored *io.SectionReader, index []byte) *io.SectionReader {
	const versionEnd = 8
	blocks := io.NewSectionReader(stored, sevenZipStartSize, stored.Size()-sevenZipStartSize)
	place := binary.LittleEndian.AppendUint64(nil, uint64(blocks.Size()))
	place = binary.LittleEndian.AppendUint64(place, uint64(len(index)))
	place = binary.LittleEndian.AppendUint32(place, crc32.ChecksumIEEE(index))
	checksum := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(place))
	return Join(io.NewSectionReader(stored, 0, versionEnd), bytes.NewReader(checksum), bytes.NewReader(place), blocks, bytes.NewReader(index))
}
