package solver_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

func TestCyclesAreWitnessed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		file := strings.Join(drawCases(rt, "maze"), "") + "0 0\n"
		for row := range solve(t, file).Rows() {
			cycles, longest := int(row[3]), int(row[4])
			p, err := solver.Explain(t.Context(), []byte(file), "", int(row[0]), 0)
			if err != nil || len(p.Lines) != cycles || p.Omitted != 0 {
				rt.Fatalf("got %+v, %v; want %d cycles", p, err, cycles)
			}
			used := map[solver.Point]bool{}
			for i, line := range p.Lines {
				if line.Main != (i == 0) || line.Length > longest || line.Main && line.Length != longest {
					rt.Fatalf("line %d is %+v; the longest has length %d", i, line, longest)
				}
				checkCycle(rt, p, line, used)
			}
		}
	})
}

func checkCycle(t *rapid.T, p *solver.Picture, line solver.Polyline, used map[solver.Point]bool) {
	if !line.Closed || len(line.Points) != line.Length || line.Length < 4 {
		t.Fatalf("%+v is no cycle of its length", line)
	}
	for i, a := range line.Points {
		b := line.Points[(i+1)%len(line.Points)]
		dx, dy := b.X-a.X, b.Y-a.Y
		if used[a] || dx*dx != 1 || dy*dy != 1 || (a.X+a.Y)%2 == 0 {
			t.Fatalf("%v to %v is not a fresh step between two sides of a cell", a, b)
		}
		used[a] = true
		// A stroke that does not run along the cell's wall would cross it.
		along := solver.Slash
		if dx == dy {
			along = solver.Backslash
		}
		if p.At(int(min(a.X, b.X)/2+1), int(min(a.Y, b.Y)/2+1)) != along {
			t.Fatalf("%v to %v crosses a wall or leaves the maze", a, b)
		}
	}
}

func TestPathsAreWitnessed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		file := strings.Join(drawCases(rt, "game"), "") + "0 0\n"
		for row := range solve(t, file).Rows() {
			from := solver.Point{X: 2*row[4] - 1, Y: 2*row[5] - 1}
			to := solver.Point{X: 2*row[6] - 1, Y: 2*row[7] - 1}
			p, err := solver.Explain(t.Context(), []byte(file), "", int(row[0]), int(row[1]))
			if err != nil || len(p.Marks) != 2 || p.Marks[0] != from || p.Marks[1] != to {
				rt.Fatalf("got %+v, %v; want marks at %v and %v", p, err, from, to)
			}
			if segments := int(row[8]); segments == solver.None {
				checkRegion(rt, p)
			} else {
				checkPath(rt, p, segments)
			}
		}
	})
}

func squareOf(p solver.Point) (column, row int) { return int(p.X+1) / 2, int(p.Y+1) / 2 }

func checkPath(t *rapid.T, p *solver.Picture, segments int) {
	if len(p.Lines) != 1 || p.Lines[0].Length != segments || len(p.Lines[0].Points) != segments+1 || p.Region != nil {
		t.Fatalf("got %+v, want one path of %d segments", p.Lines, segments)
	}
	points := p.Lines[0].Points
	if points[0] != p.Marks[0] || points[segments] != p.Marks[1] {
		t.Fatalf("%v does not join %v", points, p.Marks)
	}
	for i, b := range points[1:] {
		a := points[i]
		if (a.X == b.X) == (a.Y == b.Y) {
			t.Fatalf("%v to %v is no segment", a, b)
		}
		for x := min(a.X, b.X); x <= max(a.X, b.X); x += 2 {
			for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y += 2 {
				if at := (solver.Point{X: x, Y: y}); p.At(squareOf(at)) == solver.Piece && at != p.Marks[0] && at != p.Marks[1] {
					t.Fatalf("%v crosses the piece at %v", points, at)
				}
			}
		}
	}
}

// checkRegion checks the proof of "impossible": a region that holds every way on
// from the first mark and from itself, and does not touch the second mark.
func checkRegion(t *rapid.T, p *solver.Picture) {
	if len(p.Lines) != 0 || p.Region == nil {
		t.Fatalf("got %+v, want a region and no path", p)
	}
	fromX, fromY := squareOf(p.Marks[0])
	toX, toY := squareOf(p.Marks[1])
	for y := range p.Height + 2 {
		for x := range p.Width + 2 {
			if p.InRegion(x, y) && p.At(x, y) == solver.Piece {
				t.Fatalf("the region holds the piece at %d, %d", x, y)
			}
			if !p.InRegion(x, y) && (x != fromX || y != fromY) {
				continue
			}
			for _, next := range [][2]int{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
				x, y := next[0], next[1]
				free := x >= 0 && x <= p.Width+1 && y >= 0 && y <= p.Height+1 && p.At(x, y) == solver.Empty
				if x == toX && y == toY || free && !p.InRegion(x, y) {
					t.Fatalf("the region has a way out at %d, %d", x, y)
				}
			}
		}
	}
}

func TestExplainNamesWhatIsMissing(t *testing.T) {
	for _, c := range []struct {
		file           string
		caseNo, pairNo int
		want           string
	}{
		{mazeSample, 3, 0, "there is no case 3: the file has 2 cases"},
		{mazeSample, 0, 0, "there is no case 0: the file has 2 cases"},
		{mazeSample, 1, 1, "there is no pair 1: maze 1 has 0 pairs"},
		{gameSample, 1, 4, "there is no pair 4: board 1 has 3 pairs"},
		{"0 0", 1, 0, "there is no case 1: the file has 0 cases"},
	} {
		if _, err := solver.Explain(t.Context(), []byte(c.file), "", c.caseNo, c.pairNo); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestExplainKeepsTheLongestOfTooManyCycles(t *testing.T) {
	t.Parallel()
	small := strings.Repeat(strings.Repeat(`/\`, 400)+"\n"+strings.Repeat(`\/`, 400)+"\n", 400)
	row := func(s string) string { return strings.Repeat(s, 200) + "\n" }
	file := "800 804\n" + small + row(`//\\`) + row(`//\\`) + row(`\\//`) + row(`\\//`) + "0 0\n"
	answer := solve(t, file).Values
	p, err := solver.Explain(t.Context(), []byte(file), "", 1, 0)
	test.Check(t, err)
	if p.Omitted == 0 || len(p.Lines)+p.Omitted != int(answer[3]) || p.Lines[0].Length != int(answer[4]) {
		t.Errorf("got %d lines, %d omitted, the first of length %d; want %v", len(p.Lines), p.Omitted, p.Lines[0].Length, answer)
	}
}
