package table

import (
	"bufio"
	"errors"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	// Column widths come from the first rows, which wait until one of
	// these bounds is reached.
	sampleRows  = 1000
	sampleBytes = 1 << 20
	// maxColumnWidth keeps one huge cell from widening every row: a wider cell
	// is written whole, and pushes only its own row to the right.
	maxColumnWidth = 100
	columnGap      = 2
)

type cell struct {
	text  string
	width int // on a terminal
}

func newCell(text string) cell {
	if isPrintableASCII(text) {
		return cell{text, len(text)}
	}
	text = Safe(text)
	return cell{text, runewidth.StringWidth(text)}
}

type column struct {
	width      int
	hasNumbers bool
	hasOthers  bool
}

// aligned writes the Table format: the header, a rule, and the rows.
type aligned struct {
	out          *bufio.Writer
	columns      []column
	cells        []cell
	waiting      [][]cell // the header and the sample; nil once they are written
	waitingBytes int
}

func newAligned(out *bufio.Writer, names []string) *aligned {
	a := &aligned{out: out, columns: make([]column, len(names)), cells: make([]cell, len(names))}
	for i, name := range names {
		a.cells[i] = newCell(name)
	}
	a.hold()
	return a
}

func (a *aligned) row(values []Value) error {
	for i, value := range values {
		if value.kind == kindLong {
			return errors.New("a table has no room for a long cell")
		}
		a.cells[i] = newCell(value.flat(TimeLayout))
	}
	if a.waiting == nil {
		return a.writeLine(a.cells)
	}
	for i, value := range values {
		if value.kind == kindNumber {
			a.columns[i].hasNumbers = true
		} else if value.kind != kindNull {
			a.columns[i].hasOthers = true
		}
	}
	a.hold()
	if len(a.waiting) > sampleRows || a.waitingBytes > sampleBytes {
		return a.finish()
	}
	return nil
}

func (a *aligned) hold() {
	a.waiting = append(a.waiting, slices.Clone(a.cells))
	for i, c := range a.cells {
		a.waitingBytes += len(c.text)
		if c.width <= maxColumnWidth {
			a.columns[i].width = max(a.columns[i].width, c.width)
		}
	}
}

func (a *aligned) finish() error {
	if a.waiting == nil {
		return nil
	}
	rule := make([]cell, len(a.columns))
	for i, col := range a.columns {
		rule[i] = newCell(strings.Repeat("-", col.width))
	}
	lines := slices.Insert(a.waiting, 1, rule)
	a.waiting = nil
	for _, cells := range lines {
		if err := a.writeLine(cells); err != nil {
			return err
		}
	}
	return nil
}

// writeLine pads before a cell and never after one. Cells that follow an
// overlong one return to their columns as soon as there is room.
func (a *aligned) writeLine(cells []cell) error {
	line := a.out.AvailableBuffer()
	cursor, earliest, columnStart := 0, 0, 0
	for i, c := range cells {
		col := a.columns[i]
		start := columnStart
		if col.hasNumbers && !col.hasOthers {
			start += col.width - c.width
		}
		columnStart += col.width + columnGap
		if c.text == "" {
			continue
		}
		for ; cursor < max(start, earliest); cursor++ {
			line = append(line, ' ')
		}
		line = append(line, c.text...)
		cursor += c.width
		earliest = cursor + columnGap
	}
	_, err := a.out.Write(append(line, '\n'))
	return err
}
