package game

import (
	"math/rand/v2"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A spot is a column and a row, from 0.
type spot struct{ x, y int }

// compass has the step of each heading, clockwise from the right.
var compass = [4]spot{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A designer makes one board.
type designer struct {
	*rand.Rand
	*puzzle.Grid
	pairs [][2]spot
}

// generate fills the board with one of several shapes that expose mistakes in solutions, and adds pairs
// that test that shape.
func generate(rng *rand.Rand, c *puzzle.Case) {
	d := &designer{Rand: rng, Grid: &c.Grid}
	switch d.IntN(12) {
	case 0:
		d.scatter(100)
	case 1:
		d.scatter(d.IntN(4))
	case 2:
		d.scatter(d.IntN(30))
		d.lineRim(d.IntN(3))
	case 3:
		d.scatter(d.IntN(30))
		d.divide()
	case 4:
		d.dig(spiral)
	case 5:
		d.dig(func(int) []int { return d.Perm(len(compass)) }) // a labyrinth
	case 6:
		d.buildStairs()
	default:
		d.scatter(15 + d.IntN(40)) // from open to barely connected
	}
	d.choosePairs()
	for i, p := range d.pairs {
		appendPair(c, i+1, Pair{p[0].x + 1, p[0].y + 1, p[1].x + 1, p[1].y + 1})
	}
	placeEndpoints(c)
}

func (d *designer) scatter(percent int) {
	d.Fill(func(_, _ int) bool { return d.IntN(100) < percent })
}

// lineRim puts pieces all around, so that a pair with one square inside is impossible, or must find a gap.
func (d *designer) lineRim(gaps int) {
	d.Fill(func(x, y int) bool { return !d.isInner(spot{x, y}) || d.At(x, y) })
	for range gaps {
		gap := d.onRim()
		d.Put(gap.x, gap.y, false)
	}
}

// divide lays a wall across the board, which a path can only pass outside.
func (d *designer) divide() {
	wall, upright := d.anywhere(), d.IntN(2) == 0
	d.Fill(func(x, y int) bool { return upright && x == wall.x || !upright && y == wall.y || d.At(x, y) })
}

// dig clears corridors in a full board, depth first, and adds the pair of the start and the farthest end. At each
// square it takes the first of the preferred headings that touches no other corridor. So only one path joins the
// pair, and it has many segments.
func (d *designer) dig(prefer func(heading int) []int) {
	type visit struct {
		spot
		heading int
	}
	d.scatter(100)
	start := spot{1, 1}
	if !d.isInner(start) {
		return
	}
	d.Put(start.x, start.y, false)
	end, longest := start, 0
	for path := []visit{{start, 0}}; len(path) > 0; {
		at, depth := path[len(path)-1], len(path)
		if depth > longest {
			end, longest = at.spot, depth
		}
		for _, heading := range prefer(at.heading) {
			if next := at.step(heading); d.canDig(next) {
				d.Put(next.x, next.y, false)
				path = append(path, visit{next, heading})
				break
			}
		}
		if len(path) == depth {
			path = path[:depth-1]
		}
	}
	d.pair(start, end)
}

func spiral(heading int) []int { return []int{heading, (heading + 1) % len(compass)} }

// buildStairs lays a wall on every third diagonal, with a gap at alternate ends. The path between the walls turns at
// nearly every square.
func (d *designer) buildStairs() {
	d.Fill(func(x, y int) bool {
		door := [2]bool{x == 1 || y == d.Height-2, y == 1 || x == d.Width-2}[(x+y)%2]
		return !d.isInner(spot{x, y}) || (x+y)%3 == 0 && !door
	})
	if start := (spot{1, 1}); d.isInner(start) {
		d.pair(start, spot{d.Width - 2, d.Height - 2})
	}
}

func (s spot) step(heading int) spot { return spot{s.x + compass[heading].x, s.y + compass[heading].y} }

func (d *designer) isInner(s spot) bool {
	return s.x > 0 && s.y > 0 && s.x < d.Width-1 && s.y < d.Height-1
}

func (d *designer) canDig(s spot) bool {
	if !d.isInner(s) || !d.At(s.x, s.y) {
		return false
	}
	open := 0
	for heading := range compass {
		if next := s.step(heading); !d.At(next.x, next.y) {
			open++
		}
	}
	return open == 1
}

// choosePairs adds random pairs. A large board gets fewer, so that a right solution in a slow language stays well
// within its time limit.
func (d *designer) choosePairs() {
	squares := d.Width * d.Height
	wanted := len(d.pairs) + 1 + d.IntN(max(12-squares/400, 4))
	for len(d.pairs) < wanted && squares > 1 {
		a, b := d.piece(d.anywhere), d.piece(d.anywhere)
		switch d.IntN(10) {
		case 0:
			a, b = d.piece(d.onRim), d.piece(d.onRim)
		case 1:
			b = d.piece(d.onRim)
		case 2:
			a, b = d.corner(), d.corner()
		case 3:
			b = a.step(d.IntN(4))
		case 4:
			b = d.piece(func() spot { return [2]spot{{a.x, d.IntN(d.Height)}, {d.IntN(d.Width), a.y}}[d.IntN(2)] })
		case 5: // reuse a square, to catch a solution that keeps marks from an earlier pair
			if len(d.pairs) > 0 {
				a = d.pairs[d.IntN(len(d.pairs))][1]
			}
		}
		d.pair(a, b)
	}
}

// pair adds a pair, unless its squares are the same or b is off the board.
func (d *designer) pair(a, b spot) {
	if a != b && b.x >= 0 && b.y >= 0 && b.x < d.Width && b.y < d.Height {
		d.pairs = append(d.pairs, [2]spot{a, b})
	}
}

// piece picks a square, preferring one that has a piece. A pair's squares get pieces, and a new piece
// would change the board's shape.
func (d *designer) piece(pick func() spot) spot {
	s := pick()
	for tries := 0; tries < 8 && !d.At(s.x, s.y); tries++ {
		s = pick()
	}
	return s
}

func (d *designer) anywhere() spot { return spot{d.IntN(d.Width), d.IntN(d.Height)} }
func (d *designer) corner() spot   { return spot{d.IntN(2) * (d.Width - 1), d.IntN(2) * (d.Height - 1)} }

func (d *designer) onRim() spot {
	s, corner := d.anywhere(), d.corner()
	return [2]spot{{s.x, corner.y}, {corner.x, s.y}}[d.IntN(2)]
}
