package source

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

type format int

const (
	formatPlain format = iota
	formatGzip
	formatBzip2
	formatXZ
	formatZstd
	formatTar
	formatZip
	format7z
	formatRAR
	formatDamaged
)

// blockSize is that of a tar header, the longest signature.
const blockSize = 512

func (f format) isCompression() bool { return formatGzip <= f && f <= formatZstd }

// detect recognises a format from the first blockSize bytes or more. The name
// counts only where the content leaves a doubt.
func detect(head []byte, name string) format {
	found := signature(head)
	ext := strings.ToLower(path.Ext(name))
	if found == formatZip && label.IsZippedDocumentExt(ext) {
		return formatPlain
	}
	if found != formatPlain {
		return found
	}
	if !label.IsArchiveExt(ext) && label.TrimCompression(ext) == ext {
		return formatPlain
	}
	start := head[:min(len(head), blockSize)]
	switch {
	case len(start) >= len("0 0\n") && bytes.IndexByte(start, 0) < 0 && start[0] < 0x80 && !bytes.HasPrefix(start, []byte("PK")):
		return formatPlain // text under a misleading name
	case ext == ".zip":
		return formatZip // its index is at the end, and a program may come first
	case ext[1] == 't' && len(start) == blockSize && isZero(start):
		return formatTar // with no members
	}
	return formatDamaged
}

// IsArchive reports whether a file that starts with head is an archive or compressed.
func IsArchive(head []byte) bool { return signature(head) != formatPlain }

func signature(head []byte) format {
	starts := func(magic string) bool { return len(head) >= len(magic) && string(head[:len(magic)]) == magic }
	switch {
	case isTarHeader(head): // first, because a tar starts with an arbitrary name
		return formatTar
	case starts("\x1f\x8b"):
		return formatGzip
	case starts("BZh") && len(head) > 4 && '1' <= head[3] && head[3] <= '9' && (head[4] == 0x31 || head[4] == 0x17):
		return formatBzip2
	case starts("\xfd7zXZ\x00"):
		return formatXZ
	case starts("\x28\xb5\x2f\xfd"), len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18":
		return formatZstd // the second form is a skippable frame, as pzstd writes first
	case starts("PK\x03\x04"), starts("PK\x05\x06"), starts("PK\x07\x08"):
		return formatZip
	case starts("7z\xbc\xaf\x27\x1c"):
		return format7z
	case starts("Rar!\x1a\x07"):
		return formatRAR
	case len(head) > 262 && string(head[257:263]) == "ustar\x00", len(head) > 264 && string(head[257:265]) == "ustar  \x00":
		return formatTar // damaged or cut short, which reading it will say
	}
	return formatPlain
}

// isTarHeader goes by the checksum, as a v7 tar has no magic number.
func isTarHeader(head []byte) bool {
	const sumStart, sumEnd = 148, 156
	if len(head) < blockSize || bytes.IndexByte(head[:blockSize], 0) < 0 {
		return false
	}
	want, err := strconv.ParseInt(string(bytes.Trim(head[sumStart:sumEnd], " \x00")), 8, 64)
	if err != nil {
		return false
	}
	var unsigned, signed int64 // old tars summed signed bytes
	for i, b := range head[:blockSize] {
		if sumStart <= i && i < sumEnd {
			b = ' '
		}
		unsigned += int64(b)
		signed += int64(int8(b))
	}
	return want == unsigned || want == signed
}

func isZero(data []byte) bool {
	return bytes.Count(data, []byte{0}) == len(data)
}
