package puzzle

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// wordSize is the padding after the last row, in bytes. It lets any row be read in whole 64-bit words.
const wordSize = 8

// A Grid holds one bit a cell. Rows take whole bytes, so a thin grid stays small;
// cell x is bit x%8 of byte x/8, and the bits past Width are 0.
type Grid struct {
	Width, Height int
	Stride        int // bytes per row
	Bits          []byte
}

// GridSize returns the bytes that a grid takes.
func GridSize(width, height int) int { return (width+7)/8*height + wordSize }

// Reset makes g an all-zero grid of the given size, reusing its memory.
func (g *Grid) Reset(width, height int) {
	g.Width, g.Height, g.Stride = width, height, (width+7)/8
	g.Bits = Resize(g.Bits, GridSize(width, height))
	clear(g.Bits)
}

// At returns the bit of the cell in column x and row y, both from 0.
func (g *Grid) At(x, y int) bool { return g.Bits[y*g.Stride+x>>3]>>(x&7)&1 != 0 }

// Set sets a cell's bit.
func (g *Grid) Set(x, y int) { g.Bits[y*g.Stride+x>>3] |= 1 << (x & 7) }

// Word returns 64 cells of row y, starting at column x. x must be a multiple of 8 and below Width.
func (g *Grid) Word(x, y int) uint64 {
	word := binary.LittleEndian.Uint64(g.Bits[y*g.Stride+x>>3:])
	if left := g.Width - x; left < 64 {
		word &= 1<<(left&63) - 1
	}
	return word
}

// Fits reports whether a grid of positive sides is within MaxCells.
func Fits(width, height int) bool { return int64(width)*int64(height) <= MaxCells }

// FromRows returns the grid whose rows are written with the characters of a.
func FromRows(rows []string, a *Alphabet) (Grid, error) {
	var g Grid
	if len(rows) == 0 || rows[0] == "" {
		return g, errors.New("the grid has no cells")
	}
	if !Fits(len(rows[0]), len(rows)) {
		return g, fmt.Errorf("the grid has more than %d cells", MaxCells)
	}
	g.Reset(len(rows[0]), len(rows))
	for y, row := range rows {
		if len(row) != g.Width {
			return g, fmt.Errorf("row %d has length %d, expected %d", y+1, len(row), g.Width)
		}
		for x := range len(row) {
			if row[x] == a.one {
				g.Set(x, y)
			} else if row[x] != a.zero {
				return g, fmt.Errorf("row %d has %q in column %d, expected %q or %q", y+1, row[x], x+1, a.one, a.zero)
			}
		}
	}
	return g, nil
}

// Resize returns a slice of n elements with arbitrary content, reusing s if it can.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Reserve makes room for n more values by doubling the capacity. append would grow a large slice by only a quarter each
// time, and leave four times its size as garbage.
func Reserve(values []int32, n int) []int32 {
	if len(values)+n <= cap(values) {
		return values
	}
	return append(make([]int32, 0, 2*len(values)+n), values...)
}
