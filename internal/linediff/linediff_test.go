package linediff

import (
	"errors"
	"flag"
	"fmt"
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
