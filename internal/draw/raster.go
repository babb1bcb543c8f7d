package draw

import (
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/puzzleq/puzzleq/solver"
)

// The palette has one range of shades for cells outside the region, one for cells inside it, and last the line's
// colour. Each range runs from no pieces to all pieces.
const (
	shades     = 8
	regionInks = shades + 1
	lineInk    = 2 * regionInks
)

// palette returns translucent colours, so that one image suits both a light page and a dark one.
func palette() color.Palette {
	piece := color.NRGBA{0x80, 0x8c, 0x9a, 0xc0}
	var p color.Palette
	for _, empty := range []color.NRGBA{{piece.R, piece.G, piece.B, 0}, {0x2f, 0x96, 0xff, 0x78}} {
		for shade := range shades + 1 {
			mix := func(a, b uint8) uint8 { return uint8((int(a)*(shades-shade) + int(b)*shade) / shades) }
			p = append(p, color.NRGBA{mix(empty.R, piece.R), mix(empty.G, piece.G), mix(empty.B, piece.B), mix(empty.A, piece.A)})
		}
	}
	return append(p, color.NRGBA{0xe8, 0x62, 0x0c, 0xff})
}

// A raster draws a view of any size in a fixed number of dots.
type raster struct {
	view *view
	dots *image.Paletted
}

func (s *Scene) writePNG(w io.Writer) error {
	r := raster{s.view, image.NewPaletted(image.Rect(0, 0, s.sharpness*s.Width, s.sharpness*s.Height), palette())}
	if !hasWalls(s.view.Picture) {
		r.shade()
	}
	// Draw a cycle thinner than a path: it winds tightly, and a broad stroke would fill it in.
	if main := mainLine(s.view.Picture); main.Closed {
		r.trace(main, s.sharpness+1)
	} else {
		r.trace(main, s.sharpness+2)
	}
	return png.Encode(w, r.dots)
}

// shade divides the view into blocks of at least one cell and one dot, and colours each.
func (r raster) shade() {
	xs, ys, size := r.view.xs, r.view.ys, r.dots.Rect.Size()
	across, down := min(xs.size(), size.X), min(ys.size(), size.Y)
	for y := range down {
		for x := range across {
			block := image.Rect(x*size.X/across, y*size.Y/down, (x+1)*size.X/across, (y+1)*size.Y/down)
			r.fill(block, r.inkOf(xs.part(x, across), ys.part(y, down)))
		}
	}
}

// part returns the ith of n nearly equal parts of s.
func (s span) part(i, n int) span {
	return span{s.first + i*s.size()/n, s.first + (i+1)*s.size()/n - 1}
}

// inkOf returns the palette index for a block of cells. It rounds up, so that a single piece or a thin part of the
// region still shows.
func (r raster) inkOf(columns, rows span) uint8 {
	pieces, cells := 0, columns.size()*rows.size()
	for row := rows.first; row <= rows.last; row++ {
		for column := columns.first; column <= columns.last; column++ {
			if r.view.At(column, row) == solver.Piece {
				pieces++
			}
		}
	}
	ink := uint8((pieces*shades + cells - 1) / cells)
	if r.view.reaches(columns, rows) {
		return regionInks + min(ink, shades/2)
	}
	return ink
}

func (r raster) trace(l solver.Polyline, thickness int) {
	size := r.dots.Rect.Size()
	across, down := float64(size.X)/float64(2*r.view.xs.size()), float64(size.Y)/float64(2*r.view.ys.size())
	dot := func(p point) image.Point { return image.Pt(int(float64(p.x)*across), int(float64(p.y)*down)) }
	nib := image.Rect(0, 0, thickness, thickness).Sub(image.Pt(thickness/2, thickness/2))
	var last image.Point
	started := false
	for a, b := range r.view.strokes(l) {
		from, to := dot(a), dot(b)
		// Most strokes of a long line stay within one dot.
		if started && from == last && to == last {
			continue
		}
		way := to.Sub(from)
		steps := max(way.X, -way.X, way.Y, -way.Y, 1)
		for i := range steps + 1 {
			r.fill(nib.Add(from.Add(way.Mul(i).Div(steps))), lineInk)
		}
		last, started = to, true
	}
}

func (r raster) fill(area image.Rectangle, ink uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r.dots.SetColorIndex(x, y, ink)
		}
	}
}
