package draw

import "math"

// narrowestScene is how wide a phone shows a scene, in pixels.
const narrowestScene = 280

// A Percent is a share of a scene's width or height.
type Percent float64

// percent returns a distance in cells as a percentage of the size of s.
func (s span) percent(cells float64) Percent {
	return Percent(math.Round(1e4*cells/float64(s.size())) / 100)
}

// A Number labels a column or a row. At is the position of its middle.
type Number struct {
	Value int
	At    Percent
}

// Columns returns as many column numbers as a phone has room for.
func (s *Scene) Columns() []Number {
	const gap, overhang = 7, 12
	v, pixels := s.view, min(s.Width, narrowestScene)
	width := digitSize * digits(v.columns.last)
	var kept []Number
	for _, n := range numbers(v.columns, v.xs, pixels, width+gap) {
		// Skip a long number near an edge: it would be clipped, and read as a different number.
		if toEnd := float64(min(n.At, 100-n.At)) / 100 * float64(pixels); float64(width/2) <= toEnd+overhang {
			kept = append(kept, n)
		}
	}
	return kept
}

// Rows is [Scene.Columns] for the rows.
func (s *Scene) Rows() []Number {
	const lineHeight = 18
	return numbers(s.view.rows, s.view.ys, s.Height*min(s.Width, narrowestScene)/s.Width, lineHeight)
}

// RowsWidth returns the pixels that any row number needs, so that panning does not shift the image.
func (s *Scene) RowsWidth() int { return digitSize * digits(s.view.Height) }

func numbers(cells, shown span, pixels, pixelsEach int) []Number {
	var all []Number
	cellsEach := math.Ceil(float64(shown.size()) * float64(pixelsEach) / float64(pixels))
	for n := range numbered(cells, int(cellsEach)) {
		all = append(all, Number{n, shown.percent(float64(n-shown.first) + 0.5)})
	}
	return all
}

// A Pin points at a place in a scene.
type Pin struct {
	Name string // the mark's name, or empty for a ring around a cycle that is too small to notice
	X, Y Percent
}

// Pins returns the pins in view, in drawing order: the last goes on top.
func (s *Scene) Pins() []Pin {
	const noticeable = 12 // pixels
	v := s.view
	var pins []Pin
	for i := len(v.Marks) - 1; i >= 0; i-- {
		if at := v.local(v.Marks[i]); v.shows(v.Marks[i]) {
			pins = append(pins, Pin{markName(i), v.xs.percent(float64(at.x) / 2), v.ys.percent(float64(at.y) / 2)})
		}
	}
	columns, rows := v.subject.columns, v.subject.rows
	box := s.Box(Window{columns.first, rows.first, columns.size(), rows.size()})
	width, height := int(box.Width*Percent(s.Width)/100), int(box.Height*Percent(s.Height)/100)
	tiny := min(width, height) < noticeable && max(width, height) <= thinnest
	if mainLine(v.Picture).Closed && tiny && v.xs.holds(columns.middle()) && v.ys.holds(rows.middle()) {
		pins = append(pins, Pin{X: box.X + box.Width/2, Y: box.Y + box.Height/2})
	}
	return pins
}

// A Box is a rectangle in a scene.
type Box struct{ X, Y, Width, Height Percent }

// Box returns where w lies in the scene. Its sides have a minimum length, so that a browser always draws it.
func (s *Scene) Box(w Window) Box {
	const least = 0.1
	xs, ys := s.view.xs, s.view.ys
	return Box{
		xs.percent(float64(w.X - xs.first)), ys.percent(float64(w.Y - ys.first)),
		max(xs.percent(float64(w.Width)), least), max(ys.percent(float64(w.Height)), least),
	}
}

// CellAt returns the cell under the middle of an image pixel. A position outside the image counts as the nearest pixel.
func (s *Scene) CellAt(x, y int) (column, row int) {
	along := func(cells span, pixel, pixels int) int {
		return cells.first + int((float64(clamp(pixel, 0, pixels-1))+0.5)/float64(pixels)*float64(cells.size()))
	}
	return along(s.view.xs, x, s.Width), along(s.view.ys, y, s.Height)
}
