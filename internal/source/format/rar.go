package format

import (
	"encoding/binary"
	"hash/crc32"
)

// RARHeader holds the flags of a RAR's main header, which the RAR library does not expose.
type RARHeader struct {
	// Volume says that the file is one of several that make up the archive.
	Volume bool
	// Solid says that a member can be decoded only after all those before it.
	Solid bool
}

// RARHeaderOf parses the main header at the start of a RAR, and reports false unless it is valid. An encrypted header
// is valid, but gives no flags.
func RARHeaderOf(head []byte) (header RARHeader, ok bool) {
	const version4, version5 = rarMagic + "\x00", rarMagic + "\x01\x00"
	switch {
	case has(head, 0, version4):
		return rar4Header(head[len(version4):])
	case has(head, 0, version5):
		return rar5Header(head[len(version5):])
	}
	return header, false
}

func rar4Header(block []byte) (header RARHeader, ok bool) {
	const size, mainHeader, volume, hasComment, solid = 13, 0x73, 0x01, 0x02, 0x08
	if len(block) < size || block[2] != mainHeader {
		return header, false
	}
	flags, end := block[3], int(binary.LittleEndian.Uint16(block[5:]))
	if flags&hasComment != 0 {
		end = size // The comment has a checksum of its own.
	}
	ok = size <= end && end <= len(block) && uint16(crc32.ChecksumIEEE(block[2:end])) == binary.LittleEndian.Uint16(block)
	return RARHeader{Volume: ok && flags&volume != 0, Solid: flags&solid != 0}, ok
}

func rar5Header(block []byte) (header RARHeader, ok bool) {
	const mainHeader, hasExtra, hasData, volume, solid = 1, 0x01, 0x02, 0x01, 0x04
	if len(block) < crc32.Size {
		return header, false
	}
	sum, block := binary.LittleEndian.Uint32(block), block[crc32.Size:]
	size, width := binary.Uvarint(block)
	if width <= 0 || size == 0 || size > uint64(min(len(block), BlockSize)-width) || crc32.ChecksumIEEE(block[:width+int(size)]) != sum {
		return header, false
	}
	fields := block[width : width+int(size)]
	number := func() uint64 {
		value, width := binary.Uvarint(fields)
		fields = fields[max(width, 0):]
		return value
	}
	if number() != mainHeader {
		return header, true
	}
	optional := number()
	for _, field := range []uint64{hasExtra, hasData} {
		if optional&field != 0 {
			number()
		}
	}
	flags := number()
	return RARHeader{Volume: flags&volume != 0, Solid: flags&solid != 0}, true
}
