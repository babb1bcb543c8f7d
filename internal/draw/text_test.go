package draw_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
)

var update = flag.Bool("update", false, "rewrite the drawings in testdata")

func TestGoldenDrawings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file, example  string
		caseNo, pairNo int
		options        draw.Options
	}{
		{"cycles.txt", "maze/sample", 1, 0, draw.Options{}},
		{"no-cycles.txt", "maze/sample", 2, 0, draw.Options{}},
		{"narrow.txt", "maze/kaleidoscope", 1, 0, draw.Options{Columns: 40}},
		{"path.txt", "game/sample", 1, 1, draw.Options{}},
		{"off-board.txt", "game/sample", 1, 2, draw.Options{}},
		{"impossible.txt", "game/sample", 1, 3, draw.Options{}},
		{"color.txt", "game/sample", 1, 2, draw.Options{Color: true}},
		{"window.txt", "game/spiral", 1, 1, draw.Options{Window: draw.Window{X: 1, Y: 3, Width: 10, Height: 5}}},
		{"cycles.svg", "maze/sample", 1, 0, draw.Options{}},
		{"off-board.svg", "game/sample", 1, 2, draw.Options{}},
		{"impossible.svg", "game/sample", 1, 3, draw.Options{}},
	} {
		m := draw.Text
		if strings.HasSuffix(c.file, ".svg") {
			m = draw.SVG
		}
		got := render(t, m, example(t, c.example, c.caseNo, c.pairNo), c.options)
		if *update {
			if err := os.WriteFile("testdata/"+c.file, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile("testdata/" + c.file)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s (-want +got; -update rewrites it):\n%s", c.file, diff)
		}
	}
}

func TestTextDisarmsControlCharacters(t *testing.T) {
	t.Parallel()
	p := example(t, "maze/sample", 1, 0)
	p.Title, p.Caption = "a\x1b[2J\r\n\u202e\u009b\xffz", strings.Repeat("long", 1e5)
	got := render(t, draw.Text, p, draw.Options{})
	if want := "a�[2J�����z\n"; !strings.HasPrefix(got, want) || len(got) > 2000 {
		t.Errorf("got %d bytes, starting %.40q; want few, starting %q", len(got), got, want)
	}
}

func TestRegionOutsideTheBoard(t *testing.T) {
	t.Parallel()
	p := explain(t, []byte("3 3\nXXX\nXXX\nXXX\n1 1 2 2\n0 0 0 0\n0 0\n"), 1, 1)
	const ring, across = 16, 3
	if grid := gridOf(render(t, draw.Text, p, draw.Options{})); strings.Count(grid, "░") != ring*across {
		t.Errorf("want the whole ring around the board shaded:%s", grid)
	}
}

func TestOmittedCyclesAreMentioned(t *testing.T) {
	t.Parallel()
	p := &solver.Picture{Width: 1, Height: 1, Cells: []solver.Cell{solver.Slash}, Omitted: 12}
	for name, m := range media {
		if got := render(t, m, p, draw.Options{}); !strings.Contains(got, "12 left out") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}
