package store_test

import (
	"errors"
	"fmt"
	"iter"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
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

	f.retry("first", enqueue.RetryOptions{All: true})
	f.drain()
	f.expectDiff("first", "")

	for _, names := range [][2]string{{"absent", ""}, {"absent", "first"}, {"first", "absent"}} {
		if err := firstError(f.db.Diff(t.Context(), names[0], names[1])); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("diff %q: %v", names, err)
		}
	}
}

func TestDiffAcrossPages(t *testing.T) {
	slow(t)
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

func (f *fixture) changedPaths(diffs iter.Seq2[store.FileDiff, error]) (paths []string) {
	f.Helper()
	for d, err := range diffs {
		test.Check(f, err)
		paths = append(paths, d.Path)
	}
	return paths
}

func TestDiffOfEqualBytes(t *testing.T) {
	f := newFixture(t)
	shared := tree{"same.in": oneCycle, "invalid.in": cutShort, "mismatch.in": oneCycle, "mismatch.ans": noCycleAnswer}
	for _, batch := range []string{"a", "b"} {
		f.solve(batch, shared)
	}
	f.solve("a", tree{"checked.in": oneCycle, "failed.in": oneCycle, "queued.in": oneCycle, "wrong.in": oneCycle, "wrong.ans": oneCycleAnswer})
	f.solve("a", tree{"solver.in": oneCycle})
	f.solve("b", tree{"checked.in": oneCycle, "checked.ans": oneCycleAnswer, "solver.in": oneCycle, "wrong.in": oneCycle, "wrong.ans": noCycleAnswer})
	f.enqueue("b", hopeless, tree{"failed.in": oneCycle})
	f.drain()
	f.enqueue("b", store.Policy{}, tree{"queued.in": oneCycle})
	connect(t, f.url, `with f as (select * from _puzzleq.file where path = 'solver.in' order by batch_id limit 1),
		p as (update _puzzleq.pack set solver_version = 'other' where id = (select pack_id from f))
		update _puzzleq.outcome set word = word + (1::bigint << 48) where file_id = (select id from f)`)
	want := []string{"checked.in", "failed.in", "queued.in", "solver.in", "wrong.in"}
	equal(t, "from a to b", f.changedPaths(f.db.Diff(t.Context(), "a", "b")), want)
	equal(t, "from b to a", f.changedPaths(f.db.Diff(t.Context(), "b", "a")), want)
}

func TestDiffOfEqualBytesOverTime(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"same.in": oneCycle, "invalid.in": cutShort, "checked.in": oneCycle, "fixed.in": oneCycle, "fixed.ans": noCycleAnswer})
	f.enqueue("b", hopeless, tree{"failed.in": oneCycle})
	f.drain()
	f.enqueue("b", store.Policy{}, tree{"queued.in": oneCycle})
	then := f.now()
	equal(t, "at once", f.changedPaths(f.db.DiffBetween(t.Context(), "b", then, time.Time{})), nil)

	f.retry("b", enqueue.RetryOptions{})
	f.solve("b", tree{"checked.in": oneCycle, "checked.ans": oneCycleAnswer, "fixed.in": oneCycle, "fixed.ans": oneCycleAnswer})
	equal(t, "since then", f.changedPaths(f.db.DiffBetween(t.Context(), "b", then, time.Time{})), []string{"checked.in", "failed.in", "fixed.in", "queued.in"})
	equal(t, "by version", f.changedPaths(f.db.Diff(t.Context(), "b", "")), []string{"checked.in", "failed.in", "fixed.in", "queued.in"})
	equal(t, "since now", f.changedPaths(f.db.DiffBetween(t.Context(), "b", f.now(), time.Time{})), nil)
}

func TestDiffWithAPrunedBatchFails(t *testing.T) {
	slow(t)
	f := newFixture(t)
	f.enqueue("a", store.Policy{}, numbered(2100, 2100))
	f.enqueue("b", store.Policy{}, tree{"other.in": oneCycle})
	var last error
	for d, err := range f.db.Diff(t.Context(), "a", "b") {
		if last = err; d.Path == "00001.in" {
			f.prune("b")
		}
	}
	if !errors.Is(last, store.ErrNotFound) {
		t.Errorf("the diff ended with %v", last)
	}
}
