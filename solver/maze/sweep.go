package maze

// The sweep goes down the maze and remembers only the frontier: the corridor
// ends that cross the line below the last row, one under each cell.
//
// What a row does to an end depends on two neighbouring cells:
//
//	/\   a roof opens a new corridor, with an end under each cell
//	\/   a valley joins the two ends that come down into it
//	//   passes an end one column to the left
//	\\   passes an end one column to the right
//
// Ends have numbers, and the invariant is that each end's link names its mate,
// the other end of its corridor. A valley that joins two mates closes a cycle. Only valleys
// need work of their own, one for every four cells: roofs and passes are
// applied to four columns at once, by masks. A valley right under a roof is the
// smallest cycle, and those are counted 56 columns at once.
//
// A cycle passes two half cells for each row that it goes down or up. Its length is therefore four times its "sum of
// rows": the row numbers of its valleys minus those of its roofs. That sum is all that a corridor has to remember.
//
// The border needs no code. A column of / is imagined on the left and one of \
// on the right, so an end that leaves never meets a valley again.

import (
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// stretch is how many cells of a row are handled at once: whole bytes that fit
// in a word together with the cell on either side.
const stretch = 56

func sweep(ctx context.Context, g *puzzle.Grid) (Answer, error) {
	pace := puzzle.NewPace(ctx)
	if g.Width > maxSweepWidth {
		g = transpose(&pace, g)
	}
	f := frontiers.Get().(*frontier)
	defer frontiers.Put(f)
	f.reset(g.Width)

	smallest := 0
	for y := 0; y < g.Height && pace.Spend(g.Width); y++ {
		above, below := &f.ends[y&1], &f.ends[^y&1]
		if f.unused > f.renumberAt {
			f.renumber(above, g.Width)
		}
		// Bit 0 is the cell left of the stretch, and bit i+1 the stretch's cell i.
		cells := g.Word(0, y)<<1 | 1
		next := f.unused + int(^cells>>1&1) // a roof over the left border has lost its first end
		for x, i := 0, 0; ; i++ {
			roofs := (cells &^ (cells >> 1)) >> 1 & (1<<stretch - 1)
			valleys := (cells >> 1 &^ cells) >> 1 & (1<<stretch - 1)
			closed := valleys & f.roofs[i]
			smallest += bits.OnesCount64(closed)
			f.roofs[i] = roofs
			from := (*window)(above[x*endSize:])
			f.join(from, valleys&^closed, y)
			next = carry((*window)(below[x*endSize:]), from, cells, g.Width-x, next)
			if x += stretch; x >= g.Width {
				break
			}
			cells = g.Word(x, y)<<1 | cells>>stretch&1
		}
		f.open(next, y)
	}
	return Answer{Cycles: f.cycles + smallest, Longest: 4 * max(f.longest.rows(), min(smallest, 1))}, pace.Err()
}

// join links the ends at each valley: bit i stands for the one between cells i and i+1.
func (f *frontier) join(ends *window, valleys uint64, y int) {
	cycles, longest, row := f.cycles, f.longest, newLink(0, y)
	_ = ends[0] // one check for nil, not one for each valley
	for ; valleys != 0; valleys &= valleys - 1 {
		pair := (*[2 * endSize]byte)(ends[endSize:][bits.TrailingZeros64(valleys)&63*endSize:])
		rightEnd := binary.LittleEndian.Uint16(pair[endSize:])
		left, right := f.links[binary.LittleEndian.Uint16(pair[:])]+row, f.links[rightEnd]
		// A cycle is closed without a branch, which could not be predicted.
		closes := (link(left.mate()^rightEnd) - 1) >> 63
		cycles, longest = cycles-int(closes), max(longest, left&closes)
		// sum holds both sums of rows and both mates' numbers. Subtracting a mate's own number leaves the
		// link to the other.
		sum := left + right
		f.links[left.mate()], f.links[right.mate()] = sum-link(left.mate()), sum-link(right.mate())
	}
	f.cycles, f.longest = cycles, longest
}

// carry writes the ends under the first count cells, a stretch at most. Those under roofs get the
// numbers from next on, and carry returns the first number that it left unused.
func carry(below, above *window, cells uint64, count, next int) int {
	numbers, table := uint64(next)*eachEnd, moves
	_, _, _ = below[0], above[0], table[0] // check for nil once, outside the loop
	for at, end := 0, min(count, stretch)*endSize; at < end; at += 4 * endSize {
		at &= 127 // changes nothing, but lets the compiler drop bounds checks
		m := &table[cells&(patterns-1)]
		binary.LittleEndian.PutUint64(below[at+endSize:at+endSize+8],
			binary.LittleEndian.Uint64(above[at:at+8])&m.fromLeft|
				binary.LittleEndian.Uint64(above[at+2*endSize:at+2*endSize+8])&m.fromRight|
				numbers&m.opened+m.rank)
		numbers += m.count
		cells >>= 4
	}
	return int(uint16(numbers))
}

// patterns counts the ways to fill four cells and their two neighbours.
const patterns = 1 << 6

// A move says where the ends under the four cells of a pattern come from.
// Each word has 16 bits for each of those cells.
type move struct {
	fromLeft, fromRight, opened uint64 // masks
	rank                        uint64 // how many opened ends precede this one
	count                       uint64 // how many there are in all
}

var moves = func() *[patterns]move {
	var table [patterns]move
	for pattern := range table {
		m := &table[pattern]
		for cell := range 4 {
			left, slash, right := pattern>>cell&1 == 1, pattern>>(cell+1)&1 == 1, pattern>>(cell+2)&1 == 1
			mask := uint64(0xFFFF) << (16 * cell)
			switch {
			case slash && right:
				m.fromRight |= mask
			case !slash && !left:
				m.fromLeft |= mask
			default:
				m.opened |= mask
				m.rank |= m.count & mask
				m.count += eachEnd
			}
		}
	}
	return &table
}()

// transpose mirrors a maze in its main diagonal. That leaves / and \ as they are, so the answer is the same.
func transpose(pace *puzzle.Pace, g *puzzle.Grid) *puzzle.Grid {
	mirrored := new(puzzle.Grid)
	mirrored.Reset(g.Height, g.Width)
	for x := 0; x < g.Width && pace.Spend(64*g.Height); x += 64 {
		for y := range g.Height {
			for word := g.Word(x, y); word != 0; word &= word - 1 {
				mirrored.Set(y, x+bits.TrailingZeros64(word))
			}
		}
	}
	return mirrored
}
