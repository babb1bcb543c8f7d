package source

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zip"
)

// The zip library loads a whole index at once, at some 300 bytes a member. A
// large zip is therefore shown to it as a series of small ones: each is the
// real file up to the end of one page of the index, followed by end records
// that describe only that page.

const (
	zipPageMembers = 4096

	zipRecordSize    = 46
	zipEndSize       = 22
	zip64EndSize     = 56
	zip64LocatorSize = 20
	zipMaxComment    = 1<<16 - 1

	zipRecordMagic    = "PK\x01\x02"
	zipEndMagic       = "PK\x05\x06"
	zip64EndMagic     = "PK\x06\x06"
	zip64LocatorMagic = "PK\x06\x07"
)

var littleEndian = binary.LittleEndian

// zipIndex is a run of records in a zip's central directory.
type zipIndex struct{ offset, size, members int64 }

func eachZipFile(stored *io.SectionReader, each func(*zip.File) error) error {
	cached := &cachedReader{r: stored, window: make([]byte, 0, min(stored.Size(), streamBufferSize))}
	index, found := findZip64Index(stored)
	if !found {
		return eachInZip(cached, stored.Size(), each)
	}
	records := bufio.NewReader(io.NewSectionReader(stored, index.offset, index.size))
	for page := (zipIndex{offset: index.offset}); index.members > 0; {
		page = zipIndex{offset: page.offset + page.size}
		for ; page.members < min(index.members, zipPageMembers); page.members++ {
			size, err := skipZipRecord(records)
			if err != nil {
				return zip.ErrFormat
			}
			page.size += size
		}
		view := joinedReader{cached, page.offset + page.size, page.endRecords()}
		if err := eachInZip(view, view.split+int64(len(view.tail)), each); err != nil {
			return err
		}
		index.members -= page.members
	}
	if _, err := skipZipRecord(records); err == nil {
		return zip.ErrFormat // more members than the end record admits
	}
	return nil
}

func eachInZip(r io.ReaderAt, size int64, each func(*zip.File) error) error {
	reader, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	for _, file := range reader.File {
		if err := each(file); err != nil {
			return err
		}
	}
	return nil
}

// findZip64Index finds the index of a zip64, which any zip of more than
// 65,535 members is. Other layouts are left to the library.
func findZip64Index(stored *io.SectionReader) (index zipIndex, found bool) {
	const recordsSize = zip64EndSize + zip64LocatorSize + zipEndSize
	tail := make([]byte, min(stored.Size(), recordsSize+zipMaxComment))
	tailOffset := stored.Size() - int64(len(tail))
	if _, err := stored.ReadAt(tail, tailOffset); err != nil {
		return index, false
	}
	for at := len(tail) - recordsSize; at >= 0; at-- {
		end, locator, oldEnd := tail[at:], tail[at+zip64EndSize:], tail[at+zip64EndSize+zip64LocatorSize:]
		if string(oldEnd[:4]) != zipEndMagic {
			continue
		}
		field := func(offset int) int64 { return declaredSize(littleEndian.Uint64(end[offset:])) }
		index = zipIndex{members: field(32), size: field(40), offset: field(48)}
		return index, string(end[:4]) == zip64EndMagic && string(locator[:4]) == zip64LocatorMagic &&
			index.offset == tailOffset+int64(at)-index.size
	}
	return index, false
}

func skipZipRecord(records *bufio.Reader) (int64, error) {
	record, err := records.Peek(zipRecordSize)
	if err != nil || string(record[:4]) != zipRecordMagic {
		return 0, zip.ErrFormat
	}
	length := func(offset int) int { return int(littleEndian.Uint16(record[offset:])) }
	name, extra, comment := length(28), length(30), length(32)
	size, err := records.Discard(zipRecordSize + name + extra + comment)
	return int64(size), err
}

// endRecords returns the ending of a zip64 whose whole index is page.
func (page zipIndex) endRecords() []byte {
	records := make([]byte, zip64EndSize+zip64LocatorSize+zipEndSize)
	end, locator, oldEnd := records, records[zip64EndSize:], records[zip64EndSize+zip64LocatorSize:]
	copy(end, zip64EndMagic)
	littleEndian.PutUint64(end[4:], zip64EndSize-12)
	for i, field := range []int64{page.members, page.members, page.size, page.offset} {
		littleEndian.PutUint64(end[24+8*i:], uint64(field))
	}
	copy(locator, zip64LocatorMagic)
	littleEndian.PutUint64(locator[8:], uint64(page.offset+page.size))
	littleEndian.PutUint32(locator[16:], 1) // disks
	copy(oldEnd, zipEndMagic)
	littleEndian.PutUint32(oldEnd[8:], 1<<32-1) // both member counts: see the zip64 record
	return records
}

// joinedReader is head up to split, and then tail.
type joinedReader struct {
	head  io.ReaderAt
	split int64
	tail  []byte
}

func (j joinedReader) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < j.split {
		inHead := p[:min(int64(len(p)), j.split-max(offset, 0))]
		if n, err = j.head.ReadAt(inHead, offset); n < len(inHead) {
			return n, err
		}
	}
	if at := offset + int64(n) - j.split; at >= 0 && at < int64(len(j.tail)) {
		n += copy(p[n:], j.tail[at:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// cachedReader serves small reads from a window, saving three system calls a member.
type cachedReader struct {
	r      io.ReaderAt
	offset int64
	window []byte
}

func (c *cachedReader) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 || len(p) > cap(c.window)/2 {
		return c.r.ReadAt(p, offset)
	}
	if offset < c.offset || offset-c.offset > int64(len(c.window)-len(p)) {
		n, err := c.r.ReadAt(c.window[:cap(c.window)], offset)
		c.offset, c.window = offset, c.window[:n]
		if n < len(p) {
			return copy(p, c.window), err
		}
	}
	return copy(p, c.window[offset-c.offset:]), nil
}
