package draw

import (
	"fmt"
	"io"
	"math"
)

// Sizes in pixels.
const (
	sceneSize    = 520
	overviewSize = 144
	// thinnest is what a scene's shorter side is stretched to, where its cells would be specks.
	thinnest = 32
	// distinctCell is the least in which a corridor shows as more than a line.
	distinctCell = 8
)

// A Scene is one window of a chart, for a page that may scale it. So its image
// holds no text, and what belongs on or beside that is placed in percent.
type Scene struct {
	Window        Window // cut to the grid
	Width, Height int    // of the image, in pixels
	// Coarse is set where a pixel may stand for many cells.
	Coarse bool

	view      *view
	cell      int // in pixels, rounded down
	stretched bool
	sharpness int // dots to a pixel, in a coarse image
}

// Scene shows a window of any size. The zero Window chooses one that holds the whole answer.
func (c *Chart) Scene(w Window) (*Scene, error) {
	if w == (Window{}) {
		w = c.opening()
	}
	columns, rows, err := w.cut(c.Picture, c.Whole().side())
	if err != nil {
		return nil, err
	}
	v := c.view(columns, rows)
	size := sceneSize
	if c.Small() {
		size = min(size, maxCell*max(v.xs.size(), v.ys.size()))
	}
	return newScene(v, size), nil
}

// Overview shows the whole grid in a corner of the page.
func (c *Chart) Overview() *Scene {
	s := newScene(c.view(span{1, c.Picture.Width}, span{1, c.Picture.Height}), overviewSize)
	s.Coarse, s.sharpness = true, 2
	return s
}

func (c *Chart) view(columns, rows span) *view {
	v := &view{Picture: c.Picture, subject: c.subject, columns: columns, rows: rows}
	v.addMargins()
	return v
}

// newScene gives the longer side of v size pixels.
func newScene(v *view, size int) *Scene {
	longer := max(v.xs.size(), v.ys.size())
	pixels := func(cells span) int { return int(math.Round(float64(size) * float64(cells.size()) / float64(longer))) }
	s := &Scene{
		Window: v.window(), Width: pixels(v.xs), Height: pixels(v.ys), Coarse: v.window().side() > maxSide,
		view: v, cell: size / longer, sharpness: 1,
	}
	if s.stretched = s.cell < distinctCell && min(s.Width, s.Height) < thinnest; s.stretched {
		s.Width, s.Height = max(s.Width, thinnest), max(s.Height, thinnest)
	}
	return s
}

// MediaType names the format that WriteImage writes.
func (s *Scene) MediaType() string {
	if s.Coarse {
		return "image/png"
	}
	return "image/svg+xml"
}

// WriteImage writes the grid and its lines. The image suits a light page and a dark one.
func (s *Scene) WriteImage(w io.Writer) error {
	if s.Coarse {
		return s.writePNG(w)
	}
	// From afar, walls fade and the main line keeps its width.
	const distantStyle = ".rule{display:none}.warm{stroke:var(--line)}.line{stroke-width:3px;vector-effect:non-scaling-stroke}"
	style := styleSheet
	if s.cell < distinctCell {
		style += distantStyle
	}
	bare := sheet{view: s.view, cell: max(s.cell, minCell)}
	bare.grid()
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" preserveAspectRatio="none">
<style>
%s</style>
%s</svg>
`, s.Width, s.Height, bare.cell*bare.xs.size(), bare.cell*bare.ys.size(), style, bare.body.Bytes())
	return err
}

// A Key is one entry of a scene's legend.
type Key struct {
	Look  string // "corridor", "line", "area", "marks", "piece" or "wall"
	Label string
}

var looks = map[role]string{
	cycleRole: "corridor", pathRole: "line", otherRole: "area", regionRole: "area", markRole: "marks", pieceRole: "piece", wallRole: "wall",
}

// Legend lists what the scene shows, the answer first.
func (s *Scene) Legend() []Key {
	var keys []Key
	for _, k := range s.view.legend() {
		if s.Coarse && (k.role == wallRole || k.role == otherRole) {
			continue
		}
		if k.role == cycleRole && s.cell < distinctCell {
			k.role = pathRole
		}
		keys = append(keys, Key{looks[k.role], k.label})
	}
	return keys
}

// Notes tells in sentences what the scene leaves out.
func (s *Scene) Notes() []string {
	notes := s.view.notes()
	if s.view.whole() && s.view.window().side() > closeSide {
		notes = append([]string{fmt.Sprintf("Showing all %d x %d cells.", s.view.Width, s.view.Height)}, notes...)
	}
	if s.stretched {
		notes = append(notes, "The shorter side is stretched.")
	}
	if s.Coarse {
		notes = append(notes, "Zoom in to see each cell.")
	}
	return notes
}
