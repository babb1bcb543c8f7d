package game

import (
	"encoding/binary"
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A graph is a board seen as runs: the longest horizontal or vertical stretches
// of free squares, on the board and on one free ring around it. Two runs are
// neighbours where they cross. A segment lies within one run, so the fewest
// segments are the fewest runs on a way from one endpoint to the other.
//
// Each square, ring included, has two places: first all are laid out row by row,
// then again column by column. Every run is thus a range of places, and is named
// by its first. A piece counts as a run of its own, which no other run crosses.
type graph struct {
	board         *puzzle.Grid
	width, height int     // with the ring
	ends          []byte  // a bit for each place that is the last of its run
	openers       []int32 // for each word of ends, the run that holds its first place
	// crossing is an optional table; see tabulate. For each place, it holds the run that crosses there: the run of
	// the same square's other place. The range of a run in it therefore lists the run's neighbours.
	crossing []int32
}

// chunk is how many neighbours are copied at once, whatever the length of the run. Few runs are longer, so the copy
// needs no branch that depends on the length, which the processor would mispredict.
const chunk = 16

func (g *graph) build(pace *puzzle.Pace, board *puzzle.Grid) {
	g.board, g.width, g.height = board, board.Width+2, board.Height+2
	words := g.places()/64 + 1
	g.ends, g.openers, g.crossing = puzzle.Resize(g.ends, 8*(words+1)), puzzle.Resize(g.openers, words), g.crossing[:0]
	g.markEnds(pace)
	run := int32(0)
	for i := 0; i < words && pace.Spend(1); i++ {
		g.openers[i] = run
		if ends := g.word(64 * i); ends != 0 {
			run = int32(64*i + bits.Len64(ends))
		}
	}
}

// tabulate fills crossing, which makes a search faster at four bytes a place.
func (g *graph) tabulate(pace *puzzle.Pace) {
	g.crossing = puzzle.Resize(g.crossing, g.places()+chunk)
	for y := 0; y < g.height && pace.Err() == nil; y++ {
		g.link(pace, g.inRow(0, y), g.width, g.inColumn(0, y), g.height)
	}
	for x := 0; x < g.width && pace.Err() == nil; x++ {
		g.link(pace, g.inColumn(x, 0), g.height, g.inRow(x, 0), g.width)
	}
}

// markEnds fills ends. A run ends at each piece, just before each piece, and at the end of each row and column.
func (g *graph) markEnds(pace *puzzle.Pace) {
	ends := g.ends
	clear(ends)
	mark := func(place int) { ends[place>>3] |= 1 << (place & 7) }
	for y := 0; y < g.height && pace.Spend(1); y++ {
		mark(g.inRow(g.width-1, y))
	}
	for x := 0; x < g.width && pace.Spend(1); x++ {
		mark(g.inColumn(x, g.height-1))
	}
	const stretch = 48 // whole bytes that fit in a word at any offset
	for y := 0; y < g.board.Height && pace.Err() == nil; y++ {
		for x := 0; x < g.board.Width && pace.Spend(stretch); x += stretch {
			pieces, left := g.board.Word(x, y)&(1<<stretch-1), g.inRow(x, y+1)
			word := ends[left>>3:]
			binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|(pieces|pieces<<1)<<(left&7))
			for first, step := g.inColumn(x+1, y), g.height; pieces != 0; pieces &= pieces - 1 {
				above := first + step*bits.TrailingZeros64(pieces)
				pair := ends[above>>3:][:2]
				binary.LittleEndian.PutUint16(pair, binary.LittleEndian.Uint16(pair)|3<<(above&7))
			}
		}
	}
}

// link fills crossing for one row or column, whose length places start at first. Each square's run is written at the
// square's other place. Those places start at other and lie step apart.
func (g *graph) link(pace *puzzle.Pace, first, length, other, step int) {
	const stretch = 56 // as much as endsFrom gives
	run := int32(first)
	for place, end := first, first+length; place < end && pace.Spend(stretch); place += stretch {
		run = spread(g.crossing[other:], step, g.endsFrom(place), run, int32(place), int32(min(place+stretch, end)))
		other += stretch * step
	}
}

