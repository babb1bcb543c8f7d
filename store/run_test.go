package store_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

func TestRunsThatOverlap(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"a.in": oneCycle})
	dir := t.TempDir()
	test.Check(t, os.WriteFile(filepath.Join(dir, "bad.in"), []byte(cutShort), 0o600))
	wait := func(ctx context.Context, run int) error {
		f.drain()
		test.Must(f.db.Retry(ctx, "b", store.RetryOptions{All: true, Paths: []string{"bad.in"}}, nil))
		f.solve("b", tree{"c.in": oneCycle})
		scope := test.Must(f.db.Scope(ctx, f.batch("b"), run))
		equal(t, "files and invalid ones in the scope", []int64{scope.Files, scope.Invalid}, []int64{1, 1})
		return nil
	}
	test.Must(enqueue.Run(t.Context(), f.db, enqueue.Options{Paths: []string{dir}, Name: "b", RedisURL: testenv.RedisURL(t), Wait: wait}))
	changes := all(t, f.db.DiffSince(t.Context(), "b", test.Must(f.db.Run(t.Context(), "b", 2)).AsOf))
	if len(changes) != 1 || changes[0].Path != "c.in" {
		t.Errorf("since the run that waited: %+v", changes)
	}
}
