package format

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// The signatures of a zip's records.
const (
	zipMember    = "PK\x03\x04"
	zipIndexed   = "PK\x01\x02"
	zipEnd       = "PK\x05\x06"
	zip64Locator = "PK\x06\x07"
	zipSpanned   = "PK\x07\x08"
)

const (
	// maxStub is the largest program that is expected at the start of a self-extracting archive.
	maxStub = 1 << 20

	zipEndSize       = 22
	zip64LocatorSize = 20
)

// Inside recognises a format that the start of a file does not show: an archive
// behind a program or a script, or a disk image. It returns the bytes to read.
func Inside(file *io.SectionReader, name string) (*Format, *io.SectionReader) {
	const isoMagicAt, dmgTrailerSize = 0x8001, 512
	if label.IsZippedDocumentExt(strings.ToLower(path.Ext(name))) {
		return plain, file
	}
	switch {
	case has(bytesAt(file, isoMagicAt, 6), 0, "CD001\x01", "BEA01\x01"):
		return iso, file
	case has(bytesAt(file, file.Size()-dmgTrailerSize, 8), 0, "koly\x00\x00\x00\x04"):
		return dmg, file
	case IsStub(bytesAt(file, 0, 4)):
		start := bytesAt(file, 0, maxStub)
		for offset := range start {
			if f := archiveAt(start[offset:]); f != nil {
				return f, io.NewSectionReader(file, int64(offset), file.Size()-int64(offset))
			}
		}
	}
	if _, ok := ZipEndOf(file); ok {
		return zip, file
	}
	return plain, file
}

// IsStub reports whether head opens a program or a script, as a self-extracting archive does.
func IsStub(head []byte) bool { return has(head, 0, "MZ", "\x7fELF", "\xcf\xfa\xed\xfe", "#!") }

// archiveAt returns the format of a 7z or RAR that starts at data, or nil. It demands a valid checksum, since the
// extracting program contains the magic number too.
func archiveAt(data []byte) *Format {
	const sumAt, placeAt, headerSize = 8, 12, 32
	switch data[0] {
	case sevenZipMagic[0]:
		if len(data) >= headerSize && has(data, 0, sevenZipMagic) &&
			crc32.ChecksumIEEE(data[placeAt:headerSize]) == binary.LittleEndian.Uint32(data[sumAt:]) {
			return sevenZip
		}
	case rarMagic[0]:
		if _, ok := RARHeaderOf(data); ok {
			return rar
		}
	}
	return nil
}

// ZipEnd is what the last record of a zip says.
type ZipEnd struct {
	// Spanned says that the zip is the last of several files.
	Spanned bool
}

// ZipEndOf finds the record that closes a zip, if file has one.
func ZipEndOf(file *io.SectionReader) (end ZipEnd, ok bool) {
	const diskAt, indexSizeAt, diskCountAt = 4, 12, 16
	tailAt := max(file.Size()-zip64LocatorSize-zipEndSize-math.MaxUint16, 0) // a comment may follow
	tail := bytesAt(file, tailAt, file.Size()-tailAt)
	if len(tail) < zipEndSize || bytes.IndexByte(tail, 0) < 0 {
		return end, false
	}
	offset := bytes.LastIndex(tail[:len(tail)-zipEndSize+len(zipEnd)], []byte(zipEnd))
	if offset < 0 {
		return end, false
	}
	if locator := offset - zip64LocatorSize; has(tail, locator, zip64Locator) {
		return ZipEnd{Spanned: binary.LittleEndian.Uint32(tail[locator+diskCountAt:]) > 1}, true
	}
	end.Spanned = binary.LittleEndian.Uint16(tail[offset+diskAt:]) > 0
	indexAt := tailAt + int64(offset) - int64(binary.LittleEndian.Uint32(tail[offset+indexSizeAt:]))
	// The index of a spanned zip may start in an earlier file.
	return end, has(bytesAt(file, indexAt, 4), 0, zipIndexed) || end.Spanned && offset == len(tail)-zipEndSize
}

// MayHoldArchive reports whether a whole file is worth searching with [Inside]. It is
// cheap enough for every file, but misses a zip with a comment behind anything but a stub.
func MayHoldArchive(data []byte) bool { return IsStub(data) || has(data, len(data)-zipEndSize, zipEnd) }

// StartsSpannedZip reports whether file opens like the first file of a spanned zip.
func StartsSpannedZip(file *io.SectionReader) bool { return has(bytesAt(file, 0, 4), 0, zipSpanned) }

// ZipStarts returns the first few places behind a prefix where a zip could start.
func ZipStarts(file *io.SectionReader) []int64 {
	const few = 8
	var starts []int64
	prefix := bytesAt(file, 0, maxStub)
	if has(prefix, 0, zipMember) {
		return nil
	}
	for offset := 0; offset < len(prefix) && len(starts) < few; offset++ {
		if has(prefix, offset, zipMember) {
			starts = append(starts, int64(offset))
		}
	}
	return starts
}

// bytesAt returns as many of the bytes as can be read. It ignores an error, since the file's next reader will get it
// too.
func bytesAt(file *io.SectionReader, offset, size int64) []byte {
	if offset < 0 || offset >= file.Size() {
		return nil
	}
	data := make([]byte, min(size, file.Size()-offset))
	n, _ := file.ReadAt(data, offset)
	return data[:n]
}
