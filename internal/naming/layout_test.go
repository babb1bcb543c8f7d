package naming

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/label"
)

// targetOf returns the target by which one file points at another.
func targetOf(expected, input traits) (Target, bool) {
	at := slices.IndexFunc(expected.targets, func(target Target) bool { return target.Key == input.key })
	if at < 0 {
		return Target{}, false
	}
	return expected.targets[at], true
}

// Databases store these keys and ranks, so no row may change.
func TestLayoutsKeepTheirKeysAndRanks(t *testing.T) {
	t.Parallel()
	for input, ranks := range map[string]map[string]int{
		"1.in":             {"1.ans": 0, "1.out": 1},
		"A/TEST.IN":        {"A/TEST.ANS": 0, "A/TEST.OUT": 1},
		"tests/01":         {"tests/01.a": 2},
		"input/input0.txt": {"output/output0.txt": 4, "input/output0.txt": 6},
		"v7in/705.in":      {"v7in/705.ans": 0, "v7in/705.out": 1, "v7out/705.ans": 3, "v7out/705.out": 4},
		"in/in1.in":        {"out/out1.ans": 3, "out/out1.out": 4},
		"x/in/1.txt":       {"x/out/1.txt": 7},
		"Inputs/1.txt":     {"Outputs/1.txt": 7},
		"in.zip/1.txt":     {"out.zip/1.txt": 7},
		"maze.in.3":        {"maze.out.3": 6},
		"sampleInput.txt":  {"sampleOutput.txt": 6},
		"input1.in":        {"input1.ans": 0, "input1.out": 1, "output1.ans": 5, "output1.out": 6},
		"layout_in.txt":    {"layout_out.txt": 6},
		"in_layout.txt":    {"out_layout.txt": 6},
	} {
		in := traitsOf(input, 1)
		if !in.pairable {
			t.Errorf("%s is not pairable", input)
		}
		for name, rank := range ranks {
			want := Target{Key: strings.ToLower(input), Path: input, Rank: rank}
			if got, _ := targetOf(traitsOf(name, 1), in); got != want {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestKeysIgnoreCaseAndCompression(t *testing.T) {
	t.Parallel()
	for input, name := range map[string]string{"Dir/A.IN": "dir/a.ans", "É.in": "é.OUT", "1.in.gz": "1.ans.xz", "2.in.zst": "2.out"} {
		in, expected := traitsOf(input, 1), traitsOf(name, 1)
		if _, found := targetOf(expected, in); !found || !in.input || !expected.expected {
			t.Errorf("%+v does not point at %+v", expected, in)
		}
	}
}

func TestRepeatedNamesPairByOccurrence(t *testing.T) {
	t.Parallel()
	for _, i := range []int{1, 2} {
		for _, j := range []int{1, 2} {
			if _, found := targetOf(traitsOf("1.ans", j), traitsOf("1.in", i)); found != (i == j) {
				t.Errorf("1.ans number %d points at 1.in number %d: %v", j, i, found)
			}
		}
	}
}

func TestOverlongNamesPair(t *testing.T) {
	t.Parallel()
	side := strings.Repeat("Long", 1000)
	stem, other := side+"1"+side, side+"2"+side
	got := traitsOf(stem+".ans", 1).targets[0]
	if got.Key != traitsOf(stem+".in", 1).key || got.Key == traitsOf(other+".in", 1).key {
		t.Error("the expected answer does not point at exactly its input")
	}
	if got.Path != label.Of(stem+".in", 1) || len(got.Key) > label.MaxLength {
		t.Errorf("got %+v", got)
	}
}

func TestTraitsOfNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"1.IN": "input pairable", "Input7.txt": "input pairable", "layout.in": "input pairable", "out/1.in": "input pairable",
		"01": "pairable", "1.txt": "", "routes/1.txt": "", "mixing.txt": "", "1.ans": "expected points", "input1.out": "expected pairable points",
		"1.txt.a": "expected", "output.txt": "points",
	} {
		e := traitsOf(name, 1)
		var roles []string
		for role, has := range map[string]bool{"input": e.input, "expected": e.expected, "pairable": e.pairable, "points": e.targets != nil} {
			if has {
				roles = append(roles, role)
			}
		}
		if slices.Sort(roles); strings.Join(roles, " ") != want {
			t.Errorf("%s: got %v, want %q", name, roles, want)
		}
	}
}
