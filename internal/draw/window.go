package draw

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	// maxSide limits the side of a window that the caller gives, and so the size of the output.
	maxSide = 200
	// surround is how many cells an automatically chosen window shows around its subject.
	surround = 2
)

// ErrWindow is wrapped by the errors for a window that is malformed or off the
// grid. A drawing that fails with it has written nothing.
var ErrWindow = errors.New("bad window")

// A Window is a rectangle of cells. X and Y are the column and row of its top left cell, from 1. A drawing clips it to
// the grid, and [Text] and [SVG] also limit it to 200 cells a side.
type Window struct{ X, Y, Width, Height int }

// windowSyntax allows nine digits, which cover every grid and cannot overflow. It is compiled on first use, because its
// counted repeats would slow down the start of every command.
var windowSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ *(\d{1,9}) *, *(\d{1,9}) *, *(\d{1,9}) *[xX] *(\d{1,9}) *$`)
})

// ParseWindow reads the form X,Y,WxH. The empty string gives the zero Window.
func ParseWindow(s string) (Window, error) {
	if s == "" {
		return Window{}, nil
	}
	var n [4]int
	if match := windowSyntax().FindStringSubmatch(s); match != nil {
		for i := range n {
			n[i], _ = strconv.Atoi(match[i+1]) // the pattern admits only numbers
		}
	}
	w := Window{n[0], n[1], n[2], n[3]}
	if !w.valid() {
		return Window{}, fmt.Errorf("%w %q: expected X,Y,WxH with each number from 1, such as 1,1,40x20", ErrWindow, s)
	}
	return w, nil
}

// String returns the form that ParseWindow reads.
func (w Window) String() string {
	if w == (Window{}) {
		return ""
	}
	return fmt.Sprintf("%d,%d,%dx%d", w.X, w.Y, w.Width, w.Height)
}

func (w Window) valid() bool { return min(w.X, w.Y, w.Width, w.Height) >= 1 }

func (w Window) side() int { return max(w.Width, w.Height) }

// A span is a range of columns or rows, both ends included.
type span struct{ first, last int }

func (s span) size() int        { return s.last - s.first + 1 }
func (s span) middle() int      { return s.first + s.size()/2 }
func (s span) holds(n int) bool { return s.first <= n && n <= s.last }
func (s span) with(n int) span  { return span{min(s.first, n), max(s.last, n)} }

// cut returns the columns and rows of p that w covers, at most side of each.
func (w Window) cut(p *solver.Picture, side int) (columns, rows span, err error) {
	if !w.valid() || w.X > p.Width || w.Y > p.Height {
		return span{}, span{}, fmt.Errorf("%w %q: it lies off the grid of %d x %d cells", ErrWindow, w, p.Width, p.Height)
	}
	columns = span{w.X, min(w.X+min(w.Width, side)-1, p.Width)}
	rows = span{w.Y, min(w.Y+min(w.Height, side)-1, p.Height)}
	return columns, rows, nil
}

// A subject is the bounding box of what a picture is about: the marks and the main line.
type subject struct {
	columns, rows span
	column, row   int // the cell of its first point
}

// subjectOf returns the subject of p, or its first cell if it has none.
func subjectOf(p *solver.Picture) subject {
	var s subject
	started := false
	for _, points := range [][]solver.Point{p.Marks, mainLine(p).Points} {
		for _, at := range points {
			column, row := cellOf(at)
			if !started {
				s, started = subject{span{column, column}, span{row, row}, column, row}, true
			}
			s.columns, s.rows = s.columns.with(column), s.rows.with(row)
		}
	}
	if !started {
		return subject{span{1, 1}, span{1, 1}, 1, 1}
	}
	return s
}

// place chooses size cells out of total along one axis. It centres wanted if
// that fits, and otherwise shows as much of it as it can around start.
func place(size, total int, wanted span, start int) span {
	size = min(size, total)
	first := wanted.first - (size-wanted.size())/2
	if wanted.size() > size {
		room := min(surround, (size-1)/2)
		first = clamp(start-size/2, wanted.first-room, wanted.last+room-size+1)
	}
	first = clamp(first, 1, total-size+1)
	return span{first, first + size - 1}
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }
