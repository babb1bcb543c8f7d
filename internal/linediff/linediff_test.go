package linediff

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestChanges(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a b c", "a b c", "[]"},
		{"a c d", "a b c d", "[{{1 1} {1 2}}]"},
		{"", "a", "[{{0 0} {0 1}}]"},
		{"a b", "", "[{{0 2} {0 0}}]"},
		{"x - - - - x", "y - - - - y", "[{{0 1} {0 1}} {{5 6} {5 6}}]"},
		{"x - - + + y", "- - + + z", "[{{0 1} {0 0}} {{5 6} {4 5}}]"},
		{"@@ +++ a", "+++ @@ a", "[{{0 1} {0 0}} {{2 2} {1 2}}]"},
	} {
		if got := fmt.Sprint(Compare(strings.FieldsSeq(c.before), strings.FieldsSeq(c.after))); got != c.want {
			t.Errorf("%q to %q: got %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestTextsFindEachOtherAcrossWindows(t *testing.T) {
	var before, after []string
	for i := range 1000 {
		if after = append(after, fmt.Sprint(i)); i%10 != 3 {
			before = append(before, fmt.Sprint(i))
		}
	}
	changes := compare(slices.Values(before), slices.Values(after), 32)
	if len(changes) != 100 || slices.ContainsFunc(changes, func(c Change) bool { return c.Old.Len() != 0 || c.New.Len() != 1 }) {
		t.Errorf("want 100 added lines, got %v", changes)
	}
}

// answers has the lines of so many boards, which repeat from one to the next.
func answers(random *rand.Rand, boards, pairs int) (lines []string) {
	for board := range boards {
		lines = append(lines, fmt.Sprint("Board ", board))
		for pair := range pairs {
			lines = append(lines, fmt.Sprint("Pair ", pair, ": ", random.IntN(3)))
		}
	}
	return lines
}

func changedLines(changes []Change) (lines int) {
	for _, c := range changes {
		lines += c.Old.Len() + c.New.Len()
	}
	return lines
}

func TestRightLinesAmongRepeatedOnesAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		right := answers(random, 1+random.IntN(30), 1+random.IntN(400))
		edited, edits := slices.Clone(right), 0
		for range 1 + random.IntN(20) {
			at := random.IntN(len(edited) + 1)
			gap := min([]int{0, 1, 1, 70}[random.IntN(4)], len(edited)-at)
			wrong := []string{"wrong"}[:random.IntN(2)]
			edited, edits = slices.Replace(edited, at, at+gap, wrong...), edits+gap+len(wrong)
		}
		if got := changedLines(Compare(slices.Values(edited), slices.Values(right))); got > edits {
			t.Fatalf("%d lines of %d were edited, but %d are marked", edits, len(right), got)
		}
	}
}

func TestOnlyMissingHeadingsAreMarked(t *testing.T) {
	const cases = 2000
	right := answers(rand.New(rand.NewPCG(1, 1)), cases, 1)
	bare := slices.DeleteFunc(slices.Clone(right), func(line string) bool { return line[0] == 'B' })
	if changes := Compare(slices.Values(bare), slices.Values(right)); len(changes) != cases || changedLines(changes) != cases {
		t.Errorf("%d changes mark %d lines", len(changes), changedLines(changes))
	}
}

func BenchmarkCompare(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, pairs := range []int{1, 20, 1000} {
		right, other := answers(random, 1e6/(pairs+1), pairs), answers(random, 1e6/(pairs+1), pairs)
		bare := slices.DeleteFunc(slices.Clone(other), func(line string) bool { return line[0] == 'B' })
		for name, expected := range map[string][]string{"wrong": other, "wrong without headings": bare} {
			b.Run(fmt.Sprint(name, "/pairs=", pairs), func(b *testing.B) {
				for b.Loop() {
					Compare(slices.Values(expected), slices.Values(right))
				}
			})
		}
	}
}

func TestRowsHoldEveryLineOnceAndPairOnlyEqualOnes(t *testing.T) {
	test.Check(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")))
	text := rapid.SliceOfN(rapid.StringMatching(`[-+@ a-d]?`), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		changes := compare(slices.Values(before), slices.Values(after), rapid.IntRange(1, 50).Draw(t, "window"))
		rows := Rows(changes, 0, RowOfNew(changes, len(after)))
		var left, right []string
		for n, row := range rows {
			if row.Old != None {
				left = append(left, before[row.Old])
			}
			if row.New != None {
				if right = append(right, after[row.New]); RowOfNew(changes, row.New) != n {
					t.Errorf("line %d is in row %d", row.New, n)
				}
			}
			opens := row.Change != None && (n == 0 || rows[n-1].Change == None)
			if row.Change == None && before[row.Old] != after[row.New] || opens && RowOfChange(changes, row.Change) != n || Rows(changes, n, 1)[0] != row {
				t.Errorf("row %d is %+v, of %v", n, row, changes)
			}
		}
		if !slices.Equal(left, before) || !slices.Equal(right, after) {
			t.Errorf("the rows hold %q and %q", left, right)
		}
	})
}
