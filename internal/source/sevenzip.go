package source

import (
	"errors"
	"io"

	"github.com/bodgit/sevenzip"

	"github.com/puzzleq/puzzleq/internal/source/format"
)

var errEarlierDamage = errors.New("it follows a damaged file in a solid archive")

// sevenZipScanner reads a 7z. With uncredited set, the budget has yet to be
// told of its bytes.
func (w *walker) sevenZipScanner(stored *io.SectionReader, uncredited bool) scanner {
	if uncredited {
		w.budget.packed += stored.Size()
	}
	return func(each func(member) error) error {
		reader, refused, err := w.openSevenZip(stored)
		if err != nil {
			return err
		}
		block := solidBlock{w: w, err: refused[0]}
		for _, file := range reader.File {
			m := member{name: file.Name, kind: kindOf(file.Mode()), size: declaredSize(file.UncompressedSize)}
			if m.size > 0 && file.Stream != block.number {
				block = solidBlock{w: w, number: file.Stream, err: refused[file.Stream]}
			}
			var read int64
			m.open = func(use func(io.Reader) error) (err error) {
				read, err = block.open(file, use)
				return err
			}
			if err := each(m); err != nil {
				return err
			}
			block.passedOver = min(block.passedOver+min(m.size-read, 1<<60), 1<<60)
		}
		return nil
	}
}

// openSevenZip also returns, by their numbers, the blocks that must not be decoded.
func (w *walker) openSevenZip(stored *io.SectionReader) (reader *sevenzip.Reader, refused map[int]error, err error) {
	defer recoverAsError(&err)
	if stored.Size() == sevenZipStartSize && isEmpty7z(stored) {
		return &sevenzip.Reader{}, nil, nil
	}
	index, coders, err := w.load7zIndex(stored)
	if err != nil {
		return nil, nil, err
	}
	refused = limitCoders(coders)
	stored = with7zIndex(stored, index)
	reader, err = sevenzip.NewReader(haltingReader{w, stored}, stored.Size())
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
	w      *walker
	number int
	// passedOver is what the library must decode to reach the next member.
	passedOver int64
	// err spares each later member from decoding up to the same fault.
	err error
}

// open calls use with the content of file, and returns how much of it was read.
func (b *solidBlock) open(file *sevenzip.File, use func(io.Reader) error) (int64, error) {
	size := declaredSize(file.UncompressedSize)
	if size == 0 {
		return 0, use(failedReader{io.EOF})
	}
	if b.err != nil {
		return 0, b.err
	}
	if err := b.w.budget.charge(b.passedOver); err != nil {
		return 0, err
	}
	b.passedOver = 0
	r, err := openSevenZipFile(file)
	if err != nil {
		b.err = err
		return 0, err
	}
	defer r.Close()
	decoded := b.w.metered(r)
	// The library checks no member's checksum.
	content := &verified{r: decoded, left: size, want: file.CRC32, sumOptional: true}
	err = use(content)
	if ignoreEOF(decoded.err) != nil {
		b.err = errEarlierDamage
	}
	return size - content.left, err
}

func openSevenZipFile(file *sevenzip.File) (r io.ReadCloser, err error) {
	defer recoverAsError(&err)
	return file.Open()
}

// haltingReader stops the library when the walk ends.
type haltingReader struct {
	w *walker
	r io.ReaderAt
}

func (h haltingReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := h.w.halted(); err != nil {
		return 0, err
	}
	return h.r.ReadAt(p, offset)
}
