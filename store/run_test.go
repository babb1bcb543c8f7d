package store_test

import (
	"context"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestRunsThatOverlap(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"a.in": oneCycle})
	wait := func(ctx context.Context, run int) error {
		f.drain()
		f.retry("b", enqueue.RetryOptions{All: true, Paths: []string{"bad.in"}})
		f.solve("b", tree{"c.in": oneCycle})
		scope := test.Must(f.db.Scope(ctx, f.batch("b"), run))
		equal(t, "files and invalid ones in the scope", []int64{scope.Files, scope.Invalid}, []int64{1, 1})
		return nil
	}
	test.Must(enqueue.Run(t.Context(), f.db, enqueue.Options{FS: tree{"bad.in": cutShort}.fs(), Name: "b", RedisURL: testenv.RedisURL(t), Wait: wait}))
	changes := all(t, f.db.DiffSince(t.Context(), "b", test.Must(f.db.Run(t.Context(), "b", 2)).AsOf))
	if len(changes) != 1 || changes[0].Path != "c.in" {
		t.Errorf("since the run that waited: %+v", changes)
	}
}
