//go:build !purego

package maze

// A maze of the contest's size is swept in a way that suits vectors. The idea and
// the words are those of sweep.go, but an end is numbered by the place of its roof,
// so no number is used twice, and where the ends go does not depend on any link.
// The work then falls into passes over the whole maze, none with a branch to mispredict.

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	// lanes is how many ends fit in a vector.
	lanes = 16
	// maxPlaces keeps a sheet within frontierSize, and its sweep too short to need a look at the context.
	maxPlaces = 1 << 15
	// maxPitch leaves room for the top border and two rows.
	maxPitch = maxPlaces / 3 &^ (lanes - 1)
	// parts is how many valleys joinParts has in hand at once.
	parts = 3
)

// A sheet holds a maze as one string of places, in lines of whole vectors: first
// the top border, then each row. A line is filled up with \ and ends with /, which
// are the imagined columns on the right of its row and on the left of the next.
type sheet struct {
	links [maxEnds]shortLink

	// These have a bit for each place, and room to read and write whole words.
	slashes [maxPlaces/8 + 16]byte
	joined  [maxPlaces/8 + 16]byte // the cells of the valleys, but for those of the smallest cycles

	ends [2][maxPitch + 2*lanes]uint16 // above and below the row at hand, from one vector left of it

	// For each valley in joined, from the top down: its two ends, and its row.
	valleys [(maxPlaces + lanes) / 2][2]uint16
	rows    [(maxPlaces + lanes) / 2]shortLink //nolint:unused // only the assembly uses it
}

// A shortLink is a link in half the bits. Its sum of rows may wrap around, but that of a whole cycle fits.
type shortLink uint32

var sheets = sync.Pool{New: func() any { return new(sheet) }}

// sweepSheet answers a maze of at least two rows, unless it is too large or the processor lacks the vectors.
func sweepSheet(g *puzzle.Grid) (answer Answer, ok bool) {
	pitch := (g.Width + 2 + lanes - 1) &^ (lanes - 1)
	if !cpu.X86.HasAVX2 || pitch*(g.Height+1) > maxPlaces {
		return Answer{}, false
	}
	s := sheets.Get().(*sheet)
	defer sheets.Put(s)
	s.lay(g, pitch/8)
	smallest := s.findValleys(g.Height, pitch/8)
	for x := range uint16(pitch) {
		// An end that comes from the top border is its own mate.
		s.ends[0][lanes+x], s.links[x] = x, shortLink(x)
	}
	cycles, longest := s.join(descend(s, g.Height, pitch, selections))
	return Answer{Cycles: cycles + smallest, Longest: 4 * max(longest, min(smallest, 1))}, true
}

// lay copies the maze into lines of stride bytes.
func (s *sheet) lay(g *puzzle.Grid, stride int) {
	clear(s.slashes[:stride*(g.Height+1)])
	s.slashes[stride-1] = 1 << 7
	for y := range g.Height {
		line := s.slashes[(y+1)*stride:][:stride]
		copy(line, g.Bits[y*g.Stride:][:g.Stride])
		line[stride-1] |= 1 << 7
	}
}

// findValleys fills s.joined, and returns the count of the smallest cycles.
func (s *sheet) findValleys(height, stride int) (smallest int) {
	// Valleys past the last line would be counted, and \ makes none.
	end := stride * (height + 1)
	binary.LittleEndian.PutUint64(s.slashes[end:], 0)
	var previous uint64
	for at := stride; at < end; at += stretch / 8 {
		cells, above := binary.LittleEndian.Uint64(s.slashes[at:at+8]), binary.LittleEndian.Uint64(s.slashes[at-stride:at-stride+8])
		valleys, roofs := cells>>1&^cells&(1<<stretch-1), above&^(above>>1)
		smallest += bits.OnesCount64(valleys & roofs)
		valleys &^= roofs
		binary.LittleEndian.PutUint64(s.joined[at:at+8], valleys|valleys<<1|previous>>(stretch-1))
		previous = valleys
	}
	for last := 2*stride - 1; last < end; last += stride {
		s.joined[last] &^= 3 << 6 // the imagined columns are not neighbours
	}
	return smallest
}

// descend takes the ends down the rows, links those under each roof, and fills s.valleys and s.rows.
//
//go:noescape
func descend(s *sheet, height, pitch int, selections *[256][16]byte) (valleys int)

// selections holds, for each set of eight ends, the shuffle that moves its members to the front.
var selections = func() *[256][16]byte {
	var table [256][16]byte
	for set := range table {
		shuffle := table[set][:0]
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			first := byte(endSize * bits.TrailingZeros(rest))
			shuffle = append(shuffle, first, first+1)
		}
	}
	return &table
}()

// join links the ends at the first count valleys. It returns the cycles that they close, and the largest sum of rows.
func (s *sheet) join(count int) (cycles, longest int) {
	// The parts are filled up with valleys that join a spare end to itself, and close nothing.
	const spare = maxEnds - 1
	s.links[spare] = spare - 1
	for ; count%parts != 0; count++ {
		s.valleys[count] = [2]uint16{spare, spare}
	}
	return joinParts(s, count/parts)
}

// joinParts takes one valley from each part in turn. The order of joins does not
// matter, and those that lie far apart rarely have to wait for each other.
//
//go:noescape
func joinParts(s *sheet, size int) (cycles, longest int)
