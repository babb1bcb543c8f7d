package game

import (
	"math"
	"math/bits"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A search answers one pair at a time, breadth first from both ends.
//
// Each end has a wave: all runs within some number of segments of it. The wave
// with the smaller front grows by one segment. Until the waves share a run, no
// path is shorter than their two depths together, so the first meeting is the
// answer; a wave that dies out proves the pair impossible, at the cost of the
// smaller region only.
//
// Branches on a random board cannot be predicted, so a wave grows in two passes that have almost no branches: gather
// lists the neighbours of the front (the wave's newest runs), and admit keeps those that are new.
type search struct {
	graph *graph
	// marks holds, for each run, the last wave to reach it. Waves are numbered
	// upward, so marks need clearing only when the numbers run out.
	marks []uint8
	last  uint8
	// queue holds the successive fronts of both waves end to end, up to tail.
	queue      []int32
	tail       int
	neighbours [gatherSize + chunk]int32
}

// gatherSize is how many neighbours are gathered at a time. It is small, so that little work is wasted
// when the waves meet.
const gatherSize = 128

type wave struct {
	mark  uint8
	front []int32
}

func (s *search) reset(g *graph) {
	s.graph, s.last = g, math.MaxUint8
	s.marks = puzzle.Resize(s.marks, g.places())
	runs := maxRuns(g.board.Width, g.board.Height)
	if len(g.crossing) == 0 {
		// Without the table of crossings, a run of one square is queued only if it is marked as an exit. Fewer than
		// math.MaxUint8 waves mark their exits between two clearings of the marks.
		runs = min(runs, maxLongRuns(g.board.Width, g.board.Height)+maxExits*math.MaxUint8)
	}
	s.queue = puzzle.Resize(s.queue, runs+1)
}

func (s *search) segments(pace *puzzle.Pace, p Pair) int32 {
	if d := p.distance(); d <= 1 {
		return int32(d)
	}
	if s.last > math.MaxUint8-2 {
		clear(s.marks)
		s.last = 0
	}
	a, b := wave{mark: s.last + 1}, wave{mark: s.last + 2}
	s.last, s.tail = s.last+2, 0
	s.admit(s.graph.exitRuns(s.neighbours[:0], p.X1, p.Y1), a.mark, b.mark)
	a.front = s.queue[:s.tail]
	if s.admit(s.graph.exitRuns(s.neighbours[:0], p.X2, p.Y2), b.mark, a.mark) {
		return 1
	}
	b.front = s.queue[len(a.front):s.tail]
	for segments, near, far := int32(2), &a, &b; ; segments++ {
		if len(far.front) < len(near.front) {
			near, far = far, near
		}
		if len(near.front) == 0 || pace.Err() != nil {
			return Impossible
		}
		if s.grow(pace, near, far.mark) {
			return segments
		}
	}
}

// grow advances w by one segment, and reports whether it meets the other wave.
func (s *search) grow(pace *puzzle.Pace, w *wave, other uint8) bool {
	head := s.tail
	for front, count := w.front, 0; len(front) > 0 && pace.Spend(count); {
		if len(s.graph.crossing) > 0 {
			front, count = s.gather(front)
		} else {
			front, count = s.derive(front)
		}
		if s.admit(s.neighbours[:count], w.mark, other) {
			return true
		}
	}
	w.front = s.queue[head:s.tail]
	return false
}

// gather fills s.neighbours with the neighbours of the first runs in front, and returns the rest of front. If it
// stops within a run, the rest starts with that run's next place.
func (s *search) gather(front []int32) (rest []int32, count int) {
	g := s.graph
	i := 0
	for i < len(front) && uint(count) < gatherSize {
		place := int(front[i])
		from, to := (*[chunk]int32)(g.crossing[place:place+chunk]), (*[chunk]int32)(s.neighbours[count:count+chunk])
		// Copy in quarters, since each compiles to one move instruction.
		*(*[4]int32)(to[0:]) = [4]int32(from[0:])
		*(*[4]int32)(to[4:]) = [4]int32(from[4:])
		*(*[4]int32)(to[8:]) = [4]int32(from[8:])
		*(*[4]int32)(to[12:]) = [4]int32(from[12:])
		if ends := g.endsFrom(place) & (1<<chunk - 1); ends != 0 {
			count += bits.TrailingZeros64(ends) + 1
			i++
		} else {
			count += chunk
			front[i] += chunk
		}
	}
	return front[i:], count
}

// derive is gather for a graph without the table of crossings. It leaves out the runs of one square, which lead
// nowhere, unless they are marked as exits.
func (s *search) derive(front []int32) (rest []int32, count int) {
	g := s.graph
	for len(front) > 0 && count < gatherSize {
		ends := g.endsFrom(int(front[0])) & (1<<chunk - 1)
		other, step := g.across(front[0])
		for range min(bits.TrailingZeros64(ends)+1, chunk) {
			if run := g.runAt(other); !g.isEnd(run) || s.marks[run] != 0 {
				s.neighbours[count] = run
				count++
			}
			other += step
		}
		if ends != 0 {
			front = front[1:]
		} else {
			front[0] += chunk
		}
	}
	return front, count
}

// admit marks runs and queues the new ones. It reports whether one has the other mark.
// Inlined, its loop would run out of registers.
//
//go:noinline
func (s *search) admit(runs []int32, mark, other uint8) bool {
	marks, queue, tail := s.marks, s.queue, s.tail
	for _, run := range runs {
		seen := marks[run]
		if seen == other {
			return true
		}
		// To avoid a branch, write every run but advance tail only for a new one. The sum carries into bit 8 unless
		// the marks are equal.
		marks[run], queue[tail] = mark, run
		tail += int((uint(seen^mark) + math.MaxUint8) >> 8)
	}
	s.tail = tail
	return false
}
