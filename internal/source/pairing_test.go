package source_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
)

func named(t *testing.T, names ...string) []source.Entry {
	t.Helper()
	var files []file
	for _, name := range names {
		files = append(files, plain(name, "some text"))
	}
	return walk(t, onStdin(tarOf(files...)))
}

func targetOf(answer, input source.Entry) (source.Target, bool) {
	at := slices.IndexFunc(answer.AnswerTo, func(target source.Target) bool { return target.Key == input.Key })
	if at < 0 {
		return source.Target{}, false
	}
	return answer.AnswerTo[at], true
}

func TestAnswersPointAtTheirInputsInOrder(t *testing.T) {
	t.Parallel()
	for input, answers := range map[string][]string{
		"1.in":             {"1.ans", "1.out"},
		"A/TEST.IN":        {"A/TEST.ANS", "A/TEST.OUT"},
		"tests/01":         {"tests/01.a"},
		"input/input0.txt": {"output/output0.txt", "input/output0.txt"},
		"v7in/705.in":      {"v7in/705.ans", "v7in/705.out", "v7out/705.ans", "v7out/705.out"},
		"x/in/1.txt":       {"x/out/1.txt"},
		"Inputs/1.txt":     {"Outputs/1.txt"},
		"in.zip/1.txt":     {"out.zip/1.txt"},
		"maze.in.3":        {"maze.out.3"},
		"sampleInput.txt":  {"sampleOutput.txt"},
		"input1.in":        {"input1.ans", "input1.out", "output1.ans", "output1.out"},
		"layout_in.txt":    {"layout_out.txt"},
		"in_layout.txt":    {"out_layout.txt"},
	} {
		got := named(t, append([]string{input}, answers...)...)
		if !got[0].Pairable {
			t.Errorf("%s is not pairable", input)
		}
		rank := -1
		for _, answer := range got[1:] {
			target, found := targetOf(answer, got[0])
			if !found || target.Path != input || target.Rank <= rank {
				t.Errorf("%s points at %+v, want %s with a rank above %d", answer.Path, answer.AnswerTo, input, rank)
			}
			rank = target.Rank
		}
	}
}

func TestPairingIgnoresCaseAndCompression(t *testing.T) {
	t.Parallel()
	for input, answer := range map[string]string{"Dir/A.IN": "dir/a.ans", "É.in": "é.OUT", "1.in.gz": "1.ans.xz", "2.in.zst": "2.out"} {
		got := named(t, input, answer)
		if _, found := targetOf(got[1], got[0]); !found || !got[0].InputName || !got[1].AnswerName {
			t.Errorf("%+v does not answer %+v", got[1], got[0])
		}
	}
}

func TestRepeatedNamesPairByOccurrence(t *testing.T) {
	t.Parallel()
	got := named(t, "1.in", "1.in", "1.ans", "1.ans")
	for i, input := range got[:2] {
		for j, answer := range got[2:] {
			if _, found := targetOf(answer, input); found != (i == j) {
				t.Errorf("%s answers %s: %v", answer.Path, input.Path, found)
			}
		}
	}
}

func TestRolesByName(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"1.IN": "input pairable", "Input7.txt": "input pairable", "layout.in": "input pairable", "out/1.in": "input pairable",
		"01": "pairable", "1.txt": "", "routes/1.txt": "", "mixing.txt": "", "1.ans": "answer points", "input1.out": "answer pairable points",
		"1.txt.a": "answer", "output.txt": "points", "output.cpp": "",
	} {
		e := named(t, name)[0]
		var roles []string
		for role, has := range map[string]bool{"input": e.InputName, "answer": e.AnswerName, "pairable": e.Pairable, "points": e.AnswerTo != nil} {
			if has {
				roles = append(roles, role)
			}
		}
		if slices.Sort(roles); strings.Join(roles, " ") != want {
			t.Errorf("%s: got %v, want %q", name, roles, want)
		}
	}
}
