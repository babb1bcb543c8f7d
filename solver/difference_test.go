package solver_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/solver"
)

// places writes each difference as "case.pair expected|actual".
func places(differences solver.Differences) (all []string) {
	for _, d := range differences {
		all = append(all, fmt.Sprintf("%d.%d %s|%s", d.Case, d.Pair, d.Expected, d.Actual))
	}
	return all
}

func TestDifferencesOfCommonMistakes(t *testing.T) {
	const (
		boards      = "2 1\nXX\n1 1 2 1\n0 0 0 0\n3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n"
		one, three  = "Pair 1: 1 segments.", "Pair 1: 3 segments."
		right       = "Board #1:\n" + one + "\n\nBoard #2:\n" + three + "\n\n"
		none, open  = "There are no cycles.", "1 1\n/\n"
		p1, p2, p3  = "Pair 1: 4 segments.", "Pair 2: 3 segments.", "Pair 3: impossible."
		longestLine = 100
	)
	for name, test := range map[string]struct {
		file, expected string
		want           []string
	}{
		"two wrong numbers":           {boards, replace(one, three, three, one)(right), []string{"1.1 " + three + "|" + one, "2.1 " + one + "|" + three}},
		"a lost heading":              {boards, replace("Board #2:", "")(right), []string{"2.0 |Board #2:"}},
		"no headings":                 {boards, one + "\n" + three, []string{"1.0 |Board #1:", "2.0 |Board #2:"}},
		"misspelt headings":           {boards, replace("#", "")(right), []string{"1.0 Board 1:|Board #1:", "2.0 Board 2:|Board #2:"}},
		"one heading for all":         {boards, replace("#2", "#1")(right), []string{"2.0 Board #1:|Board #2:"}},
		"a stray line":                {boards, replace("Board #2", "next\nBoard #2")(right), []string{"1.0 next|"}},
		"a stray and a misspelt line": {boards, replace(one, "debug\nPair 1: 1 segment.")(right), []string{"1.0 debug|", "1.1 Pair 1: 1 segment.|" + one}},
		"written twice":               {boards, right + right, []string{"1.1 " + one + "|", "2.1 " + three + "|"}},
		"a lost case":                 {boards, "Board #2:\n" + three, []string{"1.1 |" + one}},
		"an extra case":               {boards, right + "Board #3:\n" + one, []string{"3.1 " + one + "|"}},
		"nothing":                     {boards, "", []string{"1.1 |" + one, "2.1 |" + three}},
		"another format":              {boards, "1\n3\n", []string{"1.0 1|Board #1:", "1.1 3|" + one, "2.1 |" + three}},
		"pairs numbered through":      {boards, replace(three, "Pair 2: 3 segments.")(right), []string{"2.1 Pair 2: 3 segments.|" + three}},
		"swapped pairs":               {gameSample, replace(p1, p2, p2, p1)(gameAnswer), []string{"1.1 " + p2 + "|" + p1, "1.2 " + p1 + "|" + p2}},
		"all on one line":             {gameSample, replace("\n", "  ", "3 s", "5 S")(gameAnswer), []string{"1.2 Pair 2: 5 Segments.|" + p2}},
		"a huge number":               {gameSample, gameAnswer + "Pair 99999999999: impossible.", []string{"1.2147483647 Pair 99999999999: impossible.|"}},
		"what would not show":         {gameSample, replace("3: ", "3:\u00a0\x00\x1b")(gameAnswer), []string{`1.3 Pair 3:\u00a0\x00\x1bimpossible.|` + p3}},
		"a long line":                 {gameSample, gameAnswer + strings.Repeat("é", 1000), []string{"1.0 " + strings.Repeat("é", longestLine) + "...|"}},
		"mazes from 0": {
			open + open + open + "0 0\n", "Maze #0:\n" + none + "\nMaze #1:\n" + none + "\nMaze #2:\n" + none,
			[]string{"1.0 Maze #0:|Maze #1:", "2.0 Maze #1:|Maze #2:", "3.0 Maze #2:|Maze #3:"},
		},
		"pairs from 0, and cut short": {
			gameSample, "Board #1:\nPair 0: 4 segments.\nPair 1: 3 segments.",
			[]string{"1.1 Pair 0: 4 segments.|" + p1, "1.2 Pair 1: 3 segments.|" + p2, "1.3 |" + p3},
		},
	} {
		got := places(solver.Comparison{}.Differences(solve(t, test.file), []byte(test.expected)))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestDifferencesFindTheirWayPastALongGap(t *testing.T) {
	const cases = 5000
	result := solve(t, strings.Repeat("1 1\n/\n", cases)+"0 0\n")
	right := judge(t, result)
	before, rest, _ := strings.Cut(right, "Maze #100:")
	_, after, _ := strings.Cut(rest, "Maze #900:")
	differences := solver.Comparison{}.Differences(result, []byte(before+"Maze #900:"+after))
	if len(differences) != 800 || differences[0].Case != 100 || differences[799].Case != 899 {
		t.Errorf("got %d differences: %s", len(differences), differences)
	}
	all := solver.Comparison{}.Differences(result, nil)
	if want := "maze 1: the expected answer ends before this maze (and at least 999 more differences)"; len(all) != solver.MaxDifferences || all.String() != want {
		t.Errorf("got %d differences: %s", len(all), all)
	}
}

// An editedCase is the lines of one case of an expected answer, with the differences that its edit has made.
type editedCase struct {
	number   int
	hasPairs bool
	lines    []string // the heading, then the answers
	want     solver.Differences
}

// note takes the index of a line, or that which an extra answer claims.
func (c *editedCase) note(index int, expected, actual string) {
	if !c.hasPairs {
		index = 0
	}
	c.want = append(c.want, solver.Difference{Case: c.number, Pair: index, Expected: expected, Actual: actual})
}

func (c *editedCase) replace(index int, line string) {
	c.note(index, line, c.lines[index])
	c.lines[index] = line
}

func (c *editedCase) insert(at, claims int, line string) {
	c.note(claims, line, "")
	c.lines = slices.Insert(c.lines, at, line)
}

func (c *editedCase) anyAnswer(t *rapid.T) int {
	return rapid.IntRange(1, len(c.lines)-1).Draw(t, "answer")
}

// edits has each way to spoil a case. Two in one case could often be read as a third, so a case gets one.
var edits = map[string]func(*rapid.T, *editedCase){
	"wrong answer": func(t *rapid.T, c *editedCase) {
		if i, n := c.anyAnswer(t), rapid.IntRange(500, 999).Draw(t, "n"); c.hasPairs {
			c.replace(i, fmt.Sprintf("Pair %d: %d segments.", i, n))
		} else {
			c.replace(i, fmt.Sprintf("%d Cycles; the longest has length 4.", n))
		}
	},
	"wrong number": func(t *rapid.T, c *editedCase) {
		i, own := 0, c.number
		if c.hasPairs && rapid.Bool().Draw(t, "of a pair") {
			i = c.anyAnswer(t)
			own = i
		}
		n := rapid.IntRange(0, 12).Filter(func(n int) bool { return n != own }).Draw(t, "n")
		c.replace(i, strings.Replace(c.lines[i], fmt.Sprint(own), fmt.Sprint(n), 1))
	},
	"misspelt line": func(t *rapid.T, c *editedCase) {
		i := rapid.IntRange(0, len(c.lines)-1).Draw(t, "line")
		c.replace(i, c.lines[i][:len(c.lines[i])-1])
	},
	"lost line": func(t *rapid.T, c *editedCase) {
		i := rapid.IntRange(0, len(c.lines)-1).Draw(t, "line")
		c.note(i, "", c.lines[i])
		c.lines = slices.Delete(c.lines, i, i+1)
	},
	"lost case": func(_ *rapid.T, c *editedCase) {
		for i, line := range c.lines[1:] {
			c.note(i+1, "", line)
		}
		c.lines = nil
	},
	"stray line": func(t *rapid.T, c *editedCase) {
		c.insert(rapid.IntRange(1, len(c.lines)).Draw(t, "at"), 0, "debug 7")
	},
	"repeated answer": func(t *rapid.T, c *editedCase) {
		i := c.anyAnswer(t)
		c.insert(i, i, c.lines[i])
	},
	"extra pair": func(_ *rapid.T, c *editedCase) {
		if n := len(c.lines); c.hasPairs {
			c.insert(n, n, fmt.Sprintf("Pair %d: impossible.", n))
		}
	},
	"swapped pairs": func(t *rapid.T, c *editedCase) {
		if i, j := c.anyAnswer(t), c.anyAnswer(t); i != j {
			i, j = min(i, j), max(i, j)
			first, second := c.lines[i], c.lines[j]
			c.replace(i, second)
			c.replace(j, first)
		}
	},
}

func TestDifferencesNameExactlyTheEditedPlaces(t *testing.T) {
	names := slices.Sorted(maps.Keys(edits))
	rapid.Check(t, func(t *rapid.T) {
		series := solver.NewSeries(rapid.SampledFrom(solver.Kinds()).Draw(t, "kind"), 1, rapid.Uint64().Draw(t, "seed"))
		series.Cases, series.Side = solver.Range{Min: 1, Max: 10}, solver.Range{Min: 2, Max: 5}
		kind, input := series.File(0)
		result, err := solver.Solve(t.Context(), input, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var right strings.Builder
		_ = result.WriteJudge(&right)
		var lines []string
		var want solver.Differences
		lastEdit, lastMove := -3, -3
		for i, text := range strings.Split(strings.TrimSpace(right.String()), "\n\n") {
			c := editedCase{number: i + 1, hasPairs: kind == "game", lines: strings.Split(text, "\n")}
			edited := c
			if edited.lines = slices.Clone(c.lines); len(c.lines) > 1 && rapid.Bool().Draw(t, "edit") {
				edits[rapid.SampledFrom(names).Draw(t, "how")](t, &edited)
			}
			// Edits close to a lost or wrong heading can have a second reading.
			if moves := len(edited.lines) == 0 || edited.lines[0] != c.lines[0]; moves && i > lastEdit+1 && i > lastMove+2 {
				c, lastMove = edited, i
			} else if !moves && i > lastMove+1 && len(edited.want) > 0 {
				c, lastEdit = edited, i
			}
			lines, want = append(lines, c.lines...), append(want, c.want...)
		}
		expected := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", " \n\n"}).Draw(t, "line end"))
		got := solver.Comparison{}.Differences(result, []byte(expected))
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(solver.Difference{}, "Description")); diff != "" {
			t.Fatalf("%s\n(-want +got):\n%s", expected, diff)
		}
	})
}

// Whatever the edits, the lines side by side are those of both texts, and the list has the ones that differ.
func TestSideBySideKeepsEveryLine(t *testing.T) {
	result := solve(t, strings.TrimSuffix(gameSample, "0 0\n")+"1 1\nX\n0 0 0 0\n"+gameSample)
	right := slices.DeleteFunc(strings.Split(judge(t, result), "\n"), func(line string) bool { return line == "" })
	rapid.Check(t, func(t *rapid.T) {
		written := rapid.SliceOfN(rapid.SampledFrom(append([]string{"stray", "Board #0:", "Board #4:", "Pair 0: impossible."}, right...)), 0, 12).Draw(t, "lines")
		expected := []byte(strings.Join(written, "\n"))
		var left, actual []string
		var listed solver.Differences
		for line := range (solver.Comparison{}).SideBySide(result, expected) {
			if line.Expected != "" {
				left = append(left, line.Expected)
			}
			if line.Actual != "" {
				actual = append(actual, line.Actual)
			}
			if line.Listed {
				listed = append(listed, solver.Difference{Case: line.Case, Pair: line.Pair, Expected: line.Expected, Actual: line.Actual})
			}
			if line.Differs != (line.Expected != line.Actual) || line.Differs && !line.Listed && !line.Heading {
				t.Fatalf("%+v", line)
			}
		}
		differences := solver.Comparison{}.Differences(result, expected)
		if !slices.Equal(left, written) || !slices.Equal(actual, right) || !slices.Equal(places(listed), places(differences)) {
			t.Fatalf("got %q beside %q, with %q of %q", left, actual, places(listed), places(differences))
		}
		for _, d := range differences {
			name := ""
			if caseNo, pairNo := d.Within(result); pairNo > 0 {
				name = fmt.Sprintf("board %d, pair %d: ", caseNo, pairNo)
			} else if caseNo > 0 {
				name = fmt.Sprintf("board %d: ", caseNo)
			}
			if !strings.HasPrefix(d.Description, name) || name == "" && strings.HasPrefix(d.Description, "board") {
				t.Fatalf("%+v is drawn at %q", d, name)
			}
		}
	})
}

func TestExtract(t *testing.T) {
	const boards = "2 1\r\nxx\r\n1 1 2 1\r\n0 0 0 0\r\n3 2\r\nX.X\r\n...\r\n1 1 3 1\r\n3 1 1 1\r\n0 0 0 0\r\n"
	for _, test := range []struct {
		file           string
		caseNo, pairNo int
		want           string
	}{
		{boards, 1, 0, "2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n"},
		{boards, 2, 0, "3 2\nX X\n   \n1 1 3 1\n3 1 1 1\n0 0 0 0\n0 0\n"},
		{boards, 2, 2, "3 2\nX X\n   \n3 1 1 1\n0 0 0 0\n0 0\n"},
		{boards, 3, 0, "there is no case 3: the file has 2 cases"},
		{boards, 1, 2, "there is no pair 2: board 1 has 1 pair"},
		{"1 1\n/\n2 1\n\\/\n0 0\n", 2, 0, "2 1\n\\/\n0 0\n"},
	} {
		got, err := solver.Extract(t.Context(), []byte(test.file), "", test.caseNo, test.pairNo)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != test.want {
			t.Errorf("case %d, pair %d: got %q, want %q", test.caseNo, test.pairNo, got, test.want)
		}
	}
}
