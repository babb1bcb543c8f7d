package contestant

import (
	"fmt"
	"io"
)

// The mistakes in Slash Maze.
const (
	seenWholeCell    Mistake = "seen-whole-cell" // marks a whole cell as seen, though two corridors pass through it
	lengthInCells    Mistake = "length-in-cells"
	lastForLongest   Mistake = "last-for-longest"
	staleLongest     Mistake = "stale-longest" // keeps the longest length from an earlier maze
	staleSeen        Mistake = "stale-seen"    // clears only as many columns as the maze has rows
	openBelowOrRight Mistake = "open-below-or-right"
	zeroCycles       Mistake = "zero-cycles"   // prints "0 Cycles" instead of "There are no cycles."
	shallowStack     Mistake = "shallow-stack" // overflows its stack 5,000 calls deep
)

// A cell's sides are numbered by their index in directions.
const below, above = 1, 3

type maze struct {
	mistake Mistake
	width   int
	rows    []string
	seen    [75][75][2]bool // the upper and the lower half of each cell
	longest int
}

func (m *maze) solve(_ io.Reader, out io.Writer, number, width int, rows []string) {
	if m.width, m.rows = width, rows; m.mistake == staleSeen {
		clear(m.seen[:len(rows)])
	} else {
		clear(m.seen[:])
	}
	if m.mistake == swappedSides {
		m.width = min(width, len(rows))
	}
	if m.mistake != staleLongest {
		m.longest = 0
	}
	cycles := 0
	for y := range rows {
		for x := range m.width {
			for _, side := range []int{above, below} {
				if length := m.cycleAt(square{x, y}, side); length > 0 {
					if cycles++; length > m.longest || m.mistake == lastForLongest {
						m.longest = length
					}
				}
			}
		}
	}
	fmt.Fprintf(out, "Maze #%d:\n", number)
	switch {
	case cycles == 0 && m.mistake != zeroCycles:
		fmt.Fprintln(out, "There are no cycles.")
	case cycles == 1 && m.mistake == singular:
		fmt.Fprintf(out, "1 Cycle; the longest has length %d.\n", m.longest)
	default:
		fmt.Fprintf(out, "%d Cycles; the longest has length %d.\n", cycles, m.longest)
	}
}

// cycleAt follows the corridor that enters the cell start by startSide. It returns its length if it is a cycle not seen
// before, and otherwise 0.
func (m *maze) cycleAt(start square, startSide int) (length int) {
	cells := map[square]bool{}
	for at, side := start, startSide; length == 0 || at != start || side != startSide; length++ {
		if at.x >= m.width || at.y >= len(m.rows) {
			if m.mistake == openBelowOrRight && length > 2 {
				break
			}
			return 0
		}
		if min(at.x, at.y) < 0 {
			return 0
		}
		exit, half := side^1, 1
		if m.rows[at.y][at.x] == '\\' {
			exit = side ^ 3
		}
		if side == above || exit == above || m.mistake == seenWholeCell {
			half = 0
		}
		if m.seen[at.x][at.y][half] {
			return 0
		}
		if m.seen[at.x][at.y][half] = true; m.mistake == lengthInCells {
			cells[at] = true
		}
		if m.mistake == shallowStack && length > 5000 {
			panic("stack overflow")
		}
		at, side = square{at.x + directions[exit].x, at.y + directions[exit].y}, exit^2
	}
	if m.mistake == lengthInCells {
		return len(cells)
	}
	return length
}
