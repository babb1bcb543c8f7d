package store_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

func TestRunsThatOverlap(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"a.in": oneCycle})
	wait := func(ctx context.Context, run int) error {
		f.drain()
		f.retry("b", enqueue.RetryOptions{All: true, Paths: []string{"bad.in"}})
		f.solve("b", tree{"c.in": oneCycle})
		scope := test.Must(f.db.Count(ctx, "b", store.Extent{LeftBy: run, Scope: run}))
		equal(t, "files and invalid ones in the scope", []int64{scope.Files, scope.Invalid}, []int64{1, 1})
		return nil
	}
	test.Must(enqueue.Run(t.Context(), f.db, enqueue.Options{FS: tree{"bad.in": cutShort}.fs(), Name: "b", RedisURL: testenv.RedisURL(t), Wait: wait}))
	changes := all(t, f.db.DiffBetween(t.Context(), "b", test.Must(f.db.Run(t.Context(), "b", 2)).AsOf, time.Time{}))
	if len(changes) != 1 || changes[0].Path != "c.in" {
		t.Errorf("since the run that waited: %+v", changes)
	}
}

func TestFilesOfEachRun(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"edited.in": oneCycle, "removed.in": oneCycle, "same.in": oneCycle})
	second := tree{"edited.in": noCycle, "added.in": oneCycle, "same.in": oneCycle}
	test.Must(enqueue.Run(t.Context(), f.db, enqueue.Options{FS: second.fs(), Name: "b", Sync: true}))
	f.cancel("b", "added.in")
	f.retry("b", enqueue.RetryOptions{})
	f.drain()

	expect := func(filter store.Filter, want ...string) {
		t.Helper()
		var got []string
		for _, file := range all(t, f.db.Files(t.Context(), filter)) {
			got = append(got, fmt.Sprint(file.Path, " ", file.Version, " ", file.State))
		}
		equal(t, fmt.Sprintf("%+v", filter), got, want)
	}
	asOf := func(run int) time.Time { return test.Must(f.db.Run(t.Context(), "b", run)).AsOf }
	first := []string{"edited.in 1 solved", "removed.in 1 solved", "same.in 1 solved"}
	expect(store.Filter{AsOf: asOf(1)}, first...)
	expect(store.Filter{AsOf: asOf(3)}, "added.in 1 cancelled", "edited.in 2 queued", "same.in 1 solved")
	expect(store.Filter{AsOf: asOf(3), State: store.Queued, Search: "ed"}, "edited.in 2 queued")
	expect(store.Filter{Run: 1}, first...)
	expect(store.Filter{Run: 2}, "added.in 1 solved", "edited.in 2 solved")
	expect(store.Filter{Scope: 1}, "same.in 1 solved")
	expect(store.Filter{ChangedBy: 1}, first...)
	expect(store.Filter{ChangedBy: 2}, "added.in 1 solved", "edited.in 2 solved", "removed.in 1 solved")
	expect(store.Filter{ChangedBy: 3}, "added.in 1 solved")
	expect(store.Filter{ChangedBy: 4}, "added.in 1 solved")
	expect(store.Filter{ChangedBy: 5})

	f.pruneVersions()
	for _, err := range []error{
		firstError(f.db.Files(t.Context(), store.Filter{AsOf: asOf(1)})), firstError(f.db.DiffBetween(t.Context(), "b", asOf(1), time.Time{})),
	} {
		if !errors.Is(err, store.ErrPruned) {
			t.Errorf("a question about pruned history gave %v", err)
		}
	}
}

func TestRunsKeepTheCountsThatTheyLeft(t *testing.T) {
	f := newFixture(t)
	const trend = `select command, matched, mismatched, unchecked, invalid, unsolved from runs order by id`
	files := tree{"right.in": oneCycle, "right.ans": oneCycleAnswer, "wrong.in": noCycle, "wrong.ans": oneCycleAnswer, "bare.in": openBoard, "cut.in": cutShort}
	f.enqueue("b", store.Policy{}, files)
	f.expect(trend, "enqueue 0 0 0 0 4")
	f.drain()
	f.expect(trend, "enqueue 1 1 1 1 0")

	files["wrong.ans"], files["slow.in"] = noCycleAnswer, fullBoard
	delete(files, "cut.in")
	f.enqueue("b", hopeless, files)
	f.drain()
	f.retry("b", enqueue.RetryOptions{})
	f.drain()
	want := []string{"enqueue 1 1 1 1 0", "enqueue 1 0 1 0 2", "retry 2 0 2 0 0"}
	f.expect(trend, want...)
	f.pruneVersions()
	f.expect(trend, want...)
}

// The differences that SQL sees are those that the solver lists, up to its limit, whatever the bytes.
func TestDifferencesAreRows(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{
		"right.in": oneCycle, "right.ans": oneCycleAnswer,
		"odd.in": oneCycle, "odd.ans": oneCycleAnswer + "\"é\x00\u2028\\",
		"many.in": strings.Repeat("1 1\n/\n", 1500) + "0 0\n", "many.ans": noCycleAnswer,
	})
	f.expect(`select path, count(*), min(case_no), max(case_no), count(expected) from differences group by path order by path`, "many.in 1000 2 1001 0", "odd.in 1 1 1 1")
	f.expect(`select pair_no, expected, actual from differences where path = 'odd.in'`, `- "é\x00\u2028\ -`)
	f.expect(`select count(differences) from _puzzleq.outcome`, "2")
}
