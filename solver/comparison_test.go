package solver_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/solver"
)

func TestComparisonDescribesTheFirstDifference(t *testing.T) {
	letters, spaces := solver.Comparison{Case: true}, solver.Comparison{Space: true}
	for _, test := range []struct {
		comparison     solver.Comparison
		expected       string
		caseNo, pairNo int
		want           string
	}{
		{letters, replace("imp", "Imp")(gameAnswer), 1, 3, `board 1, pair 3: expected "Impossible.", got "impossible."; letter case counts here`},
		{letters, replace("Board", "BOARD", "3 s", "2 s")(gameAnswer), 1, 2, "board 1, pair 2: expected 2 segments, got 3 segments"},
		{spaces, replace("\n", "\r\n")(gameAnswer), 1, 0, `board 1: expected "\r\n" after "#1:", got "\n"; white space counts here`},
		{spaces, replace("2: ", "2:\t")(gameAnswer), 1, 2, `board 1, pair 2: expected "\t" after "2:", got " "; white space counts here`},
		{spaces, strings.TrimSuffix(gameAnswer, "\n"), 1, 3, `board 1, pair 3: expected "\n" after "impossible.", got "\n\n"; white space counts here`},
		{letters, "\uFEFF" + gameAnswer, 0, 0, "the expected answer has a byte order mark, but its ICPC package asks for an exact comparison; save it as plain ASCII"},
		{spaces, inUTF16(binary.LittleEndian, gameAnswer), 0, 0, "the expected answer has UTF-16, but its ICPC package asks for an exact comparison; save it as plain ASCII"},
		{spaces, gameAnswer + "\n", 1, 3, `board 1, pair 3: expected "\n\n\n" after "impossible.", got "\n\n"; white space counts here`},
		{spaces, " " + gameAnswer, 1, 0, `board 1: expected " " at the start, got no white space; white space counts here`},
	} {
		result := solve(t, gameSample)
		if got, match := test.comparison.Check(result, []byte(test.expected)); match || got != test.want {
			t.Errorf("got %q, %v; want %q", got, match, test.want)
		}
		if caseNo, pairNo, found := test.comparison.FirstDifference(result, []byte(test.expected)); !found || caseNo != test.caseNo || pairNo != test.pairNo {
			t.Errorf("%s: FirstDifference = %d, %d, %v", test.want, caseNo, pairNo, found)
		}
	}
}

func TestWrongOutputIsDescribedFromTheProgramsSide(t *testing.T) {
	for output, want := range map[string]string{
		replace("3 segments", "impossible")(gameAnswer):  "board 1, pair 2: printed impossible, should be 3 segments",
		replace("Pair 3: impossible.\n", "")(gameAnswer): "board 1, pair 3: printed no answer here, should be impossible",
		replace("#1", "1")(gameAnswer):                   `board 1: printed "Board 1:", should be "Board #1:"`,
		gameAnswer + "done\n":                            `board 1: the output has an extra line, "done"`,
		gameAnswer + replace("#1", "#2")(gameAnswer):     `printed "Pair 1: 4 segments." for board 2, but the file has only 1 board (and 2 more differences)`,
		replace("Board", "board")(gameAnswer):            `board 1: printed "board", should be "Board"; letter case counts here`,
		gameAnswer:                                       "",
	} {
		if got := (solver.Comparison{Case: true}).OutputDifferences(solve(t, gameSample), []byte(output)).String(); got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestComparisonAgreesWithNormalisedText(t *testing.T) {
	result := solve(t, mazeSample)
	rapid.Check(t, func(t *rapid.T) {
		c := solver.Comparison{Case: rapid.Bool().Draw(t, "case"), Space: rapid.Bool().Draw(t, "space")}
		at := rapid.IntRange(0, len(mazeAnswer)-1).Draw(t, "at")
		old := mazeAnswer[at : at+1]
		edit := rapid.SampledFrom([]string{"", old, strings.ToUpper(old), " " + old, old + "\n", "\r" + old, "\t"}).Draw(t, "edit")
		expected := mazeAnswer[:at] + edit + mazeAnswer[at+1:]
		normal := func(text string) string {
			if !c.Case {
				text = strings.ToLower(text)
			}
			if !c.Space {
				text = strings.Join(strings.Fields(text), " ")
			}
			return text
		}
		if difference, match := c.Check(result, []byte(expected)); match != (normal(expected) == normal(mazeAnswer)) {
			t.Fatalf("%q: Check = %q, %v", expected, difference, match)
		}
	})
}
