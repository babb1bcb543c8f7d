package game

import (
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	// floodPairs is how many pairs a flood answers at once. A vector has two bits for each pair, one for each end.
	floodPairs = 64 * vectorWords / 2
	// vectorWords is the size of a vector in 64-bit words.
	vectorWords = 4
	// maxDepth limits the passes of a flood. On a winding board each pass gains little but still visits every run, so
	// a search does the rest.
	maxDepth = 48
	// unanswered marks the pairs that a flood leaves to a search.
	unanswered = -2
)

// A flood answers many pairs of a small board at once. Like a search (see search.go), it grows a wave from each end
// of a pair. Every run has a vector with a bit for each wave that has reached it. In one pass over the network, each
// run takes on the bits of its neighbours, which grows all waves by a segment.
//
// The words of a vector go in twos: the waves from the first ends of 64 pairs,
// then those from their second ends.
type flood struct {
	network    network
	now, grown []uint64 // the vectors of all nodes
}

// A growth says what one pass did to each wave, with a bit for each as in a vector. In touched and met, only the
// words of the first ends are used.
type growth struct {
	advanced [vectorWords]uint64 // the wave reached a new run
	touched  [vectorWords]uint64 // the first wave before the pass shares a run with the second after it
	met      [vectorWords]uint64 // the two waves share a run after the pass
}

// floods reports whether a flood can answer the pairs of a board, and sooner than a search would.
func floods(width, height, pairs int) bool {
	return maxRuns(width, height) < maxNodes && pairs >= (width+height)/4
}

// floodMemory bounds the bytes of a flood on a board up to this size. It includes the table of crossings for
// searching the pairs that the flood leaves unanswered.
func floodMemory(width, height int) int64 {
	const perNode = 2*8*vectorWords + 20                 // two vectors, and its share of the network
	table := 4 * min(2*(width+2)*(height+2), 4*maxNodes) // a board has fewer than four places for each of maxRuns
	return int64(perNode*min(maxRuns(width, height), maxNodes) + table)
}

// answer fills in the segments of up to floodPairs rows, and returns how many it leaves unanswered. Before each pass,
// the waves are depth segments long.
func (f *flood) answer(pace *puzzle.Pace, rows []int32) (left int) {
	pending := f.start(rows)
	for depth := int32(1); depth <= maxDepth && pending != [len(pending)]uint64{} && pace.Spend(len(f.now)); depth++ {
		var g growth
		grow(&g, f.grown, f.now, f.network.nodes, f.network.neighbours)
		f.now, f.grown = f.grown, f.now
		for i := range pending {
			settle := func(pairs uint64, segments int32) {
				for pairs &= pending[i]; pairs != 0; pairs &= pairs - 1 {
					rows[(64*i+bits.TrailingZeros64(pairs))*rowSize+segmentsColumn] = segments
					pending[i] &^= pairs & -pairs
				}
			}
			settle(g.touched[2*i], 2*depth)
			settle(g.met[2*i], 2*depth+1)
			settle(^(g.advanced[2*i] & g.advanced[2*i+1]), Impossible)
		}
	}
	for _, pairs := range pending {
		left += bits.OnesCount64(pairs)
	}
	return left
}

// start puts the waves on the exits of their squares, and returns the pairs that need more than one segment.
func (f *flood) start(rows []int32) (pending [floodPairs / 64]uint64) {
	n := &f.network
	f.now = puzzle.Resize(f.now, vectorWords*cap(n.nodes))
	// Each exit may add a node.
	clear(f.now[:min(len(f.now), vectorWords*(len(n.nodes)+2*maxExits*len(rows)/rowSize))])
	var exits [maxExits]exit
	for i := range len(rows) / rowSize {
		row, word, bit := rows[i*rowSize:], i/64*2, uint64(1)<<(i%64)
		p := pairOf(row)
		if d := p.distance(); d <= 1 {
			row[segmentsColumn] = int32(d)
			continue
		}
		for _, e := range n.graph.exits(&exits, p.X1, p.Y1) {
			f.now[n.vectorAt(e)+word] |= bit
		}
		var shared uint64
		for _, e := range n.graph.exits(&exits, p.X2, p.Y2) {
			waves := f.now[n.vectorAt(e)+word:]
			shared, waves[1] = shared|waves[0]&bit, waves[1]|bit
		}
		if row[segmentsColumn] = 1; shared == 0 {
			row[segmentsColumn] = unanswered
			pending[i/64] |= bit
		}
	}
	f.now = f.now[:vectorWords*len(n.nodes)]
	f.grown = puzzle.Resize(f.grown, cap(f.now))[:len(f.now)]
	return pending
}

// growWords does one pass of a flood: it reads the vectors in now, writes them to grown one segment further, and
// records in g what changed.
func growWords(g *growth, grown, now []uint64, nodes []node, neighbours []uint16) {
	for i, node := range nodes {
		own := (*[vectorWords]uint64)(now[vectorWords*i:])
		a, b, c, d := own[0], own[1], own[2], own[3]
		for _, neighbour := range neighbours[node.first : node.last+1] {
			v := now[neighbour:][:vectorWords]
			a, b, c, d = a|v[0], b|v[1], c|v[2], d|v[3]
		}
		*(*[vectorWords]uint64)(grown[vectorWords*i:]) = [...]uint64{a, b, c, d}
		g.note(0, own[0], own[1], a, b)
		g.note(2, own[2], own[3], c, d)
	}
}

// note adds what happened in one run to the waves in words i and i+1.
func (g *growth) note(i int, first, second, grownFirst, grownSecond uint64) {
	g.advanced[i] |= first ^ grownFirst
	g.advanced[i+1] |= second ^ grownSecond
	g.touched[i] |= first & grownSecond
	g.met[i] |= grownFirst & grownSecond
}
