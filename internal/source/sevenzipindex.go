package source

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
)

// The 7z library allocates for whatever counts an index claims, before it
// looks at the checksum. A 40-byte file can thus ask for 500 GiB, and Go cannot
// recover from that. So the index is skimmed first, only to bound its counts.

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

var err7zTooBig = &problem{message: "is damaged, or lists more than can be read from a 7z (1,048,576 files; 100,000 if not solid); repack it as tar or zip"}

func (w *walker) check7zIndex(stored *io.SectionReader) error {
	var start [sevenZipStartSize]byte
	if _, err := stored.ReadAt(start[:], 0); err != nil {
		return errTruncated
	}
	if crc32.ChecksumIEEE(start[12:]) != binary.LittleEndian.Uint32(start[8:]) {
		return errChecksum
	}
	section := func(offset, size uint64) io.Reader {
		return io.NewSectionReader(stored, sevenZipStartSize+int64(min(offset, 1<<60)), int64(min(size, 1<<60)))
	}
	size := binary.LittleEndian.Uint64(start[20:])
	if size > max7zIndexSize {
		return err7zTooBig
	}
	s := &indexSkimmer{r: bufio.NewReader(section(binary.LittleEndian.Uint64(start[12:]), size))}
	id := s.byte()
	if id == idEncodedHeader {
		if s.streams(); s.err != nil {
			return s.err
		}
		index, err := s.decode(section(s.packOffset, s.packSize))
		if err != nil {
			return err
		}
		s = &indexSkimmer{r: bufio.NewReader(w.metered(index))}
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
	return s.err
}

// indexSkimmer reads zeros once it has failed, which ends every loop.
type indexSkimmer struct {
	r   *bufio.Reader
	err error

	// The latest of each, which is all there is in a compressed index's description.
	packOffset, packSize, size uint64
	method, properties         []byte
	coders                     int
	encrypted                  bool
}

func (s *indexSkimmer) decode(packed io.Reader) (io.Reader, error) {
	switch {
	case s.encrypted:
		return nil, errEncrypted
	case s.size > max7zIndexSize:
		return nil, err7zTooBig
	case s.coders != 1:
		return nil, errMethod
	}
	switch string(s.method) {
	case methodCopy:
		return packed, nil
	case methodLZMA:
		return newLZMAReader(s.properties, s.size, packed)
	case methodLZMA2:
		return newLZMA2Reader(s.properties, s.size, bufio.NewReader(packed))
	}
	return nil, errMethod
}

func (s *indexSkimmer) streams() {
	id := s.byte()
	if id == idPackInfo {
		s.packOffset = s.number()
		packs := s.count(max7zBlocks)
		if id = s.byte(); id == idSizes {
			for range packs {
				s.packSize = s.number()
			}
			id = s.byte()
		}
		s.checksumsAndEnd(id, packs)
		id = s.byte()
	}
	blocks := 0
	if id == idUnpackInfo {
		blocks = s.blocks()
		id = s.byte()
	}
	if id == idSubStreams {
		s.members(blocks)
		s.byte()
	}
}

func (s *indexSkimmer) blocks() int {
	s.byte()
	blocks, outputs := s.count(max7zBlocks), 0
	s.byte()
	for range blocks {
		outputs += s.block()
	}
	s.byte()
	for range outputs {
		s.size = s.number()
	}
	s.checksumsAndEnd(s.byte(), blocks)
	return blocks
}

// block skims one chain of coders, and returns how many outputs they have.
func (s *indexSkimmer) block() (outputs int) {
	const methodSize, hasStreamCounts, hasProperties = 0x0f, 0x10, 0x20
	inputs := 0
	for range s.count(max7zCoders) {
		s.coders++
		flags := s.byte()
		s.method, s.properties = s.bytes(int(flags&methodSize)), nil
		in, out := 1, 1
		if flags&hasStreamCounts != 0 {
			in, out = s.count(max7zCoders), s.count(1)
		}
		inputs, outputs = inputs+in, outputs+out
		if flags&hasProperties != 0 {
			s.properties = s.bytes(s.count(max7zProperties))
		}
		switch {
		case string(s.method) == methodAES:
			s.encrypted = true
		case string(s.method) == methodPPMd && len(s.properties) >= 5 && binary.LittleEndian.Uint32(s.properties[1:]) > maxDictionary:
			s.fail(errWindow)
		}
	}
	bindings := outputs - 1
	s.skipNumbers(2 * bindings)
	if packs := inputs - bindings; packs > 1 {
		s.skipNumbers(packs)
	}
	return outputs
}

func (s *indexSkimmer) members(blocks int) {
	members, sizes := blocks, 0
	id := s.byte()
	if id == idMemberCounts {
		members = 0
		for range blocks {
			inBlock := s.count(max7zMembers - members)
			members, sizes = members+inBlock, sizes+max(inBlock-1, 0)
		}
		id = s.byte()
	}
	if id == idSizes {
		s.skipNumbers(sizes)
		id = s.byte()
	}
	s.checksumsAndEnd(id, members)
}

func (s *indexSkimmer) checksumsAndEnd(id byte, count int) {
	if id != idChecksums {
		return
	}
	present := count
	if allPresent := s.byte(); allPresent == 0 {
		present = 0
		for left := count; left > 0; left -= 8 {
			present += bits.OnesCount8(s.byte() >> max(8-left, 0))
		}
	}
	for range present * crc32.Size {
		s.byte()
	}
	s.byte()
}

func (s *indexSkimmer) count(limit int) int {
	count := s.number()
	if count > uint64(limit) {
		s.fail(err7zTooBig)
		return 0
	}
	return int(count)
}

func (s *indexSkimmer) skipNumbers(count int) {
	for range count {
		s.number()
	}
}

// number reads an integer whose leading one bits say how many bytes follow.
func (s *indexSkimmer) number() uint64 {
	first := s.byte()
	following := bits.LeadingZeros8(^first)
	value := uint64(first&(0xff>>following)) << (8 * following)
	for i := range following {
		value |= uint64(s.byte()) << (8 * i)
	}
	return value
}

func (s *indexSkimmer) bytes(count int) []byte {
	data := make([]byte, count)
	for i := range data {
		data[i] = s.byte()
	}
	return data
}

func (s *indexSkimmer) byte() byte {
	if s.err != nil {
		return 0
	}
	b, err := s.r.ReadByte()
	if isEOF(err) {
		err = errTruncated
	}
	s.fail(err)
	return b
}

func (s *indexSkimmer) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
