package source

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
)

const (
	// maxZipIndex bounds the index, which the library keeps in memory at about
	// four times its size. It has room for three or four million files.
	maxZipIndex = 256 << 20
	// zipRecordSize is the least that a member takes in the index.
	zipRecordSize = 46

	zipEncryptedFlag = 1

	zipBzip2 = 12
	zipLZMA  = 14
	zipZstd  = 93
	zipXZ    = 95
)

var errZipIndex = &problem{message: fmt.Sprintf(
	"is damaged, or lists more than can be read from a zip (an index of %d MiB); repack it as tar", maxZipIndex>>20)}

// zipScanner reads a zip. With uncredited set, the budget has yet to be told
// of its bytes.
func (w *walker) zipScanner(stored *io.SectionReader, uncredited bool) scanner {
	return func(each func(member) error) error {
		reader, err := openZip(stored)
		if err != nil {
			return err
		}
		unclaimed := uint64(stored.Size())
		for _, file := range reader.File {
			if file.CompressedSize64 > unclaimed && w.budget.ratio >= 0 {
				return errOverlap
			}
			unclaimed -= file.CompressedSize64
			if uncredited {
				w.budget.packed += declaredSize(file.CompressedSize64) + zipRecordSize
			}
			m := member{name: zipName(file), kind: kindOf(file.Mode()), size: declaredSize(file.UncompressedSize64)}
			m.open = func(use func(io.Reader) error) error { return w.openZipMember(file, use) }
			switch {
			case m.size == 0 && strings.HasSuffix(m.name, "/"):
				m.kind = memberFolder
			case m.size > 0 && m.kind != memberSymlink:
				m.kind = memberFile // zip gives what it read from a pipe the pipe's mode
			}
			if err := each(m); err != nil {
				return err
			}
		}
		return nil
	}
}

// openZip loads the index. That lies at the end of a zip, so a read far from
// the end shows it to be too large before any of it is loaded.
func openZip(stored *io.SectionReader) (*zip.Reader, error) {
	tail := &tailReader{r: stored, start: stored.Size() - maxZipIndex}
	reader, err := zip.NewReader(tail, stored.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	tail.start = 0 // The members may lie anywhere.
	return reader, nil
}

// tailReader refuses to read before start.
type tailReader struct {
	r     io.ReaderAt
	start int64
}

func (t *tailReader) ReadAt(p []byte, offset int64) (int, error) {
	if 0 <= offset && offset < t.start {
		return 0, errZipIndex
	}
	return t.r.ReadAt(p, offset)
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
