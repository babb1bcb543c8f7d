package linediff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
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
