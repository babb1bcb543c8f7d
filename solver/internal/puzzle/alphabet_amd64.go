//go:build !purego

package puzzle

import "golang.org/x/sys/cpu"

// readVectors does the start of the work of readRows: the rows that end with LF
// and have a vector of src after them.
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

// packRows returns how many of the rows were clean. It writes up to three zeros past each.
//
//go:noescape
func packRows(dst *byte, stride int, src []byte, width, rows int, zero, one byte) int