// spread is the inner loop of link, for the places up to stop. It returns the run that holds stop.
// Inlined, it would run out of registers.
//
//go:noinline
func spread(crossing []int32, step int, ends uint64, run, place, stop int32) int32 {
	for i := 0; place < stop; i += step {
		crossing[i] = run
		if place++; ends&1 != 0 {
			run = place
		}
		ends >>= 1
	}
	return run
}

// endsFrom returns the bits of at least 57 places, from the given one on.
func (g *graph) endsFrom(place int) uint64 {
	return binary.LittleEndian.Uint64(g.ends[place>>3:place>>3+8]) >> (place & 7)
}

// word returns the word of ends that holds the bit of a place.
func (g *graph) word(place int) uint64 {
	return binary.LittleEndian.Uint64(g.ends[place>>6*8:][:8])
}

// runAt returns the run that holds a place.
func (g *graph) runAt(place int32) int32 {
	run := g.openers[place>>6]
	if before := g.word(int(place)) & (1<<(place&63) - 1); before != 0 {
		run = place&^63 + int32(bits.Len64(before))
	}
	return run
}

func (g *graph) isEnd(place int32) bool { return g.ends[place>>3]>>(place&7)&1 != 0 }

func (g *graph) places() int { return 2 * g.width * g.height }

// inRow and inColumn return the two places of a square. The ring is column and row 0.
func (g *graph) inRow(x, y int) int    { return y*g.width + x }
func (g *graph) inColumn(x, y int) int { return (g.width+x)*g.height + y }

// square returns the column and row of a place.
func (g *graph) square(place int32) (x, y int) {
	p := int(place)
	if p < g.width*g.height {
		return p % g.width, p / g.width
	}
	return p/g.height - g.width, p % g.height
}

// across returns the other place of the same square. step is the distance from there to the other place of the next
// square in the row or column.
func (g *graph) across(place int32) (other, step int32) {
	p, width, height := uint32(place), uint32(g.width), uint32(g.height)
	if p < width*height {
		return int32((width+p%width)*height + p/width), int32(height)
	}
	return int32(p%height*width + p/height - width), int32(width)
}

// maxRuns bounds the runs of free squares: a line has one for every two squares at most.
func maxRuns(width, height int) int { return (width+3)/2*height + (height+3)/2*width + 4 }

// maxLongRuns bounds the runs of two squares or more.
func maxLongRuns(width, height int) int { return (width+3)/3*height + (height+3)/3*width + 4 }

// An exit is a free square next to an endpoint. place is its place in the row or column that it shares with the
// endpoint, and other is its other place.
type exit struct{ place, other int32 }

const maxExits = 4

// exits returns the exits of a square of the board, in the memory of buffer.
func (g *graph) exits(buffer *[maxExits]exit, x, y int) []exit {
	b, exits := g.board, buffer[:0]
	inRow, inColumn, width, height := int32(g.inRow(x, y)), int32(g.inColumn(x, y)), int32(g.width), int32(g.height)
	if x == 1 || !b.At(x-2, y-1) {
		exits = append(exits, exit{inRow - 1, inColumn - height})
	}
	if x == b.Width || !b.At(x, y-1) {
		exits = append(exits, exit{inRow + 1, inColumn + height})
	}
	if y == 1 || !b.At(x-1, y-2) {
		exits = append(exits, exit{inColumn - 1, inRow - width})
	}
	if y == b.Height || !b.At(x-1, y) {
		exits = append(exits, exit{inColumn + 1, inRow + width})
	}
	return exits
}

// exitRuns appends the runs in which a path can leave a square of the board.
func (g *graph) exitRuns(runs []int32, x, y int) []int32 {
	for _, e := range g.exits(new([maxExits]exit), x, y) {
		runs = append(runs, g.runAt(e.place))
	}
	return runs
}
