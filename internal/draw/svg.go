package draw

import (
	"bytes"
	_ "embed" // for the style sheet
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
)

//go:embed svg.css
var styleSheet string

// svgLimits keeps cells large enough to follow on a page.
var svgLimits = limits{columns: 80, rows: 80, fewRows: 40}

// Sizes in pixels.
const (
	padding   = 20
	gridSize  = 720 // what the longer side of the grid aims for
	minCell   = 10
	roomyCell = 16 // below this, a line along a corridor blurs into its walls
	maxCell   = 40
	minText   = 340 // the least width for text
	digitSize = 7
)

// SVG writes p as one standalone document. It has no script and refers to
// nothing outside itself; its one inline style sheet follows the reader's light
// or dark scheme. Of the options, only Window applies.
func SVG(w io.Writer, p *solver.Picture, o Options) error {
	v, err := newView(p, o.Window, svgLimits)
	if err != nil {
		return err
	}
	s := sheet{view: v, y: padding, left: padding + digitSize*digits(v.rows.last) + 6}
	// An even size puts the centres of cells on whole pixels.
	s.cell = clamp(gridSize/max(v.xs.size(), v.ys.size()), minCell, maxCell) &^ 1
	s.width = max(s.left+s.cell*v.xs.size(), padding+minText) + padding

	title, caption, notes := printable(p.Title), printable(p.Caption), strings.Join(v.notes(), " ")
	s.paragraph("title", 17, title)
	s.paragraph("caption", 14, caption)
	s.y += 30
	s.numbers()
	s.grid()
	s.marks()
	s.y += s.cell*v.ys.size() + 6
	s.legend()
	s.paragraph("note", 12, notes)

	// The sheet has its own background, to be legible on a page of the other scheme.
	description := fmt.Sprintf("%s. A grid of %d by %d cells. %s", caption, p.Width, p.Height, notes)
	_, err = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>%s</title>
<desc>%s</desc>
<style>
%s</style>
<rect class="paper" width="%[1]d" height="%[2]d" rx="8"/>
%[6]s</svg>
`, s.width, s.y+padding, html.EscapeString(title), html.EscapeString(strings.TrimSpace(description)), styleSheet, s.body.Bytes())
	return err
}

// A sheet lays out the parts of a document from top to bottom, in pixels.
type sheet struct {
	*view
	body  bytes.Buffer
	width int
	cell  int
	left  int // where the view starts
	y     int // how far down the sheet is filled
}

func (s *sheet) printf(format string, args ...any) { fmt.Fprintf(&s.body, format+"\n", args...) }

// charWidth estimates the mean width of a character. It errs on the wide side, since the reader's font is unknown.
func charWidth(fontSize int) float64 { return 0.58 * float64(fontSize) }

func (s *sheet) paragraph(class string, fontSize int, text string) {
	for _, line := range wrap(text, int(float64(s.width-2*padding)/charWidth(fontSize))) {
		s.printf(`<text class="%s" x="%d" y="%d">%s</text>`, class, padding, s.y+fontSize, html.EscapeString(line))
		s.y += fontSize * 3 / 2
	}
}

func (s *sheet) numbers() {
	cellsFor := func(pixels int) int { return (pixels + s.cell - 1) / s.cell }
	// Both axes count in the same steps.
	each := cellsFor(digitSize*digits(s.columns.last) + 8)
	s.printf(`<g class="numbers" text-anchor="middle">`)
	for column := range numbered(s.columns, each) {
		s.printf(`<text x="%d" y="%d">%d</text>`, s.left+(column-s.xs.first)*s.cell+s.cell/2, s.y-6, column)
	}
	s.printf(`</g><g class="numbers" text-anchor="end">`)
	for row := range numbered(s.rows, max(each, cellsFor(14))) {
		s.printf(`<text x="%d" y="%d">%d</text>`, s.left-6, s.y+(row-s.ys.first)*s.cell+s.cell/2+4, row)
	}
	s.printf(`</g>`)
}

func (s *sheet) marks() {
	// The first mark goes on top where two share a cell.
	for i := len(s.Marks) - 1; i >= 0; i-- {
		if at := s.local(s.Marks[i]); s.shows(s.Marks[i]) {
			s.mark(s.left+at.x*s.cell/2, s.y+at.y*s.cell/2, max(s.cell/3, 8), i)
		}
	}
}

func (s *sheet) mark(x, y, radius, i int) {
	fontSize := radius * 4 / 3
	s.printf(`<g class="mark"><circle cx="%d" cy="%d" r="%d"/><text x="%[1]d" y="%[2]d" dy=".36em" style="font-size:%[4]dpx">%s</text></g>`,
		x, y, radius, fontSize, markName(i))
}

func (s *sheet) legend() {
	const lineHeight, sampleWidth, gap = 26, 22, 16
	x := padding
	for _, k := range s.view.legend() {
		indent := sampleWidth
		if k.role == markRole {
			indent += 18
		}
		size := indent + int(float64(len(k.label))*charWidth(12))
		if x > padding && x+size > s.width-padding {
			x, s.y = padding, s.y+lineHeight
		}
		s.sample(k.role, x, s.y+16)
		s.printf(`<text x="%d" y="%d">%s</text>`, x+indent, s.y+21, k.label)
		x += size + gap
	}
	s.y += lineHeight + 6
}

// sample draws the look of a role, starting at x and centred on y.
func (s *sheet) sample(r role, x, y int) {
	bar := func(class string, thickness int) {
		s.printf(`<path class="%s" stroke-width="%d" d="M%d %dh14"/>`, class, thickness, x+1, y)
	}
	switch r {
	case cycleRole:
		bar("warm", 14)
		if s.cell >= roomyCell {
			bar("line", 2)
		}
	case pathRole:
		bar("line", 4)
	case otherRole, regionRole:
		bar("cool", 14)
	case pieceRole:
		bar("piece", 14)
	case wallRole:
		s.printf(`<path class="wall" stroke-width="2" d="M%d %dl12-12"/>`, x+2, y+6)
	case markRole:
		s.mark(x+8, y, 8, 0)
		s.mark(x+26, y, 8, 1)
	}
}
