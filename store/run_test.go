package store_test

import (
	"context"
	"errors"
	"fmt"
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
	changes := all(t, f.db.DiffSince(t.Context(), "b", test.Must(f.db.Run(t.Context(), "b", 2)).AsOf))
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
		firstError(f.db.Files(t.Context(), store.Filter{AsOf: asOf(1)})), firstError(f.db.DiffSince(t.Context(), "b", asOf(1))),
	} {
		if !errors.Is(err, store.ErrPruned) {
			t.Errorf("a question about pruned history gave %v", err)
		}
	}
}
