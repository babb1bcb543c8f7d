package solver_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func lines(deviations []solver.Deviation) string {
	var all []string
	for _, d := range deviations {
		all = append(all, d.String())
	}
	return strings.Join(all, "\n")
}

func TestDeviations(t *testing.T) {
	const maze, board, end = "2 2\n/\\\n\\/\n", "3 2\nX X\n X \n", "0 0 0 0\n0 0\n"
	const pair = "1 1 3 1\n"
	wide := func(w, h int) string {
		return fmt.Sprintf("%d %d\n", w, h) + strings.Repeat(strings.Repeat("/", w)+"\n", h)
	}
	for file, want := range map[string]string{
		"0 0\n": "", maze + "0 0\n": "", board + pair + end: "", gappyBoards: "", wide(75, 75) + "0 0\n": "",

		wide(76, 1) + wide(80, 76) + "0 0\n": "size: 1:1: found a grid of 76 x 1, expected sides up to 75",
		maze + wide(75, 76) + "0 0\n":        "size: 4:4: found a grid of 75 x 76, expected sides up to 75",

		"\uFEFF" + maze + "0 0\n":                   "encoding: 1:1: found a byte order mark, expected plain ASCII",
		inUTF16(binary.BigEndian, maze+"0 0\n")[2:]: "encoding: 1:1: found UTF-16, expected plain ASCII",
		maze + "0 0\x1a\n":                          "encoding: 4:4: found Ctrl-Z, expected plain ASCII",
		maze + "0 0\n\x1a":                          "encoding: 5:1: found Ctrl-Z, expected plain ASCII",

		"2 2\n/\\\r\\/\n0 0\n":  "line-ends: 2:3: found CR, expected LF",
		maze + "0 0\r\n":        "line-ends: 4:4: found CRLF, expected LF",
		maze + "0 0":            "line-ends: 4:4: the last line has no newline",
		"3 2\nX X\n X \r" + end: "line-ends: 3:4: found CR, expected LF",

		"\n" + maze + "0 0\n":              "spacing: 1:1: found a blank line",
		"2 2\n\n/\\\n\\/\n0 0\n":           "spacing: 2:1: found a blank line",
		maze + "0 0\n \n":                  "spacing: 5:1: found a blank line",
		board + "\n" + pair + end:          "spacing: 4:1: found a blank line",
		"3 2\n\nX X\n X \n" + end:          "spacing: 2:1: found a blank line",
		"2 2\n/\\\n\t\\/\n0 0\n":           "spacing: 3:1: found a tab before the row",
		"2 2\n/\\ \n\\/\n0 0\n":            "spacing: 2:3: found a space after the row",
		maze + " 0 0\n":                    "spacing: 4:1: found a space at the start of the line",
		board + "1,1,3,1\n" + end:          `spacing: 4:2: found "," between numbers, expected one space`,
		board + "1 1  3 1\n" + end:         "spacing: 4:5: found a space after the space between numbers",
		board + "1 1 03 1\n" + end:         "spacing: 4:5: found the number 03, padded with zeros",
		board + pair + "0 0 0 0;\n0 0\n":   `spacing: 5:8: found ";" at the end of the line`,
		"3 2\nX X\n X\n" + end:             "spacing: 3:3: found a row with 2 of its 3 characters",
		"3 2\nX X \n X \n" + end:           "spacing: 2:4: found a space at the end of the row",
		"3 2\nX X\n.x \n" + end:            `characters: 3:1: found "." in a board, expected X or a space`,
		"Week 3\n" + maze + "0 0\n":        `frame: 1:1: found "Week 3" above the first header`,
		maze + "0 0\nEnd\n":                `frame: 5:1: found "End" below the closing "0 0"`,
		maze + end:                         `frame: 4:4: found "0 0 0 0", expected only "0 0"`,
		maze:                               `frame: 3:1: the file ends without "0 0"`,
		board + pair + "0 0\n":             `frame: 5:1: the file ends without "0 0 0 0"`,
		board + "1 1 2 1\n1 1 1 1\n" + end: "endpoint: 4:5: found an endpoint on an empty square",
		board + pair + "2 2 2 2\n" + end:   "endpoint: 5:1: found a pair whose two squares are the same",

		"3 1\r\nX\u00a0X\r\n2 1\t3 1": `encoding: 2:2: found a no-break space, expected plain ASCII
line-ends: 1:4: found CRLF, expected LF
spacing: 3:4: found a tab between numbers, expected one space
characters: 2:2: found a no-break space in a board, expected X or a space
frame: 3:1: the file ends without "0 0 0 0"
endpoint: 3:1: found an endpoint on an empty square`,
		maze + "0 0\nEnd\r\nété": `encoding: 6:1: found "é" (U+00E9), expected plain ASCII
line-ends: 5:4: found CRLF, expected LF
frame: 5:1: found "End" below the closing "0 0"`,
	} {
		if diff := cmp.Diff(want, lines(solve(t, file).Deviations)); diff != "" {
			t.Errorf("%.80q (-want +got):\n%s", file, diff)
		}
	}
}

