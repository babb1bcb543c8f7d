package contestant

import (
	"fmt"
	"io"
	"strings"
)

// The mistakes in The Game.
const (
	StaysInside           Mistake = "stays-inside"
	seenWhateverDirection Mistake = "seen-whatever-direction" // a ray stops at a square that another has reached
	fewestSteps           Mistake = "fewest-steps"            // counts the segments of the shortest path
	noRingBelowOrRight    Mistake = "no-ring-below-or-right"
	threeSegmentsAtMost   Mistake = "three-segments-at-most" // the limit in the similar tile-matching game
	staleRing             Mistake = "stale-ring"             // the last board's pieces stay around a smaller one
	targetStaysEmpty      Mistake = "target-stays-empty"
	pairsNumberedOn       Mistake = "pairs-numbered-on" // does not restart at 1 for each board
	trimmedRows           Mistake = "trimmed-rows"
	smallInfinity         Mistake = "small-infinity" // treats 1,000 segments or more as no path
)

type square struct{ x, y int }

var directions = []square{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

type game struct {
	mistake       Mistake
	width, height int
	piece         [77][77]bool
	pairs         int
}

func (g *game) solve(in io.Reader, out io.Writer, number, width int, rows []string) {
	if g.width, g.height = width, len(rows); g.mistake != staleRing {
		g.piece = [77][77]bool{}
	}
	if g.mistake != pairsNumberedOn {
		g.pairs = 0
	}
	for y, row := range rows {
		if g.mistake == trimmedRows {
			row = strings.TrimSpace(row)
		}
		for x := range width {
			g.piece[x+1][y+1] = x < len(row) && row[x] == 'X'
		}
	}
	fmt.Fprintf(out, "Board #%d:\n", number)
	for {
		var from, to square
		if _, err := fmt.Fscan(in, &from.x, &from.y, &to.x, &to.y); err != nil || from.x == 0 {
			return
		}
		if g.mistake == swappedSides {
			from, to = square{from.y, from.x}, square{to.y, to.x}
		}
		g.pairs++
		g.piece[to.x][to.y] = false
		fmt.Fprintf(out, "Pair %d: %s.\n", g.pairs, g.inWords(g.segments(from, to)))
		g.piece[to.x][to.y] = g.mistake != targetStaysEmpty
	}
}

func (g *game) inWords(segments int) string {
	switch {
	case segments == 0, g.mistake == threeSegmentsAtMost && segments > 3, g.mistake == smallInfinity && segments >= 1000:
		return "impossible"
	case g.mistake == singular && segments == 1:
		return "1 segment"
	}
	return fmt.Sprint(segments, " segments")
}

func (g *game) isFree(s square) bool {
	before, after := 1, 1 // the ring around the board
	switch g.mistake {
	case StaysInside:
		before, after = 0, 0
	case noRingBelowOrRight:
		after = 0
	}
	return min(s.x, s.y) >= 1-before && s.x <= g.width+after && s.y <= g.height+after && !g.piece[s.x][s.y]
}

// segments searches breadth first, casting a ray each way from every square that it reaches. It returns 0 for no path.
func (g *game) segments(from, to square) int {
	var segments [77][77]int
	var heading [77][77]square
	for queue := []square{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, d := range directions {
			cost := segments[at.x][at.y] + 1
			if g.mistake == fewestSteps && heading[at.x][at.y] == d {
				cost--
			}
			for s := (square{at.x + d.x, at.y + d.y}); g.isFree(s); s = (square{s.x + d.x, s.y + d.y}) {
				seen := segments[s.x][s.y] > 0
				if !seen {
					segments[s.x][s.y], heading[s.x][s.y], queue = cost, d, append(queue, s)
				}
				if g.mistake == fewestSteps || seen && (g.mistake == seenWhateverDirection || segments[s.x][s.y] < cost) {
					break
				}
			}
		}
	}
	return segments[to.x][to.y]
}
