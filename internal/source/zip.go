package source

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
)

const (
	zipEncryptedFlag = 1

	zipBzip2 = 12
	zipLZMA  = 14
	zipZstd  = 93
	zipXZ    = 95
)

// zipScanner reads a zip. With uncredited set, the budget has yet to be told
// of its bytes.
func (w *walker) zipScanner(stored *io.SectionReader, uncredited bool) scanner {
	return func(each func(member) error) error {
		var file *zip.File
		open := func(use func(io.Reader) error) error { return w.openZipMember(file, use) }
		unclaimed := uint64(stored.Size())
		return eachZipFile(stored, func(next *zip.File) error {
			file = next
			if file.CompressedSize64 > unclaimed && w.budget.ratio >= 0 {
				return errOverlap
			}
			unclaimed -= file.CompressedSize64
			if uncredited {
				w.budget.packed += declaredSize(file.CompressedSize64) + zipRecordSize
			}
			m := member{name: zipName(file), kind: kindOf(file.Mode()), size: declaredSize(file.UncompressedSize64), open: open}
			switch {
			case m.size == 0 && strings.HasSuffix(m.name, "/"):
				m.kind = memberFolder
			case m.size > 0 && m.kind != memberSymlink:
				m.kind = memberFile // zip gives what it read from a pipe the pipe's mode
			}
			return each(m)
		})
	}
}

func (w *walker) openZipMember(file *zip.File, use func(io.Reader) error) error {
	if file.Flags&zipEncryptedFlag != 0 {
		return errEncrypted
	}
	size := declaredSize(file.UncompressedSize64)
	check := func(r io.Reader) error { return use(&verified{r: r, left: size, want: file.CRC32}) }
	if file.Method == zip.Store || file.Method == zip.Deflate {
		r, err := file.Open()
		if err != nil {
			return err
		}
		defer r.Close()
		return check(w.metered(r))
	}
	raw, err := file.OpenRaw()
	if err != nil {
		return err
	}
	switch file.Method {
	case zipBzip2:
		return w.decompress(formatBzip2, raw, check)
	case zipZstd:
		return w.decompress(formatZstd, raw, check)
	case zipXZ:
		return w.decompress(formatXZ, raw, check)
	case zipLZMA:
		var header [9]byte // a version, the length of the properties, and those
		if _, err := io.ReadFull(raw, header[:]); err != nil {
			return err
		}
		if header[2] != lzmaPropertiesSize {
			return errors.New("bad LZMA header")
		}
		r, err := newLZMAReader(header[4:], file.UncompressedSize64, raw)
		if err != nil {
			return err
		}
		return check(w.metered(r))
	}
	return errMethod
}

// zipName turns the backslashes of a zip made on Windows into slashes.
func zipName(file *zip.File) string {
	const unix, macOS = 3, 19
	creator := file.CreatorVersion >> 8
	if creator == unix || creator == macOS || !strings.Contains(file.Name, `\`) {
		return file.Name
	}
	if utf8.ValidString(file.Name) {
		return strings.ReplaceAll(file.Name, `\`, "/")
	}
	name := []byte(file.Name)
	for i := 0; i < len(name); i++ {
		if name[i] > utf8.RuneSelf {
			i++ // In GBK and Shift-JIS a character's second byte can be a backslash.
		} else if name[i] == '\\' {
			name[i] = '/'
		}
	}
	return string(name)
}
