package solver_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	mazeAnswer = "Maze #1:\n2 Cycles; the longest has length 16.\n\nMaze #2:\nThere are no cycles.\n\n"
	gameAnswer = "Board #1:\nPair 1: 4 segments.\nPair 2: 3 segments.\nPair 3: impossible.\n\n"
)

func TestCheckIgnoresCaseSpaceAndEncoding(t *testing.T) {
	for file, answer := range map[string]string{mazeSample: mazeAnswer, gameSample: gameAnswer, "0 0": ""} {
		for _, expected := range []string{
			answer, strings.ToUpper(answer), strings.TrimSpace(answer), replace("\n", " \r\n", " ", "\t ")(answer),
			replace("\n", " ")(answer), "\uFEFF" + answer + "\x1a", inUTF16(binary.BigEndian, answer),
		} {
			if difference, match := solve(t, file).Check([]byte(expected)); !match {
				t.Errorf("%q: %s", expected, difference)
			}
		}
	}
}

func TestCheckDescribesTheFirstDifference(t *testing.T) {
	for _, test := range []struct {
		file, expected string
		caseNo, pairNo int
		want           string
	}{
		{mazeSample, replace("16", "14")(mazeAnswer), 1, 0, "maze 1: expected length 14, got 16"},
		{mazeSample, replace("2 C", "1 C")(mazeAnswer), 1, 0, "maze 1: expected 1 cycle, got 2"},
		{mazeSample, replace("There are no cycles", "1 Cycles; the longest has length 4")(mazeAnswer), 2, 0,
			"maze 2: expected 1 cycle, longest 4, got no cycles"},
		{mazeSample, replace("#2", "#3")(mazeAnswer), 2, 0, `maze 2: expected "Maze #3:", got "Maze #2:"`},
		{mazeSample, "", 1, 0, "maze 1: the expected answer ends before this maze"},
		{mazeSample, mazeAnswer + "Maze #3:\n", 0, 0, `expected "Maze #3:", but the file has only 2 mazes`},
		{gameSample, replace("3 s", "2 s")(gameAnswer), 1, 2, "board 1, pair 2: expected 2 segments, got 3 segments"},
		{gameSample, replace("impossible", "1 segments")(gameAnswer), 1, 3, "board 1, pair 3: expected 1 segment, got impossible"},
		{gameSample, replace("4 s", "4s")(gameAnswer), 1, 1, `board 1, pair 1: expected "Pair 1: 4segments.", got "Pair 1: 4 segments."`},
		{gameSample, replace("Pair 3: impossible.", "")(gameAnswer), 1, 3, "board 1, pair 3: expected no answer here, got impossible"},
		{gameSample, gameAnswer + "Pair 4: impossible.", 1, 0, `board 1: the expected answer has an extra line, "Pair 4: impossible."`},
		{mazeSample, replace("Maze #2:", "")(mazeAnswer), 2, 0, `maze 2: the expected answer lacks the line "Maze #2:"`},
		{"0 0", "\x1b[2J", 0, 0, `expected "\x1b[2J", but the file has no cases`},
	} {
		result := solve(t, test.file)
		if got, match := result.Check([]byte(test.expected)); match || got != test.want {
			t.Errorf("got %q, %v; want %q", got, match, test.want)
		}
		if caseNo, pairNo, found := result.FirstDifference([]byte(test.expected)); !found || caseNo != test.caseNo || pairNo != test.pairNo {
			t.Errorf("%s: FirstDifference = %d, %d, %v", test.want, caseNo, pairNo, found)
		}
	}
}

func TestDiff(t *testing.T) {
	const (
		ring, open = "2 2\n/\\\n\\/\n", "1 1\n/\n"
		board, end = "3 1\nXXX\n", "0 0 0 0\n"
		near, far  = "1 1 2 1\n", "1 1 3 1\n"
	)
	result := func(file string) *solver.Result {
		if file == "" {
			return nil
		}
		return solve(t, file)
	}
	for _, test := range []struct {
		name, before, after string
		want                []solver.Change
	}{
		{"both absent", "", "", nil},
		{"other grid, same answer", open, "1 2\n/\n/\n", nil},
		{"changed", open + ring, open + open, []solver.Change{{Case: 2, Old: "1 cycle, longest 4", New: "no cycles"}}},
		{"new file", "", open, []solver.Change{{Case: 1, New: "no cycles"}}},
		{"changed pair", board + near + near, board + near + far, []solver.Change{{Case: 1, Pair: 2, Old: "1 segment", New: "3 segments"}}},
		{"first pair", board + end + board + far, board + near + end + board + far, []solver.Change{{Case: 1, Pair: 1, New: "1 segment"}}},
		{"board without pairs", board + end + "0 0", board + end + board + end + "0 0", []solver.Change{{Case: 2, New: "no pairs"}}},
		{"other kind", open, board + near, []solver.Change{{Case: 1, Old: "no cycles"}, {Case: 1, Pair: 1, New: "1 segment"}}},
	} {
		before, after := result(test.before), result(test.after)
		if diff := cmp.Diff(test.want, slices.Collect(solver.Diff(before, after))); diff != "" {
			t.Errorf("%s:\n%s", test.name, diff)
		}
		for i, c := range test.want {
			test.want[i].Old, test.want[i].New = c.New, c.Old
		}
		if diff := cmp.Diff(test.want, slices.Collect(solver.Diff(after, before))); diff != "" {
			t.Errorf("%s, reversed:\n%s", test.name, diff)
		}
	}
}
