package game

import (
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// maxNodes is small enough that the offset of any node's vector fits in 16 bits.
const maxNodes = 1 << 16 / vectorWords

// A network is the graph of a small board, laid out for a flood.
//
// Its nodes are the runs of two squares or more. They are sorted by length within bands of bandRuns, so that the
// processor can predict when the loop over a node's neighbours ends. A run of one square leads nowhere, and becomes a
// node only when a path may end in it. Node 0 stands for all other runs; no wave reaches it.
type network struct {
	graph *graph
	nodes []node
	// neighbours holds, for each place, the offset of the vector of the node that crosses there.
	neighbours []uint16

	// These are scratch space for build. bounds has the first and last place of each run, and next chains the runs
	// into linked lists for sortNodes. Afterwards link reuses the memory of next.
	bounds, next []uint16
}

// A node is a run, as its first and its last place.
type node struct{ first, last uint16 }

const (
	// lengthClasses is how many classes the runs are sorted into by length. Each class covers two lengths, since
	// neighbours are read in twos.
	lengthClasses = 32
	// bandRuns is how many runs are sorted together: few enough that their neighbours stay in the first-level cache.
	bandRuns = 256
)

func (n *network) build(g *graph) {
	size := maxRuns(g.board.Width, g.board.Height) + 1
	n.graph, n.nodes, n.next = g, puzzle.Resize(n.nodes, size), puzzle.Resize(n.next, size)
	n.bounds = puzzle.Resize(n.bounds, 2*size+1)
	n.neighbours = puzzle.Resize(n.neighbours, g.places()+1)
	nowhere := uint16(g.places()) // a place past the board, where node 0 has only itself as a neighbour
	n.nodes = append(n.nodes[:0], node{nowhere, nowhere})
	for first, last := 1, n.findRuns(); first <= last; first += bandRuns {
		n.sortNodes(first, min(first+bandRuns-1, last))
	}
	n.link()
}

// findRuns fills n.bounds from run 1 on, and returns the number of the last run. A run of two squares or more starts
// and stops where a bit of the graph's ends differs from the bit before it.
func (n *network) findRuns() int {
	g, bounds := n.graph, n.bounds
	count, before := 2, uint64(1)
	for at := 0; at < g.places(); at += 64 {
		ends := g.word(at)
		for changes := ends ^ (ends<<1 | before); changes != 0; changes &= changes - 1 {
			bounds[count] = uint16(at + bits.TrailingZeros64(changes))
			count++
		}
		before = ends >> 63
	}
	return count/2 - 1
}

// sortNodes appends a node for each run from first to last, sorted by length class with a bucket sort.
func (n *network) sortNodes(first, last int) {
	var heads [lengthClasses]uint16
	bounds, next := n.bounds, n.next
	for run := last; run >= first; run-- {
		head := &heads[min((bounds[2*run+1]-bounds[2*run])/2, lengthClasses-1)]
		next[run], *head = *head, uint16(run)
	}
	nodes := n.nodes
	for _, run := range heads {
		for ; run != 0; run = next[run] {
			nodes = append(nodes, node{bounds[2*run], bounds[2*run+1]})
		}
	}
	n.nodes = nodes
}

// link fills neighbours: it records each node at the other places of its squares.
func (n *network) link() {
	g, nodes, neighbours, others := n.graph, n.nodes, n.neighbours, n.next
	// The divisions are in a loop of their own, where no store has to wait for them.
	for i, node := range nodes {
		other, _ := g.across(int32(node.first))
		others[i] = uint16(other)
	}
	clear(neighbours)
	for i := 1; i < len(nodes); i++ {
		node, other, step := nodes[i], int(others[i]), g.height
		if other < int(node.first) {
			step = g.width
		}
		for range node.last - node.first + 1 {
			neighbours[other] = uint16(vectorWords * i)
			other += step
		}
	}
}

// vectorAt returns the offset of the vector of the run that holds an exit. It adds a node if the run has none yet.
func (n *network) vectorAt(e exit) int {
	if n.neighbours[e.other] == 0 {
		n.neighbours[e.other] = uint16(vectorWords * len(n.nodes))
		n.nodes = append(n.nodes, node{uint16(e.place), uint16(e.place)})
	}
	return int(n.neighbours[e.other])
}
