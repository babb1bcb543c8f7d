package puzzle

import (
	"encoding/binary"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const (
	eachByte = 0x0101010101010101
	// Multiplying a word by gather moves the low bit of each of its bytes into its top byte.
	gather = 0x0102040810204080
	// vectorSize is how many bytes the assembly loads at once. A load may reach past the end of a row.
	vectorSize = 32
	// maxPadded is the longest end of a text that is copied to a padded buffer. It is enough for the last row of a grid
	// of the contest's size.
	maxPadded = 96
)

// An Alphabet is the two ASCII characters of a clean row, one in the contest's exact format. It checks and packs rows
// eight characters at a time: each character gives one bit, and they are valid if those bits rebuild them.
type Alphabet struct{ zero, one byte }

// NewAlphabet returns the alphabet that writes a cell's bit as zero or one.
func NewAlphabet(zero, one byte) *Alphabet { return &Alphabet{zero, one} }

// ReadClean reads rows into g from row y on, for as long as they are exactly as wide as g and use only the alphabet. It
// returns the index of the first row that it did not read.
func (a *Alphabet) ReadClean(s *text.Scanner, g *Grid, y int) int {
	// Read at most 2*stint bytes between checks of the context. That is room for at least one row.
	const stint = 1 << 20
	for y < g.Height && g.Width <= stint {
		rest := s.Rest()
		rest = rest[:min(len(rest), 2*stint)]
		if len(rest) < g.Width+vectorSize && len(rest) <= maxPadded {
			// Copy to a padded buffer, since loading a whole vector would read past the end of the text.
			var padded [maxPadded + vectorSize]byte
			copy(padded[:], rest)
			rest = padded[:]
		}
		if rows := a.readVectors(rest, g, y); rows > 0 {
			s.Skip(rows*(g.Width+1), rows)
			y += rows
			continue
		}
		size, rows, ends := a.readRows(rest, g, y)
		if rows == 0 {
			break
		}
		if ends != '\n' {
			s.SawCR()
		}
		s.Skip(size, rows)
		y += rows
	}
	return y
}

// readRows reads clean rows for as long as at least wordSize bytes of src follow them. It returns how many bytes and
// rows it read, and the first bytes of their line ends ORed together.
func (a *Alphabet) readRows(src []byte, g *Grid, y int) (size, rows int, ends byte) {
	for dst := g.Bits[y*g.Stride:]; y+rows < g.Height && size+g.Width+wordSize <= len(src); rows++ {
		row, end := dst[rows*g.Stride:][:g.Stride], text.LineEnd(src[size+g.Width:])
		if end == 0 || !a.pack(row, src[size:], g.Width) {
			clear(row)
			break
		}
		ends |= src[size+g.Width]
		size += g.Width + end
	}
	return size, rows, ends
}

// AppendRows appends the clean rows of g.
func (a *Alphabet) AppendRows(dst []byte, g *Grid) []byte {
	dst = slices.Grow(dst, (g.Width+1)*g.Height)
	symbols := [2]byte{a.zero, a.one}
	for y := range g.Height {
		row := g.Bits[y*g.Stride:]
		for x := range g.Width {
			dst = append(dst, symbols[row[x>>3]>>(x&7)&1])
		}
		dst = append(dst, '\n')
	}
	return dst
}

// pack converts the first width characters of src, and reports whether all were valid.
func (a *Alphabet) pack(dst, src []byte, width int) bool {
	zeros, difference := uint64(a.zero)*eachByte, uint64(a.zero^a.one)
	var wrong uint64
	last := len(dst) - 1
	for i := range dst[:last] {
		word := binary.LittleEndian.Uint64(src[i*8:i*8+8]) ^ zeros
		ones := nonZero(word)
		wrong |= word ^ ones*difference
		dst[i] = byte(ones * gather >> 56)
	}
	word := (binary.LittleEndian.Uint64(src[last*8:last*8+8]) ^ zeros) & (^uint64(0) >> (-width & 7 * 8))
	ones := nonZero(word)
	dst[last] = byte(ones * gather >> 56)
	return wrong|(word^ones*difference) == 0
}

// nonZero returns a word with 1 in each byte that is not 0 in word. The bytes of word must be ASCII.
func nonZero(word uint64) uint64 { return (word + 0x7F*eachByte) >> 7 & eachByte }