// A slip changes one line of a clean file, line end included, in a way that is accepted.
type slip struct {
	code string
	edit func(line string) string
}

func slipsFor(kind solver.Kind, line string) []slip {
	once := func(code, from, to string) slip {
		return slip{code, func(line string) string { return strings.Replace(line, from, to, 1) }}
	}
	slips := []slip{once("line-ends", "\n", "\r\n"), once("line-ends", "\n", "\r"), once("spacing", "\n", " \n"), once("spacing", "\n", "\t\n")}
	switch {
	case '0' <= line[0] && line[0] <= '9':
		return append(slips, once("spacing", " ", "  "), once("spacing", " ", ","), once("spacing", " ", "\t"),
			once("spacing", "", " "), once("spacing", "", "0"), once("spacing", "", " \n"))
	case kind == "maze":
		return append(slips, once("spacing", "", "  "), once("spacing", "", " \n"))
	}
	stripped := slip{"spacing", func(line string) string { return strings.Replace(line, "X \n", "X\n", 1) }}
	return append(slips, stripped, once("characters", "X", "x"), once("characters", " ", "."))
}

// checkClean fails unless a file without deviations is its own clean form, and any other is not.
func checkClean(t testing.TB, saved []byte, result *solver.Result) (clean []byte) {
	t.Helper()
	clean, left, err := solver.Clean(t.Context(), saved, result.Kind)
	if err != nil {
		t.Fatalf("%q: %v", saved, err)
	}
	mendable := slices.ContainsFunc(result.Deviations, func(d solver.Deviation) bool { return d.Code != "size" && d.Code != "endpoint" })
	if mendable == slices.Equal(saved, clean) {
		t.Fatalf("%q has the clean form %q, and the deviations %v", saved, clean, result.Deviations)
	}
	again, err := solver.Solve(t.Context(), clean, solver.Options{Kind: result.Kind})
	if err != nil || !sameAnswers(again, result) || !slices.Equal(again.Deviations, left) {
		t.Fatalf("%q has the clean form %q with %v, which gives %v, %v", saved, clean, left, again, err)
	}
	return clean
}

func TestEachSlipIsFoundOnItsLine(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		kind := rapid.SampledFrom(generatedKinds).Draw(rt, "kind")
		clean := strings.Join(drawCases(rt, kind), "") + "0 0\n"
		rows := slices.Collect(strings.Lines(clean))
		want := map[string]int{}
		for _, at := range slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(0, len(rows)-1), 0, 3, rapid.ID).Draw(rt, "lines"))) {
			s := rapid.SampledFrom(slipsFor(kind, rows[at])).Draw(rt, "slip")
			if edited := s.edit(rows[at]); edited != rows[at] && want[s.code] == 0 {
				before := strings.Join(rows[:at], "")
				rows[at], want[s.code] = edited, 1+strings.Count(before, "\n")+strings.Count(before, "\r")-strings.Count(before, "\r\n")
			} else {
				rows[at] = edited
			}
		}
		saved := strings.Join(rows, "")
		result, got := solve(t, saved), map[string]int{}
		for _, d := range result.Deviations {
			got[d.Code] = d.Line
		}
		if diff := cmp.Diff(want, got); diff != "" {
			rt.Fatalf("%q (-want +got):\n%s", saved, diff)
		}
		if mended := checkClean(t, []byte(saved), result); string(mended) != clean {
			rt.Fatalf("%q was cleaned to %q, want %q", saved, mended, clean)
		}
	})
}

