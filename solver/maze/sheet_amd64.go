//go:build !purego

package maze

// This file sweeps a maze of about the contest's size with AVX2 vectors. Read sweep.go first: the idea and the words
// are the same. Here an end is numbered by the position of its roof, so no number is used twice, and the movement of
// the ends does not depend on any link. The work can then be split into passes over the whole maze, none with a
// branch to mispredict.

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
	// maxPlaces keeps a sheet within frontierSize, and its sweep so short that it need not check for cancellation.
	maxPlaces = 1 << 15
	// maxPitch is the longest line of a sheet, in places. It leaves room for the top border and two rows.
	maxPitch = maxPlaces / 3 &^ (lanes - 1)
	// parts is how many valleys joinParts works on at once.
	parts = 3
)

// A sheet holds a maze as one array of cell positions, called places. The array has a line for the top border and
// then one for each row, each a whole number of vectors long. A line is padded with \ and ends with /. Those are the
// imagined columns on the right of its row and on the left of the next.
type sheet struct {
	links [maxEnds]shortLink

	// These have a bit for each place, and room to read and write whole words.
	slashes [maxPlaces/8 + 16]byte
	joined  [maxPlaces/8 + 16]byte // the cells of the valleys, except those of the smallest cycles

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
	// Pad with \, which makes no valley, since valleys past the last line would be counted.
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

// descend moves the ends down the rows, links the two under each roof, and fills s.valleys and s.rows. It
// returns the number of valleys.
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
	// Pad the count to a multiple of parts with dummy valleys, which join a spare end to itself and close no cycle.
	const spare = maxEnds - 1
	s.links[spare] = spare - 1
	for ; count%parts != 0; count++ {
		s.valleys[count] = [2]uint16{spare, spare}
	}
	return joinParts(s, count/parts)
}

// joinParts splits the valleys into parts of the given size, and joins one valley from each part in turn. The order
// of joins does not matter, and the processor can overlap joins that lie far apart, since they rarely share a link.
//
//go:noescape
func joinParts(s *sheet, size int) (cycles, longest int)
