package draw

import "github.com/puzzleq/puzzleq/solver"

// A glyph is one character of a terminal drawing.
type glyph struct {
	char rune
	role role
	arms int // the directions in which a line leaves it
}

const (
	up = 1 << iota
	down
	left
	right
)

// joints holds the character for each set of arms.
var joints = []rune(" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋")

// The characters differ in shape, so that colour is never needed.
const (
	emptyChar     = '·'
	pieceChar     = '■'
	regionChar    = '░'
	slashChar     = '╱'
	backslashChar = '╲'
	mainChar      = '●'
	otherChar     = '•'
)

// A canvas holds the characters of a view.
//
// A cell with a wall takes 2 x 2 characters: two for the wall and one for each half cell. So a cycle's length equals
// the number of its characters.
type canvas struct {
	*view
	across, tall int // a cell's width and height, in characters
	glyphs       [][]glyph
}

func newCanvas(v *view, across, tall int) *canvas {
	c := &canvas{view: v, across: across, tall: tall, glyphs: make([][]glyph, tall*v.ys.size())}
	for y := range c.glyphs {
		c.glyphs[y] = make([]glyph, across*v.xs.size())
	}
	for row := v.ys.first; row <= v.ys.last; row++ {
		for column := v.xs.first; column <= v.xs.last; column++ {
			c.cell(column, row)
		}
	}
	for _, l := range v.Lines {
		for a, b := range v.strokes(l) {
			c.stroke(a, b, roleOf(l))
		}
	}
	// The first mark goes on top where two share a cell.
	for i := len(v.Marks) - 1; i >= 0; i-- {
		c.set(c.centre(v.local(v.Marks[i])), rune(markName(i)[0]), markRole)
	}
	return c
}

func (c *canvas) cell(column, row int) {
	x, y := column-c.xs.first, row-c.ys.first
	corner, centre := point{x * c.across, y * c.tall}, c.centre(point{2*x + 1, 2*y + 1})
	switch content := c.At(column, row); {
	case content == solver.Slash:
		c.set(point{corner.x + 1, corner.y}, slashChar, wallRole)
		c.set(point{corner.x, corner.y + 1}, slashChar, wallRole)
	case content == solver.Backslash:
		c.set(corner, backslashChar, wallRole)
		c.set(point{corner.x + 1, corner.y + 1}, backslashChar, wallRole)
	case content == solver.Piece:
		c.set(centre, pieceChar, pieceRole)
	case c.InRegion(column, row):
		for i := range c.across {
			c.set(point{corner.x + i, corner.y}, regionChar, regionRole)
		}
	case c.columns.holds(column) && c.rows.holds(row):
		c.set(centre, emptyChar, faintRole)
	}
}

// centre returns the character that stands for the cell holding p.
func (c *canvas) centre(p point) point {
	return point{(p.x>>1)*c.across + (c.across-1)/2, (p.y >> 1) * c.tall}
}

func (c *canvas) stroke(a, b point, r role) {
	if a.x != b.x && a.y != b.y {
		char := mainChar
		if r == otherRole {
			char = otherChar
		}
		c.set(point{min(a.x, b.x), min(a.y, b.y)}, char, r)
		return
	}
	a, b = c.centre(a), c.centre(b)
	for x := min(a.x, b.x); x < max(a.x, b.x); x++ {
		c.join(point{x, a.y}, right, r)
		c.join(point{x + 1, a.y}, left, r)
	}
	for y := min(a.y, b.y); y < max(a.y, b.y); y++ {
		c.join(point{a.x, y}, down, r)
		c.join(point{a.x, y + 1}, up, r)
	}
}

func (c *canvas) join(p point, arm int, r role) {
	if c.holds(p) {
		arms := c.glyphs[p.y][p.x].arms | arm
		c.glyphs[p.y][p.x] = glyph{joints[arms], r, arms}
	}
}

func (c *canvas) set(p point, char rune, r role) {
	if c.holds(p) {
		c.glyphs[p.y][p.x] = glyph{char: char, role: r}
	}
}

func (c *canvas) holds(p point) bool {
	return p.y >= 0 && p.y < len(c.glyphs) && p.x >= 0 && p.x < len(c.glyphs[p.y])
}
