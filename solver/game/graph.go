package game

import (
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A graph is a board seen as runs: the longest horizontal or vertical stretches
// of free squares, on the board and on one free ring around it. Two runs are
// neighbours where they cross. A segment lies within one run, so the fewest
// segments are the fewest runs on a way from one endpoint to the other.
//
// Squares are numbered row by row, ring included. Horizontal runs come first.
type graph struct {
	stride    int32   // squares a row
	vertical  int32   // the first vertical run
	runs      []run   // run 0 stands for none, and is empty
	crossings []int32 // for each free square, its two runs XORed; 0 for a piece
	free      []uint64
	starts    []uint64 // the squares that open a horizontal run
	before    []int32  // how many of those precede each word
	open      []int32  // while building: the vertical run last begun in each column
}

// A run is the squares from first to last.
type run struct{ first, last int32 }

func (g *graph) build(pace *puzzle.Pace, board *puzzle.Grid) {
	stride := board.Width + 2
	squares := stride * (board.Height + 2)
	words := (squares + 63) / 64
	g.stride = int32(stride)
	g.markFree(pace, board, words)

	g.starts, g.before = puzzle.Resize(g.starts, words), puzzle.Resize(g.before, words)
	horizontal, vertical := 0, 0
	for i := 0; i < words && pace.Spend(1); i++ {
		g.starts[i] = g.free[i] &^ g.freeFrom(i*64-1)
		vertical += bits.OnesCount64(g.free[i] &^ g.freeFrom(i*64-stride))
	}
	for p := 0; p < squares && pace.Spend(1); p += stride {
		g.starts[p>>6] |= 1 << (p & 63)
	}
	for i, word := range g.starts {
		g.before[i] = int32(horizontal)
		horizontal += bits.OnesCount64(word)
	}
	if pace.Err() != nil {
		return
	}
	g.vertical = int32(1 + horizontal)
	g.runs = puzzle.Resize(g.runs, 1+horizontal+vertical)
	g.runs[0] = run{first: 0, last: -1}
	g.crossings = puzzle.Resize(g.crossings, squares)
	g.open = puzzle.Resize(g.open, stride)
	h, v, x := int32(0), g.vertical-1, 0
	for p := 0; p < squares && pace.Spend(1); p++ {
		g.crossings[p] = 0
		if g.free[p>>6]>>(p&63)&1 != 0 {
			if g.starts[p>>6]>>(p&63)&1 != 0 {
				h++
				g.runs[h].first = int32(p)
			}
			if p < stride || g.crossings[p-stride] == 0 {
				v++
				g.open[x], g.runs[v].first = v, int32(p)
			}
			g.runs[h].last, g.runs[g.open[x]].last = int32(p), int32(p)
			g.crossings[p] = h ^ g.open[x]
		}
		if x++; x == stride {
			x = 0
		}
	}
}

// markFree lays the rows end to end in g.free, a bit for each free square.
func (g *graph) markFree(pace *puzzle.Pace, board *puzzle.Grid, words int) {
	stride := int(g.stride)
	g.free = puzzle.Resize(g.free, words+1)
	for i := range words {
		g.free[i] = ^uint64(0)
	}
	g.free[words-1] >>= -(stride * (board.Height + 2)) & 63
	g.free[words] = 0
	for y := 0; y < board.Height && pace.Spend(1+board.Stride); y++ {
		for x := 0; x < board.Width; x += 64 {
			pieces, p := board.Word(x, y), (y+1)*stride+x+1
			g.free[p>>6] &^= pieces << (p & 63)
			g.free[p>>6+1] &^= pieces >> 1 >> (^p & 63)
		}
	}
}

// freeFrom returns the bits of the 64 squares from p on; those before the first are 0.
func (g *graph) freeFrom(p int) uint64 {
	if p < 0 {
		return g.free[0] << -p
	}
	return g.free[p>>6]>>(p&63) | g.free[p>>6+1]<<1<<(^p&63)
}

// step returns the distance between neighbouring squares of run r.
func (g *graph) step(r int32) int32 {
	if r >= g.vertical {
		return g.stride
	}
	return 1
}

func (g *graph) square(column, row int) int32 { return int32(row)*g.stride + int32(column) }

// runsAt returns the runs through square p, or 0 and 0 for a piece.
func (g *graph) runsAt(p int32) (horizontal, vertical int32) {
	crossing := g.crossings[p]
	horizontal = g.before[p>>6] + int32(bits.OnesCount64(g.starts[p>>6]<<(^p&63)))
	if crossing == 0 {
		horizontal = 0
	}
	return horizontal, horizontal ^ crossing
}

// exits are the runs in which a path can leave a square, 0 where a piece is in the way.
type exits [4]int32

func (g *graph) exitsOf(p int32) exits {
	left, _ := g.runsAt(p - 1)
	right, _ := g.runsAt(p + 1)
	_, up := g.runsAt(p - g.stride)
	_, down := g.runsAt(p + g.stride)
	return exits{left, right, up, down}
}