func TestNoAcceptedByteGoesUnnoted(t *testing.T) {
	t.Parallel()
	for _, file := range []string{mazeSample, gameSample, gappyBoards, "0 0\n"} {
		for at := range len(file) + 1 {
			for i, c := range []byte("\x00\t\n\v\f\r\x1a +,-./01;Xx\\\x7f\x85\xa0\xc2") {
				one := string([]byte{c})
				for _, saved := range []string{file[:at] + one + file[at:], file[:at] + one + file[min(at+1, len(file)):], file[:at] + file[min(at+i, len(file)):]} {
					if result, err := solver.Solve(t.Context(), []byte(saved), solver.Options{}); err == nil {
						checkClean(t, []byte(saved), result)
					}
				}
			}
		}
	}
}

func TestCleanKeepsWhatOnlyAnotherPuzzleWouldMend(t *testing.T) {
	saved := "Title\r\n80 2\r\nx\r\n\r\n1,1,2,2"
	clean, left, err := solver.Clean(t.Context(), []byte(saved), "")
	test.Check(t, err)
	want := fmt.Sprintf("80 2\n%-80s\n%80s\n1 1 2 2\n0 0 0 0\n0 0\n", "X", "")
	const wantLeft = "size: 1:1: found a grid of 80 x 2, expected sides up to 75\nendpoint: 4:5: found an endpoint on an empty square"
	if string(clean) != want || lines(left) != wantLeft {
		t.Errorf("got %q with %v", clean, left)
	}
}

func TestCleanRefuses(t *testing.T) {
	t.Parallel()
	_, _, err := solver.Clean(t.Context(), []byte("2 2\n//\n/?\n"), "")
	checkRefusal(t, []byte("2 2\n//\n/?\n"), err)
	if _, _, err := solver.Clean(t.Context(), workload.Slow(), ""); !errors.Is(err, solver.ErrCleanTooLarge) {
		t.Errorf("boards that are written as empty lines gave %v", err)
	}
}

func TestAnswerFormat(t *testing.T) {
	result := solve(t, "1 1\n/\n0 0\n")
	const exact = "Maze #1:\nThere are no cycles.\n\n"
	for expected, want := range map[string]string{
		exact:                               "",
		"Maze #1:\r\nThere are cycles.\r\n": "",
		replace("\n", "\r\n")(exact):        "1:9: the expected answer has CRLF where the judge prints LF",
		strings.ToLower(exact):              `1:1: the expected answer has "m" where the judge prints "M"`,
		replace("are ", "are  ")(exact):     `2:11: the expected answer has a space where the judge prints "n"`,
		strings.TrimSuffix(exact, "\n"):     "3:1: the expected answer has no empty line after its last case",
		strings.TrimSpace(exact):            "2:21: the expected answer has no newline at its end",
		exact + "\n":                        "4:1: the expected answer has LF after the judge's output has ended",
		inUTF16(binary.LittleEndian, exact): "1:1: the expected answer has UTF-16, and the judge prints plain ASCII",
	} {
		for _, c := range []solver.Comparison{{}, {Case: true, Space: true}} {
			difference, match, form := c.Judge(result, []byte(expected))
			if wantDifference, wantMatch := c.Check(result, []byte(expected)); difference != wantDifference || match != wantMatch {
				t.Errorf("%q under %+v: Judge gave %q, and Check %q", expected, c, difference, wantDifference)
			}
			if want == "" && form != nil || want != "" && (form == nil || form.String() != "answer-format: "+want) {
				t.Errorf("%q: got %v, want %s", expected, form, want)
			}
		}
	}
}
