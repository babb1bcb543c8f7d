package draw_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func imageOf(t *testing.T, s *draw.Scene) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	test.Check(t, s.WriteImage(&out))
	return &out
}

// hasLineAt reports whether the dot at a place, or one beside it, is opaque, as only the main line is.
func hasLineAt(dots image.Image, x, y draw.Percent) bool {
	size := dots.Bounds().Size()
	at := image.Pt(int(float64(x)*float64(size.X)/100), int(float64(y)*float64(size.Y)/100))
	for i := range 9 {
		if _, _, _, alpha := dots.At(at.X+i%3-1, at.Y+i/3-1).RGBA(); alpha == 0xffff {
			return true
		}
	}
	return false
}

func TestOverviewHoldsTheWholeMainLine(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 1))
	for _, data := range [][]byte{
		workload.Maze(rng, 600, 600), workload.Maze(rng, 2, 50_000), workload.Maze(rng, 50_000, 3),
		workload.Board(rng, 700, 400, 0.2, 1), workload.Board(rng, 1, 100_000, 0.3, 1),
	} {
		p := explain(t, append(data, "0 0\n"...), 1, 0)
		chart := draw.NewChart(p)
		for _, s := range []*draw.Scene{chart.Overview(), test.Must(chart.Scene(chart.Whole()))} {
			encoded := imageOf(t, s)
			if encoded.Len() > 200<<10 || min(s.Width, s.Height) < 32 {
				t.Errorf("%s: %d x %d pixels in %d bytes", chart.Whole(), s.Width, s.Height, encoded.Len())
			}
			dots, origin := test.Must(png.Decode(encoded)), s.Box(chart.Whole())
			missing := func(at solver.Point) bool {
				return !hasLineAt(dots, origin.X+origin.Width*draw.Percent(at.X)/draw.Percent(2*p.Width),
					origin.Y+origin.Height*draw.Percent(at.Y)/draw.Percent(2*p.Height))
			}
			if slices.ContainsFunc(p.Lines[0].Points, missing) {
				t.Errorf("%s: a part of the main line is missing at %d pixels", chart.Whole(), s.Width)
			}
		}
		opening := test.Must(chart.Scene(draw.Window{}))
		if notes := strings.Join(opening.Notes(), " "); strings.Contains(notes, "spans") || strings.Contains(notes, "out") {
			t.Errorf("%s opens on less than the answer: %s", chart.Whole(), notes)
		}
	}
}

func TestTinyCycleGetsARing(t *testing.T) {
	t.Parallel()
	rows := slices.Repeat([]string{strings.Repeat("/", 400)}, 400)
	rows[99], rows[100] = rows[0][:300]+`\`+rows[0][301:], rows[0][:299]+`\`+rows[0][300:]
	chart := draw.NewChart(explain(t, []byte("400 400\n"+strings.Join(rows, "\n")+"\n0 0\n"), 1, 0))
	if pins := chart.Overview().Pins(); len(pins) != 1 || pins[0].Name != "" || int(pins[0].X) != 75 || int(pins[0].Y) != 25 {
		t.Errorf("the overview has the pins %v", pins)
	}
	if pins := test.Must(chart.Scene(draw.Window{})).Pins(); len(pins) != 0 {
		t.Errorf("a close look has the pins %v", pins)
	}
}

func TestOverviewShowsTheRegion(t *testing.T) {
	t.Parallel()
	const side = 1000
	p := &solver.Picture{Width: side, Height: side, Cells: make([]solver.Cell, side*side), Region: make([]bool, side*side)}
	p.Region[side*side/2+side/4] = true
	dots := test.Must(png.Decode(imageOf(t, draw.NewChart(p).Overview())))
	if size := dots.Bounds().Dx(); dots.At(size/4, size/2) == dots.At(size/2, size/2) {
		t.Error("a region of one cell does not show")
	}
}

func TestEveryMoveStaysOnTheGrid(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(5, 1))
	for range 100 {
		p := randomPicture(t, rng)
		chart := draw.NewChart(p)
		w := draw.Window{X: 1 + rng.IntN(p.Width), Y: 1 + rng.IntN(p.Height), Width: 1 + rng.IntN(90), Height: 1 + rng.IntN(90)}
		s := test.Must(chart.Scene(w))
		if root := parseSVG(t, imageOf(t, s).String()); len(root.Children) != 2 {
			t.Fatalf("a scene holds more than its style and its grid: %v", root)
		}
		w = s.Window
		column, row := chart.Overview().CellAt(rng.IntN(200)-20, rng.IntN(200)-20)
		moves := []draw.Window{chart.Zoomed(w, 2), chart.Zoomed(w, 0.5), chart.Panned(w, -1, 1), chart.Panned(w, 1, -1), chart.MovedTo(w, column, row)}
		for _, sight := range chart.Sights() {
			moves = append(moves, sight.Window)
		}
		for i, to := range moves {
			if got, err := chart.Scene(to); err != nil || got.Window != to {
				t.Fatalf("move %d from %s in %s leads to %s: %v", i, w, chart.Whole(), to, err)
			}
		}
	}
}
