package draw

import (
	"github.com/puzzleq/puzzleq/solver"
)

// Sides of windows, in cells.
const (
	// MinSide is the smallest side that zooming in reaches.
	MinSide = 8
	// closeSide is the side of a close-up, which is legible on a phone.
	closeSide = 32
)

// A Chart is a picture that a web page can pan and zoom. It never changes, so goroutines may share it.
type Chart struct {
	Picture *solver.Picture
	subject subject
}

// NewChart returns the chart of p. It takes one pass over p's main line, to find where the answer lies.
func NewChart(p *solver.Picture) *Chart { return &Chart{p, subjectOf(p)} }

// Small reports whether the whole grid is legible at once.
func (c *Chart) Small() bool { return c.Whole().side() <= closeSide }

// Whole returns the window of the whole grid.
func (c *Chart) Whole() Window { return Window{1, 1, c.Picture.Width, c.Picture.Height} }

// A Sight is a named window that the page offers to jump to.
type Sight struct {
	Name   string // "Longest cycle", "Path", "A"
	Window Window
}

// Sights returns one window around the whole answer, and then a close-up of each mark.
func (c *Chart) Sights() []Sight {
	var sights []Sight
	switch main := mainLine(c.Picture); {
	case main.Closed:
		sights = append(sights, Sight{"Longest cycle", c.aroundSubject()})
	case len(main.Points) > 1:
		sights = append(sights, Sight{"Path", c.aroundSubject()})
	case len(c.Picture.Marks) > 0:
		sights = append(sights, Sight{markName(0) + "–" + markName(1), c.aroundSubject()})
	}
	for i, at := range c.Picture.Marks {
		column, row := cellOf(at)
		sights = append(sights, Sight{markName(i), c.centred(column, row, closeSide, closeSide)})
	}
	return sights
}

// opening returns the window to show when none is given.
func (c *Chart) opening() Window {
	if c.Whole().side() <= svgLimits.columns {
		return c.Whole()
	}
	return c.aroundSubject()
}

func (c *Chart) aroundSubject() Window {
	columns, rows := c.subject.columns, c.subject.rows
	side := max(columns.size(), rows.size())
	side = max(side+side/10+2*surround, closeSide)
	return c.centred(columns.middle(), rows.middle(), side, side)
}

// Zoomed returns the window around the middle of w whose longer side is that of w times scale.
func (c *Chart) Zoomed(w Window, scale float64) Window {
	side := max(int(float64(w.side())*scale), min(w.side(), MinSide))
	return c.centred(w.X+w.Width/2, w.Y+w.Height/2, side, side)
}

// Panned moves w right and down by halves of its size, as far as the grid goes.
func (c *Chart) Panned(w Window, right, down int) Window {
	return c.centred(w.X+w.Width/2+right*(w.Width+1)/2, w.Y+w.Height/2+down*(w.Height+1)/2, w.Width, w.Height)
}

// MovedTo centres w on a cell. If w is the whole grid, which cannot move, it returns a close-up of the cell.
func (c *Chart) MovedTo(w Window, column, row int) Window {
	if w == c.Whole() {
		return c.centred(column, row, closeSide, closeSide)
	}
	return c.centred(column, row, w.Width, w.Height)
}

// centred returns the window within the grid that comes nearest to the given middle and size.
func (c *Chart) centred(column, row, width, height int) Window {
	p := c.Picture
	width, height = min(width, p.Width), min(height, p.Height)
	return Window{clamp(column-width/2, 1, p.Width-width+1), clamp(row-height/2, 1, p.Height-height+1), width, height}
}
