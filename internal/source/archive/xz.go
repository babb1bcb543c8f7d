package archive

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

func newXZReader(packed *bufio.Reader) (io.Reader, error) {
	// DictCap is only a minimum: each block gets what its header asks for.
	return xz.ReaderConfig{DictCap: lzma.MinDictCap}.NewReader(&xzGuard{packed: packed})
}

// xzGuard makes two checks that the xz library lacks. The library allocates
// any dictionary that a block asks for, up to 4 GiB, and it takes a stream
// that is cut between blocks for a whole one.
type xzGuard struct {
	packed *bufio.Reader
	last   byte    // the latest byte read
	ending [2]byte // the two bytes that end with the latest nonzero byte
}

func (g *xzGuard) Read(p []byte) (int, error) {
	// The library reads a block header as its size byte and then all the rest.
	if len(p) == int(g.last)*4+3 {
		if rest, err := g.packed.Peek(len(p)); err == nil && xzDictionary(g.last, rest) > maxWindow {
			return 0, errWindow
		}
	}
	n, err := g.packed.Read(p)
	for _, b := range p[:n] {
		if b != 0 {
			g.ending = [2]byte{g.last, b}
		}
		g.last = b
	}
	if err != nil && problem.IsEOF(err) && g.ending != [2]byte{'Y', 'Z'} {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// xzDictionary returns the dictionary size in a block header, or 0 if the
// bytes are not one.
func xzDictionary(sizeByte byte, rest []byte) int64 {
	const hasPackedSize, hasExpandedSize, lzma2Filter = 0x40, 0x80, 0x21
	if len(rest) <= crc32.Size {
		return 0
	}
	fields, sum := rest[:len(rest)-crc32.Size], rest[len(rest)-crc32.Size:]
	if crc32.Update(crc32.ChecksumIEEE([]byte{sizeByte}), crc32.IEEETable, fields) != binary.LittleEndian.Uint32(sum) {
		return 0
	}
	flags, fields := fields[0], fields[1:]
	number := func() uint64 {
		value, width := binary.Uvarint(fields)
		fields = fields[max(width, 0):]
		return value
	}
	for _, flag := range []byte{hasPackedSize, hasExpandedSize} {
		if flags&flag != 0 {
			number()
		}
	}
	if number() != lzma2Filter || number() != 1 || len(fields) == 0 {
		return 0
	}
	size, err := lzma.DecodeDictCap(fields[0])
	if err != nil {
		return 0
	}
	return size
}
