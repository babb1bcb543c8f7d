//go:build !purego

package puzzle

import "golang.org/x/sys/cpu"

// readVectors is the AVX2 fast path of readRows. It reads only rows that end with LF, and stops before a load would
// pass the end of src. It returns how many rows it read.
func (a *Alphabet) readVectors(src []byte, g *Grid, y int) (rows int) {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	rows = min(g.Height-y, (len(src)-vectorSize+1)/(g.Width+1))
	clean := packRows(&g.Bits[y*g.Stride], g.Stride, src, g.Width, rows, a.zero, a.one)
	if clean < rows {
		clear(g.Bits[(y+clean)*g.Stride:][:g.Stride])
	}
	return clean
}

// packRows packs rows of src into dst, and returns how many were clean. It may write up to three zero bytes past each
// row.
//
//go:noescape
func packRows(dst *byte, stride int, src []byte, width, rows int, zero, one byte) int
