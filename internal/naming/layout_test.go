package naming

import (
	"slices"
	"strings"
	"testing"
)

// The ranks decide users' verdicts, so no row may change.
func TestLayoutsKeepTheirRanks(t *testing.T) {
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
		if !traitsOf(input).pairable {
			t.Errorf("%s is not pairable", input)
		}
		for name, rank := range ranks {
			if got := targets(name, 1); !slices.Contains(got, target{strings.ToLower(input), input, rank}) {
				t.Errorf("%s points at %+v, and not at %s with rank %d", name, got, input, rank)
			}
		}
	}
}

func TestTraitsOfNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"1.IN": "input pairable", "Input7.txt": "input pairable", "layout.in": "input pairable", "out/1.in": "input pairable",
		"01": "pairable", "1.txt": "", "routes/1.txt": "", "mixing.txt": "", "1.ans": "expected points", "input1.out": "expected pairable points",
		"1.txt.a": "expected", "output.txt": "points",
	} {
		e := traitsOf(name)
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
