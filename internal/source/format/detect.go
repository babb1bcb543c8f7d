package format

import (
	"bytes"
	"path"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// BlockSize is the size of a tar header, which is the longest signature.
const BlockSize = 512

// Detect recognises a format from the first BlockSize bytes or more. The name
// counts only where the content leaves a doubt.
func Detect(head []byte, name string) *Format {
	head = head[:min(len(head), BlockSize)]
	found, ext := Signature(head), strings.ToLower(path.Ext(name))
	if found == zip && label.IsZippedDocumentExt(ext) {
		return plain
	}
	if found != plain {
		return found
	}
	named := namedBy(name, ext)
	switch {
	case named == nil && isTarInSomething(name, ext) && !IsText(head):
		return unknown
	case named == nil:
		return plain
	case named == ar && has(head, 0, "!<arch>\n"): // an ar archive may be all text
		return ar
	case len(head) == 0:
		return unknown
	case IsText(head):
		return misnamed
	case ext[1] == 't' && len(head) == BlockSize && IsZero(head):
		return tar // an empty tar is all zeros
	case named.Kind == Unsupported, named.magic == nil, named.Kind == LZMA && mayBeLZMA(head):
		return named
	}
	return unknown
}

// namedBy returns the format that the suffix ext of name stands for, or nil.
func namedBy(name, ext string) *Format {
	// Only a capital .Z is sure to mean compress, while 1.z may be anything.
	if ext == ".z" && strings.HasSuffix(name, ext) && !strings.HasSuffix(strings.ToLower(name), ".tar.z") {
		return nil
	}
	return bySuffix[ext]
}

// isTarInSomething reports whether name is like a.tar.xyz, and not that of a signature.
func isTarInSomething(name, ext string) bool {
	stem := name[:len(name)-len(path.Ext(name))]
	return strings.EqualFold(path.Ext(stem), ".tar") && ext != ".sig" && ext != ".torrent"
}

// IsZipName reports whether name ends like a zip's.
func IsZipName(name string) bool { return bySuffix[strings.ToLower(path.Ext(name))] == zip }

// Signature recognises a format by content alone. Its Kind is Plain if there is none.
func Signature(head []byte) *Format {
	head = head[:min(len(head), BlockSize)]
	if len(head) > 1 && isDigit(head[0]) && (isDigit(head[1]) || head[1] <= ' ') && bytes.IndexByte(head, 0) < 0 {
		return plain // Puzzles start with a number, so this saves the search for most files.
	}
	if IsTarHeader(head) { // first, because a tar starts with an arbitrary name
		return tar
	}
	for _, f := range formats {
		// Some signatures are mere letters, which a text may open with as well.
		if f.magic != nil && f.magic(head) && (f.Kind != Unsupported || !IsText(head)) {
			return f
		}
	}
	return plain
}

// IsTarHeader reports whether head starts with a tar header. It tests the checksum, as a v7 tar has no magic number.
func IsTarHeader(head []byte) bool {
	const sumStart, sumEnd = 148, 156
	if len(head) < BlockSize || bytes.IndexByte(head[:BlockSize], 0) < 0 {
		return false
	}
	want, err := strconv.ParseInt(string(bytes.Trim(head[sumStart:sumEnd], " \x00")), 8, 64)
	if err != nil {
		return false
	}
	var unsigned, signed int64 // old tars summed signed bytes
	for i, b := range head[:BlockSize] {
		if sumStart <= i && i < sumEnd {
			b = ' '
		}
		unsigned += int64(b)
		signed += int64(int8(b))
	}
	return want == unsigned || want == signed
}

// IsZero reports whether every byte is 0.
func IsZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
