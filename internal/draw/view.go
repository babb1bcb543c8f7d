package draw

import (
	"iter"
	"slices"

	"github.com/puzzleq/puzzleq/solver"
)

// A view is the part of a picture that a drawing shows.
type view struct {
	*solver.Picture
	subject       subject
	columns, rows span // the cells of the grid
	xs, ys        span // the same, plus the margin where the answer uses it
}

// limits says how many cells of the grid a text or SVG drawing shows when no window is given.
type limits struct {
	columns, rows int
	// fewRows is the least number of rows shown when the grid is too large to show whole.
	fewRows int
}

func newView(p *solver.Picture, w Window, l limits) (*view, error) {
	s := subjectOf(p)
	v := &view{Picture: p, subject: s}
	if w == (Window{}) {
		rows := l.rows
		if p.Width > l.columns || p.Height > l.rows {
			rows = clamp(s.rows.size()+2*surround, l.fewRows, l.rows)
		}
		v.columns = place(l.columns, p.Width, s.columns, s.column)
		v.rows = place(rows, p.Height, s.rows, s.row)
	} else {
		var err error
		if v.columns, v.rows, err = w.cut(p, maxSide); err != nil {
			return nil, err
		}
	}
	v.addMargins()
	return v, nil
}

func (v *view) addMargins() {
	v.xs = v.withMargin(v.columns, v.Width, func(n int) bool { return v.subject.columns.holds(n) || v.reaches(span{n, n}, v.rows) })
	v.ys = v.withMargin(v.rows, v.Height, func(n int) bool { return v.subject.rows.holds(n) || v.reaches(v.columns, span{n, n}) })
}

// withMargin extends s into the margin at each end where it touches the grid's edge and the answer uses the margin.
func (v *view) withMargin(s span, total int, used func(n int) bool) span {
	if s.first == 1 && used(0) {
		s.first -= v.Margin
	}
	if s.last == total && used(total+1) {
		s.last += v.Margin
	}
	return s
}

// reaches reports whether any of the given cells lies in the picture's Region.
func (v *view) reaches(columns, rows span) bool {
	if v.Region == nil {
		return false
	}
	for row := rows.first; row <= rows.last; row++ {
		for column := columns.first; column <= columns.last; column++ {
			if v.InRegion(column, row) {
				return true
			}
		}
	}
	return false
}

func (v *view) window() Window {
	return Window{v.columns.first, v.rows.first, v.columns.size(), v.rows.size()}
}

func (v *view) whole() bool { return v.window() == Window{1, 1, v.Width, v.Height} }

func (v *view) shows(at solver.Point) bool {
	column, row := cellOf(at)
	return v.xs.holds(column) && v.ys.holds(row)
}

// A point is in half cells from the top left corner of a view.
type point struct{ x, y int }

func (v *view) local(at solver.Point) point {
	return point{int(at.X) - 2*(v.xs.first-1), int(at.Y) - 2*(v.ys.first-1)}
}

// strokes yields the strokes of l that come within one cell of the view, clipped there. The extra cell makes a line run
// off the edge rather than seem to end. Clamping does not change a stroke's direction, because only horizontal and
// vertical strokes are long.
func (v *view) strokes(l solver.Polyline) iter.Seq2[point, point] {
	const spare = 2
	right, bottom := 2*v.xs.size()+spare, 2*v.ys.size()+spare
	cut := func(p point) point { return point{clamp(p.x, -spare, right), clamp(p.y, -spare, bottom)} }
	count := len(l.Points)
	if !l.Closed {
		count--
	}
	return func(yield func(point, point) bool) {
		for i := range count {
			a, b := v.local(l.Points[i]), v.local(l.Points[(i+1)%len(l.Points)])
			near := max(a.x, b.x) > -spare && min(a.x, b.x) < right && max(a.y, b.y) > -spare && min(a.y, b.y) < bottom
			if near && !yield(cut(a), cut(b)) {
				return
			}
		}
	}
}

// cellOf returns the cell that holds a point. A point on a border belongs to the cell to its right or below it.
func cellOf(at solver.Point) (column, row int) { return int(at.X>>1) + 1, int(at.Y>>1) + 1 }

// mainLine returns the line that the answer is about, or one without points.
func mainLine(p *solver.Picture) solver.Polyline {
	if len(p.Lines) > 0 && p.Lines[0].Main {
		return p.Lines[0]
	}
	return solver.Polyline{}
}

// hasWalls reports whether p has diagonal walls, as a maze does. They cut cells in two, which needs a finer drawing.
func hasWalls(p *solver.Picture) bool {
	return slices.ContainsFunc(p.Cells, func(c solver.Cell) bool { return c == solver.Slash || c == solver.Backslash })
}

// numbered yields the columns or rows of s that are labelled with their number. If a label needs the room of several
// cells (cellsEach), it yields only round numbers, and the first if that fits.
func numbered(s span, cellsEach int) iter.Seq[int] {
	step := roundStep(cellsEach)
	firstRound := (s.first + step - 1) / step * step
	return func(yield func(int) bool) {
		if opens := firstRound-s.first >= cellsEach || firstRound > s.last; opens && !yield(s.first) {
			return
		}
		for n := firstRound; n <= s.last; n += step {
			if !yield(n) {
				return
			}
		}
	}
}

// roundStep returns the first of 1, 2, 5, 10, 20, 50 and so on that is not below least.
func roundStep(least int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if step >= least {
				return step
			}
		}
	}
}
