package naming

import (
	"errors"
	"testing"

	"github.com/puzzleq/puzzleq/solver"
)

func TestDecide(t *testing.T) {
	t.Parallel()
	puzzle, program := solver.Profile{Puzzle: true, Cases: 1}, []byte("\x7fELF")
	rules := NewRules([]string{"[^z]*"}, nil)
	for _, c := range []struct {
		file File
		want Decision
	}{
		{File{Name: "1.in"}, Decision{Role: AsInput}},
		{File{Name: "layout.txt", Profile: puzzle}, Decision{Role: AsInput}},
		{File{Name: "1.ans", Profile: puzzle, Direct: true}, Decision{Role: AsInput}},
		{File{Name: "notes.txt", Direct: true}, Decision{Role: AsInput}},
		{File{Name: "01"}, Decision{Role: AsUndecided}},
		{File{Name: "1.ans", Profile: puzzle}, Decision{Role: AsExpected}},
		{File{Name: "z.ans", Beside: true}, Decision{Role: AsExpected}},
		{File{Name: "out1.txt", Profile: solver.Profile{Answer: true}}, Decision{Role: AsExpected}},
		{File{Name: "out1.txt"}, Decision{Role: AsExpected, Doubtful: true}},
		{File{Name: "out1.txt", TooLarge: true}, Decision{Reason: notAPuzzle}},
		{File{Name: "notes.txt"}, Decision{Role: AsUndecided}},
		{File{Name: "run.log", Profile: solver.Profile{Foreign: true}}, Decision{Reason: notAPuzzle}},
		{File{Name: "r1.txt", Profile: solver.Profile{Answer: true}}, Decision{Role: AsExpected}},
		{File{Name: "r1.txt", Profile: solver.Profile{Answer: true}, Direct: true, Alone: true}, Decision{Role: AsInput}},
		{File{Name: "version.h.in"}, Decision{Role: AsUndecided}},
		{File{Name: "Makefile.am.in"}, Decision{Role: AsUndecided}},
		{File{Name: "input.txt.md5"}, Decision{Role: AsUndecided}},
		{File{Name: "maze.o"}, Decision{Reason: skipCode}},
		{File{Name: "705", Data: program, Beside: true}, Decision{Role: AsNothing}},
		{File{Name: "problem.h.in", Profile: puzzle}, Decision{Role: AsInput}},
		{File{Name: "1.log", Beside: true}, Decision{Role: AsNothing}},
		{File{Name: "a.out", Data: program}, Decision{Reason: skipCode}},
		{File{Name: "z.in"}, Decision{Reason: NotIncluded}},
		{File{Name: "out1.txt", Profile: puzzle, Beside: true}, Decision{Reason: NotIncluded}},
		{File{Name: "1.ans", TooLarge: true}, Decision{Err: errTooLarge}},
		{File{Name: "tests.tar.gz"}, Decision{Err: errNoArchive}},
	} {
		c.file.Nth = 1
		got := rules.Decide(c.file)
		if got.Role != c.want.Role || got.Doubtful != c.want.Doubtful || got.Reason != c.want.Reason || !errors.Is(got.Err, c.want.Err) {
			t.Errorf("%+v: got %+v, want %+v", c.file, got, c.want)
		}
	}
}
