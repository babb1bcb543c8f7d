package enqueue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
)

// pairings lists inputs with their answers, best first. Only the first answer is right.
var pairings = [][]string{
	{"a/1.in", "a/1.ans", "a/1.out"},
	{"b/1.IN", "b/1.Out"},
	{"c/Case.in", "c/CASE.ANS"},
	{"d/01", "d/01.a"},
	{"e/input/input0.txt", "e/output/output0.txt", "e/input/output0.txt"},
	{"f/v7in/705.in", "f/v7out/705.out"},
	{"g/in/1.in", "g/in/1.out", "g/out/1.out"},
	{"h/in1.txt", "h/out1.txt"},
	{"i/in/1.txt", "i/out/1.txt"},
	{"j/input1", "j/input1.a", "j/output1"},
	{"l/in/1.in", "l/out/1.ans", "l/out/1.out"},
	{"m/input.txt", "m/expected_output.txt", "m/output.txt"},
	{"n/maze.01", "n/maze.01a"},
	{"o/\u00e9.in", "o/e\u0301.ans"},
}

func pairedFiles() (inputs, answers []file, want []string) {
	for _, names := range pairings {
		inputs, answers = append(inputs, file{names[0], ring}), append(answers, file{names[1], ringAnswer})
		want = append(want, fmt.Sprintf("%s v1 match %s", names[0], names[1]))
		for _, name := range names[2:] {
			answers, want = append(answers, file{name, openAnswer}), append(want, name+": its input has a better-named answer")
		}
	}
	return inputs, answers, want
}

func TestPairingInAnyOrder(t *testing.T) {
	s := newSite(t)
	inputs, best, want := pairedFiles()
	worst := slices.Clone(best)
	slices.Reverse(worst)
	for name, files := range map[string][]file{
		"answers after":  slices.Concat(inputs, best),
		"answers before": slices.Concat(worst, inputs),
		"answers around": slices.Concat(worst[:3], inputs, worst[3:]),
	} {
		t.Run(name, func(t *testing.T) {
			s := s.forBatch(t, name)
			first := s.runTar(files...)
			s.same("answers", int64(len(pairings)), first.Answers)
			s.expectFiles(want...)
			s.checkAgrees(enqueue.Options{Paths: []string{"-"}, Stdin: strings.NewReader(tarOf(files...))})
			again := s.runTar(files...)
			first.New, first.Unchanged = 0, first.New
			s.same("second summary", first, again)
			s.expectFiles(want...)
		})
	}
}

func TestNamedInputsArePairedAsInTheirFolder(t *testing.T) {
	s := newSite(t)
	inputs, answers, want := pairedFiles()
	dir := folderOf(t, slices.Concat(inputs, answers)...)
	// out.txt is named like an answer, but is a puzzle that nobody asked for.
	dir.write(file{"k/in.txt", ring}, file{"k/out.txt", ring}, file{"a/2.in", ring}, file{"a/2.ans", ringAnswer})
	want = append(want, "k/in.txt v1 unchecked", "k/out.txt: not included")
	paths := []string{dir.path("k/in.txt")}
	for _, input := range inputs {
		paths = append(paths, dir.path(input.name))
	}
	for range 2 {
		s.enqueue(s.options(paths...))
		s.settle()
		s.expectFiles(want...)
	}
	s.checkAgrees(s.options(paths...))
}

func TestAnswerServesItsBestNamedInput(t *testing.T) {
	s := newSite(t)
	s.runTar(file{"a.in", ring}, file{"A.in", open}, file{"A.ans", openAnswer},
		file{"b.in", ring}, file{"B.in", open}, file{"B.ans", openAnswer}, file{"b.ans", ringAnswer})
	s.expectFiles("a.in v1 unchecked", "A.in v1 match A.ans", "b.in v1 match b.ans", "B.in v1 match B.ans")
}
