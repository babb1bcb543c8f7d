package draw_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

type medium func(io.Writer, *solver.Picture, draw.Options) error

var media = map[string]medium{"text": draw.Text, "svg": draw.SVG}

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]+m")

func render(t *testing.T, m medium, p *solver.Picture, o draw.Options) string {
	t.Helper()
	var out bytes.Buffer
	if err := m(&out, p, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func example(t *testing.T, name string, caseNo, pairNo int) *solver.Picture {
	t.Helper()
	data, err := os.ReadFile("../../examples/" + name + ".in")
	if err != nil {
		t.Fatal(err)
	}
	return explain(t, data, caseNo, pairNo)
}

func explain(t *testing.T, data []byte, caseNo, pairNo int) *solver.Picture {
	t.Helper()
	p, err := solver.Explain(t.Context(), data, "", caseNo, pairNo)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func randomPicture(t *testing.T, rng *rand.Rand) *solver.Picture {
	t.Helper()
	side := func() int { return 1 + rng.IntN([]int{1, 6, 30, 130}[rng.IntN(4)]) }
	data := workload.Maze(rng, side(), side())
	if rng.IntN(2) == 0 {
		data = workload.Board(rng, side(), side(), rng.Float64(), rng.IntN(2))
	}
	return explain(t, append(data, "0 0\n"...), 1, 0)
}

func TestRandomCases(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(7, 1))
	for i := range 1000 {
		p := randomPicture(t, rng)
		o := draw.Options{Columns: 20 + rng.IntN(200)}
		if i%2 == 0 {
			o.Window = draw.Window{X: 1 + rng.IntN(p.Width), Y: 1 + rng.IntN(p.Height), Width: 1 + rng.IntN(90), Height: 1 + rng.IntN(90)}
		}
		parseSVG(t, render(t, draw.SVG, p, o))
		plain := render(t, draw.Text, p, o)
		o.Color = true
		if colorCode.ReplaceAllString(render(t, draw.Text, p, o), "") != plain {
			t.Fatalf("case %d: colour changes more than the colours of\n%s", i, plain)
		}
		if i%2 == 0 {
			continue
		}
		for line := range strings.SplitSeq(plain, "\n") {
			if utf8.RuneCountInString(line) > o.Columns || strings.HasSuffix(line, " ") {
				t.Fatalf("case %d: in %d columns, the line %q", i, o.Columns, line)
			}
		}
		grid := gridOf(plain)
		if len(p.Marks) > 0 && !strings.Contains(grid, "A") {
			t.Fatalf("case %d: the first endpoint is out of view in\n%s", i, plain)
		}
		if len(p.Lines) > 0 && p.Lines[0].Closed {
			got, want := strings.Count(grid, "●"), p.Lines[0].Length
			if got == 0 || got != want && !strings.Contains(plain, "--window") {
				t.Fatalf("case %d: %d half cells of %d are marked in\n%s", i, got, want, plain)
			}
		}
	}
}

// gridOf returns a text drawing without the words above and below it.
func gridOf(drawing string) string {
	return drawing[strings.Index(drawing, "\n\n"):strings.LastIndex(drawing, "\n\n")]
}

func TestWriteErrorIsReturned(t *testing.T) {
	t.Parallel()
	for name, m := range media {
		r, w := io.Pipe()
		r.Close()
		if err := m(w, example(t, "maze/sample", 1, 0), draw.Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
