// Package textfile decodes puzzle files and expected answers, so that the
// solver, the verdict and the web page all read the same text.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// ctrlZ ends text files written by DOS programs.
	ctrlZ         = 0x1A
	byteOrderMark = "\uFEFF"
)

// Decode returns data as UTF-8 without a byte order mark or a final Ctrl-Z.
// It copies only UTF-16, and leaves any other bytes as they are, valid or not.
func Decode(data []byte) []byte {
	if utf16 := detectUTF16(data); utf16 != nil {
		out := make([]byte, 0, DecodedSize(data))
		// DOS appends Ctrl-Z as one byte, which is half a character here.
		if len(data)%2 == 1 {
			data = bytes.TrimSuffix(data, []byte{ctrlZ})
		}
		data, _, _ = transform.Append(utf16.NewDecoder(), out, data) // damage gives U+FFFD, not an error
	}
	return trimCtrlZ(bytes.TrimPrefix(data, []byte(byteOrderMark)))
}

// Mark names what sets data apart from plain text: "UTF-16", "a byte order mark", or "" if nothing does.
func Mark(data []byte) string {
	switch {
	case detectUTF16(data) != nil:
		return "UTF-16"
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		return "a byte order mark"
	}
	return ""
}

// DecodedSize bounds the bytes that Decode allocates for the text of data.
func DecodedSize(data []byte) int {
	if detectUTF16(data) == nil {
		return 0
	}
	return len(data)/2*3 + utf8.UTFMax
}

// These decode a byte order mark like any other character.
var (
	littleEndian = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	bigEndian    = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// detectUTF16 returns nil unless data is UTF-16. Without a byte order mark, two
// opening characters that each have one zero byte give it away.
func detectUTF16(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return littleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return bigEndian
	case len(data) < 4:
		return nil
	case data[1] == 0 && data[3] == 0 && data[0] != 0 && data[2] != 0:
		return littleEndian
	case data[0] == 0 && data[2] == 0 && data[1] != 0 && data[3] != 0:
		return bigEndian
	}
	return nil
}

// trimCtrlZ drops a final Ctrl-Z, with any further Ctrl-Zs and line ends after it.
func trimCtrlZ(data []byte) []byte {
	const maxPadding = 512 // one disk sector
	end := len(data)
	for i := len(data) - 1; i >= max(0, len(data)-maxPadding); i-- {
		if data[i] == ctrlZ {
			end = i
		} else if data[i] != '\n' && data[i] != '\r' {
			break
		}
	}
	return data[:end]
}
