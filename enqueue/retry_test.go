package enqueue_test

import (
	"errors"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestRetryPutsItsTasksInRedis(t *testing.T) {
	s := newIdleSite(t)
	ctx := t.Context()
	s.enqueue(s.options(string(folderOf(t, file{"1.in", ring}, file{"2.in", ring}))))
	test.Must(s.db.Cancel(ctx, s.batch))

	_, err := enqueue.Retry(ctx, s.db, s.batch, enqueue.RetryOptions{RedisURL: "unix://" + t.TempDir() + "/none"})
	if !errors.Is(err, queue.ErrUnavailable) {
		t.Errorf("without Redis, Retry returned %v", err)
	}
	s.expectFiles("1.in v1 cancelled", "2.in v1 cancelled")

	s.same("retried", int64(2), test.Must(enqueue.Retry(ctx, s.db, s.batch, enqueue.RetryOptions{RedisURL: s.redis})))
	shift := test.Must(pack.BeginShift(ctx, (*postgres.DB)(s.db), pack.ShiftOptions{Worker: "onlooker", Concurrency: 1}))
	q := test.Must(queue.Open(ctx, s.redis, s.db.Installation()))
	defer q.Close()
	s.same("tasks", []queue.Condition{queue.Waiting}, test.Must(q.Survey(ctx, test.Must(shift.Waiting(ctx)))))
}

func TestNilStoreIsAnError(t *testing.T) {
	if _, err := enqueue.Run(t.Context(), nil, enqueue.Options{Paths: []string{t.TempDir()}}); err == nil {
		t.Error("Run gave no error")
	}
	if _, err := enqueue.Retry(t.Context(), nil, "b", enqueue.RetryOptions{}); err == nil {
		t.Error("Retry gave no error")
	}
}
