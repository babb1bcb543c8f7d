package web

import (
	"strconv"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/store"
)

// A drawing is the scene that a viewer shows, with what the controls need to move its window: the part of the grid in view.
type drawing struct {
	*draw.Scene
	Chart    *draw.Chart
	Overview *draw.Scene // nil for a small grid without a window, which needs no controls
}

// addDrawing records an error in v.Failure and does not return it, since the page is useful without the drawing.
func (s *site) addDrawing(r *request, file store.File, v *viewer) {
	err := s.withChart(r.Context(), file, v.At, func(chart *draw.Chart) error { return v.show(r, chart) })
	if err != nil && r.Context().Err() == nil {
		p := s.explain(r.Request, err)
		v.Failure = p.Heading + ". " + p.Detail
	}
}

func (v *viewer) show(r *request, chart *draw.Chart) (err error) {
	d := &drawing{Chart: chart}
	if !chart.Small() || v.Window != "" {
		d.Overview = chart.Overview()
	}
	if d.Scene, err = chart.Scene(v.window); err != nil {
		v.WindowError, v.window = sentence(err), draw.Window{}
		d.Scene, err = chart.Scene(v.window)
	}
	if x, y, ok := r.overviewClick(); err == nil && ok && d.Overview != nil {
		column, row := d.Overview.CellAt(x, y)
		v.window = chart.MovedTo(d.Window, column, row)
		v.Window = v.window.String()
		d.Scene, err = chart.Scene(v.window)
	}
	if err == nil {
		v.Drawing = d
	}
	return err
}

// overviewClick reads the pixel that a browser sends for the image button named overview.
func (r *request) overviewClick() (x, y int, ok bool) {
	x, errX := strconv.Atoi(r.FormValue("overview.x"))
	y, errY := strconv.Atoi(r.FormValue("overview.y"))
	return x, y, errX == nil && errY == nil
}

// A move is a link to another window.
type move struct {
	Text, Label, Link string
	Stays             bool    // the link leads to the window that is already shown
	Scale             float64 // set for a zoom, so that viewer.js can compute the new window itself
}

func (p *filePage) move(text, label string, to draw.Window) move {
	return move{Text: text, Label: label, Link: p.Link(p.Viewer.parameters(to)...), Stays: to == p.Viewer.Drawing.Window}
}

// Zooms returns the buttons that zoom out and in, show the whole grid, and jump to each [draw.Sight].
func (p *filePage) Zooms() []move {
	d := p.Viewer.Drawing
	zoom := func(text, label string, scale float64) move {
		m := p.move(text, label, d.Chart.Zoomed(d.Window, scale))
		m.Scale = scale
		return m
	}
	moves := []move{zoom("−", "Zoom out", 2), zoom("+", "Zoom in", 0.5), p.move("Whole grid", "Whole grid", d.Chart.Whole())}
	for _, sight := range d.Chart.Sights() {
		moves = append(moves, p.move(sight.Name, "Go to: "+sight.Name, sight.Window))
	}
	return moves
}

// Pans returns the moves that stand in for dragging where there is no script.
func (p *filePage) Pans() []move {
	d := p.Viewer.Drawing
	return []move{
		p.move("←", "Move left", d.Chart.Panned(d.Window, -1, 0)),
		p.move("↑", "Move up", d.Chart.Panned(d.Window, 0, -1)),
		p.move("↓", "Move down", d.Chart.Panned(d.Window, 0, 1)),
		p.move("→", "Move right", d.Chart.Panned(d.Window, 1, 0)),
	}
}

// MinSide tells viewer.js the smallest window that it may zoom in to.
func (*drawing) MinSide() int { return draw.MinSide }

func (v *viewer) parameters(w draw.Window) []string {
	return []string{"case", optional(v.At.Case), "pair", optional(v.At.Pair), "window", w.String()}
}

// Here links to this page with its current case, pair and window, without the extra parameters that a form sends.
func (p *filePage) Here() string { return p.Link(p.Viewer.parameters(p.Viewer.window)...) }

// Image links to an image of the viewer's case and pair.
func (p *filePage) Image(route string, w draw.Window) string {
	return p.Part(route, p.Viewer.parameters(w)...)
}
