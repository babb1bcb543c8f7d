package maze

import (
	"encoding/binary"
	"sync"
)

const (
	// maxSweepWidth is the side of the largest square maze that is allowed. A wider maze is transposed
	// before the sweep.
	maxSweepWidth = 5000
	// An end's number has 16 bits, so that four fit in a word.
	endSize = 2
	eachEnd = 0x0001_0001_0001_0001
	maxEnds = 1 << 16
	// spareEnds is how many numbers may be used up between two renumberings, beyond those for a few rows. It is small
	// so that the links in use stay in the first-level cache.
	spareEnds = 2048
	// frontierSize bounds the bytes of a frontier.
	frontierSize = 8*maxEnds + 16*maxSweepWidth
)

// A window is the part of a line that one stretch of cells needs. It starts one column to the left of the stretch.
type window [(64 + 8) * endSize]byte

// A line holds the numbers of the ends under a row. It starts one column to the left of the maze.
type line [maxSweepWidth*endSize + len(window{})]byte

// A link describes the corridor of an end. The low bits have the number of the corridor's other end, its mate. The
// high half has the corridor's sum of rows, from which its length follows (see sweep.go).
type link int64

func newLink(mate uint16, rows int) link { return link(rows)<<32 | link(mate) }

func (l link) mate() uint16 { return uint16(l) }
func (l link) rows() int    { return int(l >> 32) }

// A frontier is the state of a sweep. The comment at the top of sweep.go explains ends, mates, roofs and valleys.
type frontier struct {
	links [maxEnds]link
	ends  [2]line                           // above and below the current row; the two swap for each row
	roofs [maxSweepWidth/stretch + 1]uint64 // of the row above

	unused, renumberAt int // the first free number, always even, and its limit
	cycles             int
	longest            link // of the longest cycle; links are ordered by their sums of rows

	moved [maxSweepWidth]link // of each column's end, during a renumbering
}

var frontiers = sync.Pool{New: func() any { return new(frontier) }}

// reset starts a sweep. Each column gets a corridor whose other end stays at the top border.
func (f *frontier) reset(width int) {
	f.unused, f.renumberAt, f.cycles, f.longest = 0, spareEnds+8*width, 0, 0
	clear(f.roofs[:width/stretch+1])
	for x := range width {
		f.ends[0].set(x, uint16(2*x))
	}
	f.open(2*width, 0)
}

// open makes the ends from f.unused up to next into corridors that start in row
// y, each from an even number to the following one. It may prepare a few more.
func (f *frontier) open(next, y int) {
	first := newLink(uint16(f.unused), -y)
	for end := f.unused; end < next; end, first = end+8, first+8 {
		l := (*[8]link)(f.links[end : end+8])
		l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7] = first+1, first, first+3, first+2, first+5, first+4, first+7, first+6
	}
	f.unused = next + next&1
}

// renumber frees the numbers of ends that have left the frontier. The end in
// column x becomes 2x, and its mate, if that has left, 2x+1.
func (f *frontier) renumber(ends *line, width int) {
	for x := range width {
		end := ends.at(x)
		f.moved[x], f.links[end] = f.links[end], link(x) // links briefly maps each end to its column
	}
	for x, old := range f.moved[:width] {
		mate := 2*x + 1
		if column := int(f.links[old.mate()].mate()); column < width && ends.at(column) == old.mate() {
			mate = 2 * column
		}
		f.moved[x] = newLink(uint16(mate), old.rows())
	}
	for x, moved := range f.moved[:width] {
		ends.set(x, uint16(2*x))
		f.links[2*x] = moved
	}
	f.unused = 2 * width
}

func (l *line) at(x int) uint16 { return binary.LittleEndian.Uint16(l[(x+1)*endSize:]) }

func (l *line) set(x int, end uint16) { binary.LittleEndian.PutUint16(l[(x+1)*endSize:], end) }
