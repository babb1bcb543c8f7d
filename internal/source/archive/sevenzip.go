package archive

import (
	"errors"
	"io"
	"strings"

	"github.com/bodgit/sevenzip"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

var errEarlierDamage = errors.New("it follows a damaged file in a solid archive")

// Scan7z reads a 7z, and credits its bytes if it is the outermost file.
func (u *Unpacker) Scan7z(stored *io.SectionReader, outermost bool, each func(Member) error) error {
	if outermost {
		u.Credit(stored.Size())
	}
	reader, refused, err := u.openSevenZip(stored)
	if err != nil {
		return err
	}
	block := solidBlock{u: u, err: refused[0]}
	for _, file := range reader.File {
		m := Member{Name: file.Name, Kind: kindOf(file.Mode()), Size: declaredSize(file.UncompressedSize)}
		if m.Size > 0 && file.Stream != block.number {
			block = solidBlock{u: u, number: file.Stream, err: refused[file.Stream]}
		}
		var read int64
		m.Open = func(use func(io.Reader) error) (err error) {
			read, err = block.open(file, use)
			return err
		}
		if err := each(m); err != nil {
			return err
		}
		block.passedOver = min(block.passedOver+min(m.Size-read, 1<<60), 1<<60)
	}
	return nil
}

// openSevenZip opens a 7z. It also returns the blocks that must not be decoded, by number, with an error for each.
func (u *Unpacker) openSevenZip(stored *io.SectionReader) (reader *sevenzip.Reader, refused map[int]error, err error) {
	defer recoverAsError(&err)
	if stored.Size() == sevenZipStartSize && isEmpty7z(stored) {
		return &sevenzip.Reader{}, nil, nil
	}
	index, coders, err := u.load7zIndex(stored)
	if err != nil {
		return nil, nil, err
	}
	refused = limitCoders(coders)
	stored = with7zIndex(stored, index)
	reader, err = sevenzip.NewReader(haltingReader{u, stored}, stored.Size())
	return reader, refused, err
}

// isEmpty7z recognises an archive with no index, which the library refuses.
func isEmpty7z(stored io.ReaderAt) bool {
	var indexPlace [20]byte
	_, err := stored.ReadAt(indexPlace[:], sevenZipStartSize-20)
	return err == nil && format.IsZero(indexPlace[:])
}

// solidBlock is a run of members that are compressed as one stream.
type solidBlock struct {
	u      *Unpacker
	number int
	// passedOver counts the unread bytes that the library must decode to reach the next member.
	passedOver int64
	// err is the block's first failure. Later members fail at once, instead of decoding up to the same place.
	err error
}

// open calls use with the content of file, and returns how much of it was read.
func (b *solidBlock) open(file *sevenzip.File, use func(io.Reader) error) (int64, error) {
	size := declaredSize(file.UncompressedSize)
	if size == 0 {
		return 0, use(strings.NewReader(""))
	}
	if b.err != nil {
		return 0, b.err
	}
	if err := b.u.Charge(b.passedOver); err != nil {
		return 0, err
	}
	b.passedOver = 0
	r, err := openSevenZipFile(file)
	if err != nil {
		b.err = err
		return 0, err
	}
	defer r.Close()
	decoded := &meter{u: b.u, decoder: r}
	// The library checks no member's checksum.
	content := &verified{r: decoded, left: size, want: file.CRC32, sumOptional: true}
	err = use(content)
	if problem.IgnoreEOF(decoded.err) != nil {
		b.err = errEarlierDamage
	}
	return size - content.left, err
}

func openSevenZipFile(file *sevenzip.File) (r io.ReadCloser, err error) {
	defer recoverAsError(&err)
	return file.Open()
}
