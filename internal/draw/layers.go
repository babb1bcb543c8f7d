package draw

import (
	"fmt"
	"math"

	"github.com/puzzleq/puzzleq/solver"
)

// grid draws the view in half cells, one path for each layer. The nested svg
// element scales them, and cuts off what runs past the window.
func (s *sheet) grid() {
	s.printf(`<svg x="%d" y="%d" width="%d" height="%d" viewBox="0 0 %d %d">`,
		s.left, s.y, s.cell*s.xs.size(), s.cell*s.ys.size(), 2*s.xs.size(), 2*s.ys.size())
	corner := s.corner(s.columns.first, s.rows.first)
	s.printf(`<rect class="board" x="%d" y="%d" width="%d" height="%d"/>`, corner.x, corner.y, 2*s.columns.size(), 2*s.rows.size())
	pixel := 2 / float64(s.cell)

	s.layer("cool", 2, ` shape-rendering="crispEdges"`, s.runs(s.InRegion))
	if !hasWalls(s.Picture) {
		s.layer("rule", pixel, ` shape-rendering="crispEdges"`, s.rules())
	}
	// A dashed stroke draws a run of pieces as separate tiles, without an element for each.
	pieces := s.runs(func(column, row int) bool { return s.At(column, row) == solver.Piece })
	s.layer("piece", 1.6, ` stroke-dasharray="1.6 .4" stroke-dashoffset="-.2"`, pieces)

	// A mitred stroke as wide as a corridor fills exactly the half cells of a cycle.
	s.layer("cool", math.Sqrt2, "", s.lines(otherRole))
	cycle := s.lines(cycleRole)
	s.layer("warm", math.Sqrt2, "", cycle)
	if s.cell >= roomyCell {
		s.layer("line", 0.14, "", cycle)
	}
	s.layer("wall", max(0.12, pixel), "", s.walls())
	s.layer("line", max(0.3, 3*pixel), "", s.lines(pathRole))
	s.printf(`</svg>`)
}

func (s *sheet) layer(class string, width float64, attributes string, p *pen) {
	if data := p.finish(); len(data) > 0 {
		s.printf(`<path class="%s" stroke-width="%.3g"%s d="%s"/>`, class, width, attributes, data)
	}
}

func (v *view) corner(column, row int) point {
	return point{2 * (column - v.xs.first), 2 * (row - v.ys.first)}
}

// runs draws a horizontal stroke through each chosen cell.
func (v *view) runs(chosen func(column, row int) bool) *pen {
	var p pen
	for row := v.ys.first; row <= v.ys.last; row++ {
		for column := v.xs.first; column <= v.xs.last; column++ {
			if c := v.corner(column, row); chosen(column, row) {
				p.stroke(point{c.x, c.y + 1}, point{c.x + 2, c.y + 1})
			}
		}
	}
	return &p
}

// rules draws the grid lines between the cells.
func (v *view) rules() *pen {
	var p pen
	for column := v.columns.first; column <= v.columns.last+1; column++ {
		p.stroke(v.corner(column, v.rows.first), v.corner(column, v.rows.last+1))
	}
	for row := v.rows.first; row <= v.rows.last+1; row++ {
		p.stroke(v.corner(v.columns.first, row), v.corner(v.columns.last+1, row))
	}
	return &p
}

// walls draws the walls one diagonal at a time, so that those in a straight line merge into one stroke.
func (v *view) walls() *pen {
	var p pen
	for diagonal := range v.columns.size() + v.rows.size() - 1 {
		for row := v.rows.first; row <= v.rows.last; row++ {
			column := v.columns.first + diagonal - (row - v.rows.first)
			if v.columns.holds(column) && v.At(column, row) == solver.Slash {
				p.stroke(v.corner(column+1, row), v.corner(column, row+1))
			}
		}
		for row := v.rows.first; row <= v.rows.last; row++ {
			column := v.columns.last - diagonal + (row - v.rows.first)
			if v.columns.holds(column) && v.At(column, row) == solver.Backslash {
				p.stroke(v.corner(column, row), v.corner(column+1, row+1))
			}
		}
	}
	return &p
}

func (v *view) lines(r role) *pen {
	var p pen
	for _, l := range v.Lines {
		if roleOf(l) != r {
			continue
		}
		var first [2]point
		count := 0
		for a, b := range v.strokes(l) {
			if count++; count == 1 {
				first = [2]point{a, b}
			}
			p.stroke(a, b)
		}
		// Draw the first stroke again to give a cycle its last corner. Unlike closing the path, this also works when
		// the window has cut the cycle into several parts.
		if l.Closed && count > 0 && p.at == first[0] {
			p.stroke(first[0], first[1])
		}
	}
	return &p
}

// A pen writes SVG path data in relative steps, and merges consecutive strokes that go in the same direction.
type pen struct {
	data    []byte
	at      point
	pending point // the last stroke, as a step that ends at the field at; not yet written
}

func (p *pen) stroke(from, to point) {
	step := point{to.x - from.x, to.y - from.y}
	if from != p.at || len(p.data) == 0 {
		p.data = fmt.Appendf(p.finish(), "m%d %d", from.x-p.at.x, from.y-p.at.y)
	} else if step.x*p.pending.y != step.y*p.pending.x || step.x*p.pending.x+step.y*p.pending.y < 0 {
		p.finish()
	}
	p.at, p.pending = to, point{p.pending.x + step.x, p.pending.y + step.y}
}

// finish writes the pending stroke and returns the data so far.
func (p *pen) finish() []byte {
	switch d := p.pending; {
	case d == point{}:
	case d.y == 0:
		p.data = fmt.Appendf(p.data, "h%d", d.x)
	case d.x == 0:
		p.data = fmt.Appendf(p.data, "v%d", d.y)
	default:
		p.data = fmt.Appendf(p.data, "l%d %d", d.x, d.y)
	}
	p.pending = point{}
	return p.data
}
