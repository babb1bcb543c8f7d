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
	// thinnest is the least size of a scene's shorter side. A thin grid with tiny cells is stretched to it.
	thinnest = 32
	// distinctCell is the smallest cell size at which a corridor shows as more than a line.
	distinctCell = 8
)

// A Scene is one window of a chart, for a web page. The page may scale the image, so the image holds no text, and
// labels are positioned in percent.
type Scene struct {
	Window        Window // clipped to the grid
	Width, Height int    // of the image, in pixels
	// Coarse is set where a pixel may stand for many cells.
	Coarse bool

	view      *view
	cell      int // a cell's size in pixels, rounded down
	stretched bool
	sharpness int // PNG dots for each pixel of Width and Height, in a coarse image
}

// Scene returns the scene for a window of any size. The zero Window chooses one that holds the whole answer.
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

// Overview returns a small scene of the whole grid, for a corner of the page.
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

// newScene returns a scene of v whose longer side is size pixels.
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
	// When cells are small, hide the grid lines and keep the main line at a fixed width.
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

// Notes returns sentences that tell the user what the scene leaves out.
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
