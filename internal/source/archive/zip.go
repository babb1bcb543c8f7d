package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	// maxZipIndex bounds the index, which the library keeps in memory at about
	// four times its size. It has room for three or four million files.
	maxZipIndex = 256 << 20
	// zipRecordSize is the least that a member takes in the index.
	zipRecordSize = 46

	zipEncryptedFlag = 1

	zipBzip2   = 12
	zipLZMA    = 14
	zipOldZstd = 20
	zipZstd    = 93
	zipXZ      = 95
)

var errZipIndex = problem.New(fmt.Sprintf(
	"is damaged, or lists more than can be read from a zip (an index of %d MiB); repack it as tar", maxZipIndex>>20))

// ScanZip reads a zip, and credits its bytes if it is the outermost file.
func (u *Unpacker) ScanZip(stored *io.SectionReader, outermost bool, each func(Member) error) error {
	reader, err := openZip(stored)
	if isSpanned(stored, reader) {
		return ErrSpanned
	}
	if err != nil {
		return err
	}
	unclaimed := uint64(stored.Size())
	for i, file := range reader.File {
		reader.File[i] = nil // Free the index as the scan goes.
		if file.CompressedSize64 > unclaimed && u.ratio >= 0 {
			return errOverlap
		}
		unclaimed -= file.CompressedSize64
		if outermost {
			u.Credit(declaredSize(file.CompressedSize64) + zipRecordSize)
		}
		m := Member{Name: zipName(file), Kind: kindOf(file.Mode()), Size: declaredSize(file.UncompressedSize64)}
		m.Open = func(use func(io.Reader) error) error { return u.openZipMember(file, use) }
		switch {
		case m.Size == 0 && strings.HasSuffix(m.Name, "/"):
			m.Kind = Folder
		case m.Size > 0 && m.Kind != Symlink:
			m.Kind = File // the zip program gives data read from a pipe the mode of a pipe
		}
		if err := each(m); err != nil {
			return err
		}
	}
	return nil
}

// openZip opens a zip. Unlike the library, it also finds a zip64 after a prefix that the offsets do not include.
func openZip(stored *io.SectionReader) (*zip.Reader, error) {
	reader, err := loadZipIndex(stored)
	if errors.Is(err, zip.ErrFormat) {
		for _, start := range format.ZipStarts(stored) {
			if reader, err := loadZipIndex(io.NewSectionReader(stored, start, stored.Size()-start)); err == nil {
				return reader, nil
			}
		}
	}
	return reader, err
}

// isSpanned reports whether stored is the first or last file of a spanned zip. Some programs write a wrong disk number
// into an ordinary zip, so a zip whose first member can be found does not count as spanned.
func isSpanned(stored *io.SectionReader, opened *zip.Reader) bool {
	if opened != nil {
		if len(opened.File) == 0 {
			return false
		}
		if _, err := opened.File[0].DataOffset(); err == nil {
			return false
		}
	}
	end, found := format.ZipEndOf(stored)
	return end.Spanned || !found && format.StartsSpannedZip(stored)
}

// loadZipIndex loads a zip's index, unless it is over maxZipIndex. The index lies at the end of the zip, so a read far
// from the end shows that it is too large before any of it is loaded.
func loadZipIndex(stored *io.SectionReader) (*zip.Reader, error) {
	tail := &tailReader{r: &windowReader{r: stored}, start: stored.Size() - maxZipIndex}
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

func (u *Unpacker) openZipMember(file *zip.File, use func(io.Reader) error) error {
	if file.Flags&zipEncryptedFlag != 0 {
		return ErrEncrypted
	}
	size := declaredSize(file.UncompressedSize64)
	check := func(r io.Reader) error { return use(&verified{r: r, left: size, want: file.CRC32}) }
	raw, err := file.OpenRaw()
	if err != nil {
		return err
	}
	switch file.Method {
	case zip.Store:
		return check(u.Metered(raw))
	case zip.Deflate:
		packed, inflater := buffered(raw), flateReaders.Get().(io.Reader)
		defer release(packed)
		defer flateReaders.Put(inflater)
		_ = inflater.(flate.Resetter).Reset(packed, nil) // It never fails.
		return check(u.Metered(inflater))
	case zipBzip2:
		return u.Decompress(format.Bzip2, raw, check)
	case zipZstd, zipOldZstd:
		return u.Decompress(format.Zstd, raw, check)
	case zipXZ:
		return u.Decompress(format.XZ, raw, check)
	case zipLZMA:
		var header [9]byte // a version, the length of the properties, and the properties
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
		return check(u.Metered(r))
	}
	return unsupportedZipMethod(file.Method)
}

// otherZipMethods names the methods that no maintained library reads.
var otherZipMethods = map[uint16]string{
	1: "Shrink", 2: "Reduce", 3: "Reduce", 4: "Reduce", 5: "Reduce", 6: "Implode", 9: "Deflate64", 10: "PKWARE DCL Implode",
	16: "IBM CMPSC", 18: "IBM TERSE", 19: "IBM LZ77", 94: "MP3", 96: "WinZip JPEG", 97: "WavPack", 98: "PPMd",
}

func unsupportedZipMethod(method uint16) error {
	name := cmp.Or(otherZipMethods[method], fmt.Sprint("number ", method))
	tool := "the program that made it"
	switch name {
	case "Deflate64", "Shrink", "Implode":
		tool = "unzip or 7z x"
	case "PPMd", "Reduce":
		tool = "7z x"
	}
	return problem.New(fmt.Sprintf("uses an unsupported compression method, %s; unpack the zip with %s, and use the unpacked folder", name, tool))
}
