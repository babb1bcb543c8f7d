package archive

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// indexSkimmer reads just enough of a 7z index to check its counts and find its coders. After a failure every read
// returns zeros, which ends every loop.
type indexSkimmer struct {
	unread []byte
	err    error
	coders []coder

	// These hold the last value seen. They are used only for a compressed index, which has just one of each.
	packOffset, packSize uint64
	checksum             []byte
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
	blocks := s.count(max7zBlocks)
	s.byte()
	for number := range blocks {
		s.block(number)
	}
	s.byte()
	for i := range s.coders {
		s.coders[i].size = s.number()
	}
	s.checksum = s.checksumsAndEnd(s.byte(), blocks)
	return blocks
}

// block skims one chain of coders.
func (s *indexSkimmer) block(number int) {
	const methodSize, hasStreamCounts, hasProperties = 0x0f, 0x10, 0x20
	inputs, outputs := 0, 0
	for range s.count(max7zCoders) {
		flags := s.byte()
		c := coder{block: number, method: string(s.bytes(int(flags & methodSize)))}
		in, out := 1, 1
		if flags&hasStreamCounts != 0 {
			in, out = s.count(max7zCoders), s.count(1)
		}
		inputs, outputs = inputs+in, outputs+out
		if flags&hasProperties != 0 {
			c.properties = s.bytes(s.count(max7zProperties))
		}
		if c.method == methodPPMd && len(c.properties) >= 5 && binary.LittleEndian.Uint32(c.properties[1:]) > maxDictionary {
			s.fail(errWindow)
		}
		if out == 1 { // The library refuses any other.
			s.coders = append(s.coders, c)
		}
	}
	bindings := outputs - 1
	s.skipNumbers(2 * bindings)
	if packs := inputs - bindings; packs > 1 {
		s.skipNumbers(packs)
	}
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

// checksumsAndEnd returns the last checksum, or nil if there is none.
func (s *indexSkimmer) checksumsAndEnd(id byte, count int) (last []byte) {
	if id != idChecksums {
		return nil
	}
	present := count
	if allPresent := s.byte(); allPresent == 0 {
		present = 0
		for left := count; left > 0; left -= 8 {
			present += bits.OnesCount8(s.byte() >> max(8-left, 0))
		}
	}
	for range present {
		last = s.bytes(crc32.Size)
	}
	s.byte()
	return last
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

// bytes returns a piece of the index itself, not a copy.
func (s *indexSkimmer) bytes(count int) []byte {
	if count > len(s.unread) {
		s.fail(errTruncated)
	}
	if s.err != nil {
		return make([]byte, count)
	}
	data := s.unread[:count]
	s.unread = s.unread[count:]
	return data
}

func (s *indexSkimmer) byte() byte { return s.bytes(1)[0] }

func (s *indexSkimmer) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
