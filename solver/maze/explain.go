package maze

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// maxListedPoints bounds the total points of the cycles that a picture lists beside the longest. It is enough for
// every cycle of a 700 x 700 maze, more than any drawing can show.
const maxListedPoints = 1 << 20

// A tracer follows corridors from one cell side to the next.
//
// The topmost stretch of a cycle lies under a roof, a slash followed by a
// backslash, so only corridors that start there need following. Each walk marks
// the horizontal sides it crosses and stops at a mark, which keeps the total
// linear: a marked side belongs to a finished cycle or to an open corridor.
type tracer struct {
	grid    *puzzle.Grid
	crossed puzzle.Grid // the bottom side of each cell
	pace    puzzle.Pace
}

func explain(ctx context.Context, c *puzzle.Case, _ int) (*puzzle.Picture, error) {
	g := &c.Grid
	t := tracer{grid: g, pace: puzzle.NewPace(ctx)}
	t.crossed.Reset(g.Width, g.Height)
	picture := puzzle.NewPicture(&t.pace, g, puzzle.Backslash, puzzle.Slash)

	var answer Answer
	var longestStart puzzle.Point
	listed := 0
	for y := 0; y < g.Height-1 && t.pace.Spend(1); y++ {
		for x := 0; x < g.Width-1 && t.pace.Spend(1); x++ {
			if !g.At(x, y) || g.At(x+1, y) {
				continue
			}
			start := puzzle.Point{X: int32(2*x + 1), Y: int32(2*y + 2)}
			length := t.measure(start)
			if length == 0 {
				continue
			}
			answer.Cycles++
			if length > answer.Longest {
				answer.Longest, longestStart = length, start
			}
			if listed+length <= maxListedPoints {
				listed += length
				picture.Lines = append(picture.Lines, t.cycle(start, length))
			}
		}
	}
	if answer.Cycles > 0 && t.pace.Err() == nil {
		others := slices.DeleteFunc(picture.Lines, func(l puzzle.Polyline) bool { return l.Points[0] == longestStart })
		picture.Lines = slices.Insert(others, 0, t.cycle(longestStart, answer.Longest))
		picture.Lines[0].Main = true
	}
	picture.Omitted = answer.Cycles - len(picture.Lines)
	picture.Caption = inWords(answer)
	return picture, t.pace.Err()
}

// downward is the heading of every walk as it leaves its start.
var downward = puzzle.Point{Y: 1}

// measure returns the length of the cycle through start, or 0 if the corridor
// is open or was walked before.
func (t *tracer) measure(start puzzle.Point) int {
	at, heading := start, downward
	for length := 0; t.pace.Spend(1); length++ {
		if length > 0 && at == start {
			return length
		}
		if at.X == 0 || at.Y == 0 || int(at.X) == 2*t.grid.Width || int(at.Y) == 2*t.grid.Height {
			break
		}
		if heading.X == 0 {
			x, y := int(at.X/2), int(at.Y/2-1)
			if t.crossed.At(x, y) {
				break
			}
			t.crossed.Set(x, y)
		}
		at, heading = t.step(at, heading)
	}
	return 0
}

func (t *tracer) cycle(start puzzle.Point, length int) puzzle.Polyline {
	points := make([]puzzle.Point, length)
	at, heading := start, downward
	for i := 0; i < length && t.pace.Spend(1); i++ {
		points[i] = at
		at, heading = t.step(at, heading)
	}
	return puzzle.Polyline{Points: points, Closed: true, Length: length}
}

// step enters the cell ahead and leaves it as a ray would leave a mirror.
func (t *tracer) step(at, heading puzzle.Point) (next, nextHeading puzzle.Point) {
	centre := puzzle.Point{X: at.X + heading.X, Y: at.Y + heading.Y}
	turned := puzzle.Point{X: heading.Y, Y: heading.X}
	if t.grid.At(int(centre.X/2), int(centre.Y/2)) {
		turned = puzzle.Point{X: -heading.Y, Y: -heading.X}
	}
	return puzzle.Point{X: centre.X + turned.X, Y: centre.Y + turned.Y}, turned
}
