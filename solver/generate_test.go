package solver_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/contestant"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

var seeds = flag.Uint64("seeds", 4, "how many series each mistake is sought in")

// A suspect is a solution that may have a mistake.
type suspect struct {
	*testing.T
	kind    solver.Kind
	mistake contestant.Mistake
}

func (s suspect) fails(input []byte) (fails bool) {
	result := solve(s.T, string(input))
	if len(result.Deviations) > 0 {
		s.Fatalf("%q has the deviations %v", input, result.Deviations)
	}
	defer func() { fails = recover() != nil || fails }()
	var output bytes.Buffer
	contestant.Solve(string(s.kind), s.mistake, bytes.NewReader(input), &output)
	_, match := result.Check(output.Bytes())
	return !match
}

// firstFailure returns nil if there is none.
func (s suspect) firstFailure(series solver.Series) []byte {
	for i := range series.Files {
		if _, input := series.File(i); s.fails(input) {
			return input
		}
	}
	return nil
}

func TestThreeHundredFilesFindEveryMistake(t *testing.T) {
	for kind, mistakes := range contestant.Mistakes {
		for _, mistake := range mistakes {
			t.Run(kind+"/"+string(mistake), func(t *testing.T) {
				t.Parallel()
				for seed := range *seeds {
					if s := (suspect{t, solver.Kind(kind), mistake}); s.firstFailure(solver.NewSeries(s.kind, 300, seed)) == nil {
						t.Errorf("seed %d missed it", seed)
					}
				}
			})
		}
		t.Run(kind+"/right", func(t *testing.T) {
			t.Parallel()
			s := suspect{t, solver.Kind(kind), ""}
			if input := s.firstFailure(solver.NewSeries(s.kind, 300, 1)); input != nil {
				t.Errorf("the right solution fails on:\n%s", input)
			}
		})
	}
}

func TestSeriesKeepsItsBounds(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		within := func(name string, most int) solver.Range {
			least := rapid.IntRange(1, most).Draw(t, name)
			return solver.Range{Min: least, Max: rapid.IntRange(least, most).Draw(t, name)}
		}
		s := solver.Series{Seed: rapid.Uint64().Draw(t, "seed"), Files: rapid.IntRange(1, 1<<30).Draw(t, "files"), Cases: within("cases", 4), Side: within("side", 75)}
		i := rapid.IntRange(0, s.Files-1).Draw(t, "file")
		kind, input := s.File(i)
		result, err := solver.Solve(t.Context(), input, solver.Options{})
		if err != nil || s.Validate() != nil || result.Kind != kind || len(result.Deviations) > 0 || result.Cases < s.Cases.Min || result.Cases > s.Cases.Max {
			t.Fatalf("got %+v, %v for:\n%s", result, err, input)
		}
		for row := range result.Rows() {
			if width, height := valueOf(kind, row, "width"), valueOf(kind, row, "height"); min(width, height) < s.Side.Min || max(width, height) > s.Side.Max {
				t.Fatalf("a case has %d x %d", width, height)
			}
		}
		if _, again := s.File(i); !bytes.Equal(input, again) {
			t.Fatal("the same series gave other bytes")
		}
	})
}

func valueOf(kind solver.Kind, row []int32, name string) int {
	return int(row[slices.IndexFunc(kind.Columns(), func(c solver.Column) bool { return c.Name == name })])
}

func TestSeriesHasTheExtremes(t *testing.T) {
	t.Parallel()
	found := map[string]bool{}
	note := func(what string, holds bool) { found[what] = found[what] || holds }
	series := solver.NewSeries("", 600, 1)
	for i := range series.Files {
		kind, input := series.File(i)
		for row := range solve(t, string(input)).Rows() {
			width, height := valueOf(kind, row, "width"), valueOf(kind, row, "height")
			if i < 20 && max(width, height) > 3 {
				t.Errorf("file %d has %d x %d, though small ones come first", i, width, height)
			}
			for _, size := range [][2]int{{1, 75}, {75, 1}, {75, 75}} {
				note(fmt.Sprint(kind, size), size == [2]int{width, height})
			}
			if kind == "game" {
				segments := valueOf(kind, row, "segments")
				note("an impossible pair", segments == solver.None)
				note("a path of 2,000 segments", segments >= 2000)
				continue
			}
			cycles, longest := valueOf(kind, row, "cycles"), valueOf(kind, row, "longest")
			note("a large maze with no cycle", min(width, height) > 30 && cycles == 0)
			note("a large maze with one short cycle", min(width, height) > 30 && cycles == 1 && longest == 4)
			note("nested cycles", cycles > 5 && longest == 8*cycles-4)
			note("2,000 cycles", cycles >= 2000)
			note("a cycle of 10,000", longest >= 10_000)
		}
	}
	for what, isFound := range found {
		if !isFound {
			t.Errorf("no file has %s", what)
		}
	}
}

func TestSeriesRefusesWhatCouldBeInvalid(t *testing.T) {
	for _, spoil := range []func(*solver.Series){
		func(s *solver.Series) { s.Kind = "chess" },
		func(s *solver.Series) { s.Files = 0 },
		func(s *solver.Series) { s.Side.Min = 0 },
		func(s *solver.Series) { s.Cases.Min = 6 },
		func(s *solver.Series) { s.Side.Max = 5001 },
		func(s *solver.Series) { s.Side.Max, s.Cases.Max = 5000, 6 },
	} {
		s := solver.NewSeries("", 1, 1)
		test.Check(t, s.Validate())
		if spoil(&s); s.Validate() == nil {
			t.Errorf("%+v is accepted", s)
		}
	}
}
