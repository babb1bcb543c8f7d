package game

import "github.com/puzzleq/puzzleq/solver/internal/puzzle"

// A search answers one pair at a time, breadth first from both ends.
//
// Each end has a wave: all runs within some number of segments of it. The wave
// with the smaller front grows by one segment. Until the waves share a run, no
// path is shorter than their two depths together, so the first meeting is the
// answer; a wave that dies out proves the pair impossible, at the cost of the
// smaller region only.
type search struct {
	// marks holds, for each run, the last wave to reach it. Waves are numbered
	// upward, so marks need no clearing between pairs.
	marks []int32
	last  int32
	// queue holds one wave from the left and the other from the right.
	queue []int32
}

// A wave's front is the queue from head up to tail, in its direction.
type wave struct{ mark, head, tail, direction int32 }

func (w *wave) front() int32 { return (w.tail - w.head) * w.direction }

func (s *search) reset(g *graph) {
	s.marks = puzzle.Resize(s.marks, len(g.runs))
	clear(s.marks)
	s.queue = puzzle.Resize(s.queue, len(g.runs)+1)
	s.last = 0
}

func (s *search) segments(pace *puzzle.Pace, g *graph, from, to exits) int32 {
	end := int32(len(s.queue) - 1)
	a := wave{mark: s.last + 1, direction: 1}
	b := wave{mark: s.last + 2, head: end, tail: end, direction: -1}
	s.last += 2
	s.seed(&a, from, b.mark)
	if s.seed(&b, to, a.mark) {
		return 1
	}
	for segments := int32(2); ; segments++ {
		if b.front() < a.front() {
			a, b = b, a
		}
		if a.front() == 0 || pace.Err() != nil {
			return Impossible
		}
		if s.grow(pace, g, &a, b.mark) {
			return segments
		}
	}
}

// seed starts w, and reports whether it meets the other wave.
func (s *search) seed(w *wave, from exits, other int32) bool {
	for _, r := range from {
		if s.marks[r] == other {
			return true
		}
		if r != 0 && s.marks[r] != w.mark {
			s.marks[r], s.queue[w.tail] = w.mark, r
			w.tail += w.direction
		}
	}
	return false
}

// grow advances w by one segment, and reports whether it meets the other wave.
func (s *search) grow(pace *puzzle.Pace, g *graph, w *wave, other int32) bool {
	marks, queue, crossings := s.marks, s.queue, g.crossings
	mark, tail, direction := w.mark, w.tail, w.direction
	for head := w.head; head != w.tail; head += direction {
		r := queue[head]
		span, step, steps := g.runs[r], g.step(r), 0
		for p := span.first; p <= span.last; p += step {
			next := crossings[p] ^ r
			seen := marks[next]
			if seen == other {
				return true
			}
			// Writing first and keeping the entry only if it is new avoids a branch that cannot be predicted.
			marks[next], queue[tail] = mark, next
			advance := direction
			if seen == mark {
				advance = 0
			}
			tail += advance
			steps++
		}
		if !pace.Spend(steps) {
			break
		}
	}
	w.head, w.tail = w.tail, tail
	return false
}
