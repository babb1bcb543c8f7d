package archive

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
)

// zipName turns the backslashes of a zip made on Windows into slashes.
func zipName(file *zip.File) string {
	const unix, macOS = 3, 19
	stored, creator := unicodePath(file), file.CreatorVersion>>8
	if creator == unix || creator == macOS || !strings.Contains(stored, `\`) {
		return stored
	}
	if utf8.ValidString(stored) {
		return strings.ReplaceAll(stored, `\`, "/")
	}
	name := []byte(stored)
	for i := 0; i < len(name); i++ {
		if name[i] > utf8.RuneSelf {
			i++ // In GBK and Shift-JIS a character's second byte can be a backslash.
		} else if name[i] == '\\' {
			name[i] = '/'
		}
	}
	return string(name)
}

// unicodePath returns the name in the Unicode Path field, or else the name in the header. The field holds a checksum
// of the header's name, and is ignored if that does not match, as after a rename.
func unicodePath(file *zip.File) string {
	const fieldID, fieldHeaderSize, version, nameAt = 0x7075, 4, 1, 5
	for extra := file.Extra; len(extra) >= fieldHeaderSize; {
		id, end := binary.LittleEndian.Uint16(extra), fieldHeaderSize+int(binary.LittleEndian.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		field := extra[fieldHeaderSize:end]
		if id == fieldID && len(field) > nameAt && field[0] == version && utf8.Valid(field[nameAt:]) &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[nameAt:])
		}
		extra = extra[end:]
	}
	return file.Name
}
