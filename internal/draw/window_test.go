package draw_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
)

func window(x, y, width, height int) draw.Window {
	return draw.Window{X: x, Y: y, Width: width, Height: height}
}

func TestParseWindow(t *testing.T) {
	t.Parallel()
	for s, want := range map[string]draw.Window{"": {}, "3,4,50x20": window(3, 4, 50, 20), " 1, 2, 3 X 4": window(1, 2, 3, 4)} {
		for _, form := range []string{s, want.String()} {
			if got, err := draw.ParseWindow(form); got != want || err != nil {
				t.Errorf("%q: got %v, %v", form, got, err)
			}
		}
	}
	for _, s := range []string{"1,1", "1,1,2,2", "0,1,2x2", "1,1,2x0", "0,0,0x0", "-1,1,2x2", "1,1,2x2x2", "1,1,2x99999999999999999999"} {
		if _, err := draw.ParseWindow(s); !errors.Is(err, draw.ErrWindow) {
			t.Errorf("%q: got %v", s, err)
		}
	}
}

func TestWindowOffTheGrid(t *testing.T) {
	t.Parallel()
	p := example(t, "maze/sample", 1, 0)
	for name, m := range media {
		for _, w := range []draw.Window{window(7, 1, 1, 1), window(1, 5, 1, 1), window(-1, 1, 5, 5), window(1, 1, 0, 3)} {
			var out bytes.Buffer
			if err := m(&out, p, draw.Options{Window: w}); !errors.Is(err, draw.ErrWindow) || out.Len() > 0 {
				t.Errorf("%s, %v: got %v after %d bytes", name, w, err, out.Len())
			}
		}
	}
}

func TestWindowIsCutToTheGrid(t *testing.T) {
	t.Parallel()
	p := example(t, "maze/sample", 1, 0)
	for name, m := range media {
		if render(t, m, p, draw.Options{Window: window(1, 1, 99, 99)}) != render(t, m, p, draw.Options{}) {
			t.Errorf("%s: a window over everything changes the drawing", name)
		}
		got := render(t, m, p, draw.Options{Window: window(5, 4, math.MaxInt, math.MaxInt)})
		if !strings.Contains(got, "Showing columns 5-6 and row 4 of 6 x 4.") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestWindowFindsTheLongestCycle(t *testing.T) {
	t.Parallel()
	rows := slices.Repeat([]string{strings.Repeat("/", 400)}, 400)
	rows[300] = rows[300][:251] + `\` + rows[300][252:]
	rows[301] = rows[301][:250] + `\` + rows[301][251:]
	p := explain(t, []byte("400 400\n"+strings.Join(rows, "\n")+"\n0 0\n"), 1, 0)
	got := render(t, draw.Text, p, draw.Options{})
	if strings.Count(gridOf(got), "●") != 4 || !strings.Contains(got, "--window X,Y,WxH") {
		t.Errorf("want the whole cycle and a hint:\n%s", got)
	}
}

func TestHugeGridsGiveBoundedDrawings(t *testing.T) {
	t.Parallel()
	// Patterns that repeat every three cells leave few strokes to merge, so the drawings are large.
	for _, pattern := range [][]solver.Cell{{solver.Slash, solver.Backslash, solver.Slash}, {solver.Piece, solver.Empty, solver.Empty}} {
		cells := slices.Repeat(pattern, solver.MaxCells/3+1)[:solver.MaxCells]
		for _, width := range []int{1, 5000, solver.MaxCells} {
			p := &solver.Picture{Width: width, Height: solver.MaxCells / width, Cells: cells, Margin: 1}
			far := solver.Point{X: int32(2*p.Width - 1), Y: int32(2*p.Height - 1)}
			p.Marks = []solver.Point{far, {X: 1, Y: 1}}
			p.Lines = []solver.Polyline{{Main: true, Points: []solver.Point{far, {X: far.X, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}}}}
			for name, m := range media {
				for w, limit := range map[draw.Window]int{{}: 100_000, window(1, 1, 1e8, 1e8): 600_000} {
					got := render(t, m, p, draw.Options{Window: w})
					if len(got) > limit || !strings.Contains(got, "is out of view.") {
						t.Errorf("%s, width %d, window %q: %d bytes, ending %q", name, width, w, len(got), got[len(got)-200:])
					}
				}
			}
		}
	}
}
