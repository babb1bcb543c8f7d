package draw

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	defaultColumns = 120
	// minColumns leaves room for the longest row number and a few cells.
	minColumns = 20
	// textRows is enough rows to show all of the contest's largest grid.
	textRows = 80
	// screenLines is about what can be seen without scrolling.
	screenLines = 32
)

// colors holds SGR codes from the terminal's own palette, which suits its background.
var colors = map[role]string{
	faintRole:  "2",
	titleRole:  "1",
	pieceRole:  "2",
	regionRole: "36",
	otherRole:  "36",
	cycleRole:  "33",
	pathRole:   "33",
	markRole:   "1;7;33",
}

var samples = map[role]string{
	wallRole:   string([]rune{slashChar, backslashChar}),
	pieceRole:  string(pieceChar),
	regionRole: string([]rune{regionChar, regionChar}),
	otherRole:  string(otherChar),
	cycleRole:  string(mainChar),
	pathRole:   strings.Repeat(string(joints[left|right]), 2),
	markRole:   markName(0) + " " + markName(1),
}

// Text writes p for a UTF-8 terminal: title, caption, the numbered grid and a legend.
func Text(w io.Writer, p *solver.Picture, o Options) error {
	t := terminal{color: o.Color, width: defaultColumns}
	if o.Columns > 0 {
		t.width = max(o.Columns, minColumns)
	}
	room := t.width - digits(p.Height) - 1
	across, tall := 1, 1
	if hasWalls(p) {
		across, tall = 2, 2
	}
	v, err := newView(p, o.Window, limits{
		columns: clamp(room/across-2*p.Margin, 1, maxSide),
		rows:    textRows,
		fewRows: screenLines / tall,
	})
	if err != nil {
		return err
	}
	if tall == 1 {
		// Two characters across make a cell look square. Three leave room to number every column of a small grid.
		across = clamp(room/v.xs.size(), 1, 2)
		if v.xs.size() <= 20 && 3*v.xs.size() <= room {
			across = 3
		}
	}

	t.paragraph(titleRole, printable(p.Title))
	t.paragraph(plainRole, printable(p.Caption))
	t.out.WriteByte('\n')
	t.grid(newCanvas(v, across, tall))
	t.out.WriteByte('\n')
	t.legend(v.legend())
	t.paragraph(plainRole, strings.Join(v.notes(), " "))
	if !v.whole() {
		t.paragraph(plainRole, fmt.Sprintf("Choose another part with --window X,Y,WxH; this is %v.", v.window()))
	}
	_, err = t.out.WriteTo(w)
	return err
}

// A terminal collects the lines of a drawing.
type terminal struct {
	out   bytes.Buffer
	color bool
	width int
}

func (t *terminal) write(r role, s string) {
	if code := colors[r]; t.color && code != "" {
		s = "\x1b[" + code + "m" + s + "\x1b[0m"
	}
	t.out.WriteString(s)
}

func (t *terminal) paragraph(r role, s string) {
	for _, line := range wrap(s, t.width) {
		t.write(r, line)
		t.out.WriteByte('\n')
	}
}

func (t *terminal) grid(c *canvas) {
	gutter := digits(c.rows.last) + 1
	t.write(faintRole, t.ruler(c, gutter))
	t.out.WriteByte('\n')
	for y, glyphs := range c.glyphs {
		for len(glyphs) > 0 && glyphs[len(glyphs)-1].char == 0 {
			glyphs = glyphs[:len(glyphs)-1]
		}
		if row := c.ys.first + y/c.tall; y%c.tall == 0 && c.rows.holds(row) {
			t.write(faintRole, fmt.Sprintf("%*d", gutter-1, row))
			glyphs = slices.Concat(make([]glyph, 1), glyphs)
		} else if len(glyphs) > 0 {
			glyphs = slices.Concat(make([]glyph, gutter), glyphs)
		}
		t.row(glyphs)
	}
}

// ruler returns the column numbers, each starting above its cell.
func (t *terminal) ruler(c *canvas, gutter int) string {
	line := ""
	for column := range numbered(c.columns, (digits(c.columns.last)+c.across)/c.across) {
		at := gutter + c.centre(point{x: 2 * (column - c.xs.first)}).x
		number := strconv.Itoa(column)
		if at+len(number) <= max(t.width, gutter+len(c.glyphs[0])) {
			line += strings.Repeat(" ", at-len(line)) + number
		}
	}
	return line
}

// row writes glyphs with one colour code for each run of a role.
func (t *terminal) row(glyphs []glyph) {
	for len(glyphs) > 0 {
		var run []rune
		r := glyphs[0].role
		for ; len(glyphs) > 0 && glyphs[0].role == r; glyphs = glyphs[1:] {
			run = append(run, max(glyphs[0].char, ' '))
		}
		t.write(r, string(run))
	}
	t.out.WriteByte('\n')
}

func (t *terminal) legend(keys []key) {
	const gap = "   "
	used := 0
	for _, k := range keys {
		size := utf8.RuneCountInString(samples[k.role] + " " + k.label)
		if used > 0 && used+len(gap)+size > t.width {
			t.out.WriteByte('\n')
			used = 0
		} else if used > 0 {
			t.out.WriteString(gap)
			used += len(gap)
		}
		t.write(k.role, samples[k.role])
		t.out.WriteString(" " + k.label)
		used += size
	}
	if used > 0 {
		t.out.WriteByte('\n')
	}
}
