package puzzle

import (
	"encoding/binary"
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const (
	eachByte = 0x0101010101010101
	// gather, as a factor, moves the low bits of a word's bytes into its top byte.
	gather = 0x0102040810204080
)

// An Alphabet is the two characters of a clean row. It checks and packs rows
// eight characters at a time: one bit tells the two apart, and the characters
// are valid if they can be rebuilt from that bit alone.
type Alphabet struct{ zero, one byte }

// NewAlphabet returns the alphabet that writes a cell's bit as zero or one.
func NewAlphabet(zero, one byte) *Alphabet { return &Alphabet{zero, one} }

// ReadClean reads rows into g from row y on, for as long as they are exactly as
// wide as g and all in the alphabet. It returns the first row that it left.
func (a *Alphabet) ReadClean(s *text.Scanner, g *Grid, y int) int {
	const maxWidth = 1 << 20 // wider rows would go too long without a look at the context
	for y < g.Height && g.Width <= maxWidth {
		rest := s.Rest()
		if len(rest) < g.Width+wordSize && len(rest) > g.Width {
			// Whole words would reach past the end of the text.
			var padded [64 + 2*wordSize]byte
			if len(rest) <= len(padded)-wordSize {
				copy(padded[:], rest)
				rest = padded[:]
			}
		}
		if len(rest) < g.Width+wordSize {
			break
		}
		end := text.LineEnd(rest[g.Width:])
		if end == 0 {
			break
		}
		if !a.pack(g.Row(y), rest, g.Width) {
			clear(g.Row(y))
			break
		}
		s.Skip(g.Width+end, 1)
		y++
	}
	return y
}

// pack converts the first width characters of src, and reports whether all were valid.
func (a *Alphabet) pack(dst, src []byte, width int) bool {
	zeros, difference := uint64(a.zero)*eachByte, uint64(a.zero^a.one)
	shift := bits.TrailingZeros64(difference) & 63
	var wrong uint64
	last := len(dst) - 1
	for i := range last {
		word := binary.LittleEndian.Uint64(src[i*8:]) ^ zeros
		ones := word >> shift & eachByte
		wrong |= word ^ ones*difference
		dst[i] = byte(ones * gather >> 56)
	}
	word := (binary.LittleEndian.Uint64(src[last*8:]) ^ zeros) & (^uint64(0) >> (-width & 7 * 8))
	ones := word >> shift & eachByte
	dst[last] = byte(ones * gather >> 56)
	return wrong|(word^ones*difference) == 0
}
