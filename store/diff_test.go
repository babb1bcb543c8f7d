package store_test

import (
	"errors"
	"fmt"
	"iter"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

func (f *fixture) expectDiff(before, after string, want ...string) {
	f.Helper()
	side := func(file *store.File) string {
		if file == nil {
			return "none"
		}
		return fmt.Sprintf("v%d %s/%s", file.Version, file.State, file.Verdict)
	}
	var got []string
	for _, d := range all(f, f.db.Diff(f.Context(), before, after)) {
		line := d.Path + ": " + side(d.Old) + " > " + side(d.New)
		if d.Old != nil && d.New != nil {
			for change := range solver.Diff(d.Old.Result, d.New.Result) {
				line += fmt.Sprintf(" [%d.%d %s > %s]", change.Case, change.Pair, change.Old, change.New)
			}
		}
		got = append(got, line)
	}
	equal(f, "diff "+before+" "+after, got, want)
}

// firstError reads items up to an error.
func firstError[T any](items iter.Seq2[T, error]) error {
	for _, err := range items {
		if err != nil {
			return err
		}
	}
	return nil
}

func TestDiffOfEditionsAndVersions(t *testing.T) {
	f := newFixture(t)
	first := tree{
		"A-gone.in": oneCycle, "board.in": openBoard, "broken.in": oneCycle, "maze.in": oneCycle, "resaved.in": oneCycle,
		"same.in": openBoard, "verdict.in": oneCycle, "verdict.ans": oneCycleAnswer, "é-gone.in": oneCycle,
	}
	second := tree{
		"added.in": noCycle, "board.in": fullBoard, "broken.in": cutShort, "maze.in": noCycle, "resaved.in": oneCycle + "\n",
		"same.in": openBoard, "verdict.in": oneCycle, "verdict.ans": noCycleAnswer,
	}
	f.enqueue("second", store.Policy{}, second)
	f.solve("first", first)
	f.expectDiff("first", "")
	f.expectDiff("first", "first")
	changes := func(version int) []string {
		return []string{
			"added.in: none > v1 solved/unchecked",
			fmt.Sprintf("board.in: v1 solved/unchecked > v%d solved/unchecked [1.2 1 segment > 3 segments]", version),
			fmt.Sprintf("broken.in: v1 solved/unchecked > v%d invalid/ [1.0 1 cycle, longest 4 > ]", version),
			fmt.Sprintf("maze.in: v1 solved/unchecked > v%d solved/unchecked [1.0 1 cycle, longest 4 > no cycles]", version),
			fmt.Sprintf("verdict.in: v1 solved/match > v%d solved/mismatch", version),
		}
	}
	const gone = "-gone.in: v1 solved/unchecked > none"
	f.expectDiff("first", "second", append(append([]string{"A" + gone}, changes(1)...), "é"+gone)...)

	f.solve("first", second)
	f.expectDiff("first", "", changes(2)...)
	f.expectDiff("second", "first", "A-gone.in: none > v1 solved/unchecked", "é-gone.in: none > v1 solved/unchecked")

	_, err := f.db.Retry(t.Context(), "first", store.RetryOptions{All: true}, nil)
	test.Check(t, err)
	f.drain()
	f.expectDiff("first", "")

	for _, names := range [][2]string{{"absent", ""}, {"absent", "first"}, {"first", "absent"}} {
		if err := firstError(f.db.Diff(t.Context(), names[0], names[1])); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("diff %q: %v", names, err)
		}
	}
}

// numbered returns files that are named by the numbers below n, but for the multiples of skip.
func numbered(n, skip int) tree {
	files := tree{}
	for i := range n {
		if i%skip != 0 {
			files[fmt.Sprintf("%05d.in", i)] = oneCycle
		}
	}
	return files
}

func TestDiffAcrossPages(t *testing.T) {
	f := newFixture(t)
	f.enqueue("a", store.Policy{}, numbered(2500, 1000))
	f.solve("b", numbered(2500, 1100))
	const added, removed = ".in: none > v1 solved/unchecked", ".in: v1 solved/unchecked > none"
	f.expectDiff("a", "b", "01000"+added, "01100"+removed, "02000"+added, "02200"+removed)
	for stop := range 4 {
		seen := 0
		for _, err := range f.db.Diff(t.Context(), "a", "b") {
			if test.Check(t, err); seen == stop {
				break
			}
			seen++
		}
		equal(t, "differences before a break", seen, stop)
	}
}
