package textview

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

func solve(t *testing.T, input string) (result *solver.Result, answer string) {
	var judged strings.Builder
	result = test.Must(solver.Solve(t.Context(), []byte(input), solver.Options{}))
	test.Check(t, result.WriteJudge(&judged))
	return result, judged.String()
}

func utf16(ascii string) string { return strings.Join(strings.Split(ascii, ""), "\x00") + "\x00" }

func TestTableIsBounded(t *testing.T) {
	result, right := solve(t, strings.Repeat("1 1\n/\n", 5000)+"0 0\n")
	for name, c := range map[string]struct {
		expected, firstDiffering string
		before, after            bool
	}{
		"at the start":  {strings.Replace(right, "#1:", "#0:", 1), "Maze #0:", false, true},
		"in the middle": {strings.Replace(right, "#2500:\nThere are", "#2500:\n  We   see", 1), "We see no cycles.", true, true},
		"UTF-16 and CR": {"\xff\xfe" + utf16(strings.ReplaceAll(right, "\n", "\r")+"!"), "!", true, false},
	} {
		got := NewTable(solver.Comparison{}.SideBySide(result, []byte(c.expected)), 1, func(r Row) bool { return r.Difference == 1 })
		i := slices.IndexFunc(got.Rows, func(r Row) bool { return r.Chosen })
		if got.Rows[i].Expected != c.firstDiffering || len(got.Rows) > tableRows || got.Before != c.before || got.After != c.after {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTableLeadsFromEachDifferenceToTheNext(t *testing.T) {
	test.Check(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")))
	const board = "5 4\nXXXXX\nX   X\nXXX X\n XXX\n2 3 5 3\n2 3 3 4\n0 0 0 0\n"
	for _, input := range []string{"2 2\n/\\\n\\/\n1 1\n/\n0 0\n", board + "1 1\nX\n0 0 0 0\n" + board + "0 0\n", "0 0\n"} {
		result, right := solve(t, input)
		rapid.Check(t, func(t *rapid.T) {
			expected := right
			for range rapid.IntRange(0, 3).Draw(t, "edits") {
				at := rapid.IntRange(0, len(expected)).Draw(t, "at")
				end := min(at+rapid.SampledFrom([]int{0, 1, 20}).Draw(t, "cut"), len(expected))
				inserted := rapid.SampledFrom([]string{"", " ", "\n", "\r\n", "\t", "1", "\u00a0", strings.ToUpper(expected[at:end])}).Draw(t, "inserted")
				expected = expected[:at] + inserted + expected[end:]
			}
			if rapid.Bool().Draw(t, "one line") {
				expected = strings.ReplaceAll(expected, "\n", " ")
			}
			by := solver.Comparison{Case: rapid.Bool().Draw(t, "case"), Space: rapid.Bool().Draw(t, "space")}
			differences := by.Differences(result, []byte(expected))
			for i, d := range differences {
				table := NewTable(by.SideBySide(result, []byte(expected)), len(differences), func(r Row) bool { return r.Difference == i+1 })
				shows := slices.ContainsFunc(table.Rows, func(r Row) bool { return r.Chosen && r.Differs && r.Expected == d.Expected && r.Actual == d.Actual })
				if !shows || table.Current != i+1 || table.Previous != i || (table.Next == 0) != (i+1 == len(differences)) {
					t.Errorf("difference %d of %q gives %+v", i+1, expected, table)
				}
			}
		})
	}
}

func describe(lines []MarkedLine) (texts []string) {
	for _, l := range lines {
		texts = append(texts, fmt.Sprintf("%d %s[%s]%s", l.Number, l.Before, l.Mark, l.Rest))
	}
	return texts
}

func TestExcerptPointsAtTheFault(t *testing.T) {
	long := strings.Repeat("é", 1<<16)
	for _, c := range []struct {
		data         string
		line, column int
		want         string
	}{
		{"a\nb\tc\n", 2, 3, "2 b␉[c]"},
		{"ab\n", 1, 3, "1 ab[ ]"},
		{"ab\n", 2, 1, "2 [ ]"},
		{long + "?" + long, 1, 1<<16 + 1, "1 …" + strings.Repeat("é", 38) + "[?]" + strings.Repeat("é", 40) + "…"},
	} {
		if got := describe(Excerpt([]byte(c.data), c.line, c.column)); got[len(got)-1] != c.want {
			t.Errorf("%d:%d: got %q, want %q", c.line, c.column, got, c.want)
		}
	}
	if above := Excerpt([]byte("2 2\n"+long), 2, 300)[0]; strings.TrimSpace(above.Before) != "…" {
		t.Errorf("a line that ends before the excerpt begins is shown as %+v", above)
	}
}
