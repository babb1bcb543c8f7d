package enqueue_test

import (
	"errors"
	"testing"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestRetryPutsItsTasksInRedis(t *testing.T) {
	s := newIdleSite(t)
	ctx := t.Context()
	s.enqueue(s.options(string(folderOf(t, file{"1.in", ring}, file{"2.in", ring}))))
	s.cancel()

	_, err := enqueue.Retry(ctx, s.db, s.batch, enqueue.RetryOptions{RedisURL: "unix://" + t.TempDir() + "/none"})
	if !errors.Is(err, queue.ErrUnavailable) {
		t.Errorf("without Redis, Retry returned %v", err)
	}
	s.expectFiles("1.in v1 cancelled", "2.in v1 cancelled")

	s.same("retried", int64(2), test.Must(enqueue.Retry(ctx, s.db, s.batch, enqueue.RetryOptions{RedisURL: s.redis})))
	inspector := asynq.NewInspectorFromRedisClient(redis.NewClient(test.Must(redis.ParseURL(s.redis))))
	s.same("tasks, with that of the cancelled pack", 2, len(test.Must(inspector.ListPendingTasks("puzzleq:"+s.db.Installation()+":normal:express"))))
}

func TestRetryDuringARunKeepsItsPlanValid(t *testing.T) {
	s := newSite(t)
	s.runTar(file{"1.in", ring}, file{"2.in", ring}, file{"gone.in", ring})
	w, finish := s.stream(t.Context())
	addToTar(w, file{"1.in", ring}, file{"2.in", ring}, file{"2.ans", openAnswer})
	s.same("retried", int64(3), test.Must(enqueue.Retry(t.Context(), s.db, s.batch, enqueue.RetryOptions{All: true, RedisURL: s.redis})))
	s.same("summary", "1 changed, 1 unchanged, 1 answers, 1 left", brief(test.Must(finish())))
	s.settle()
	s.expectFiles("1.in v2 unchecked", "2.in v3 mismatch 2.ans", "gone.in v2 unchecked")
	s.expect(`SELECT path FROM files WHERE batch = $1 AND missing`, "gone.in")
}

func TestNilStoreIsAnError(t *testing.T) {
	if _, err := enqueue.Run(t.Context(), nil, enqueue.Options{Paths: []string{t.TempDir()}}); err == nil {
		t.Error("Run gave no error")
	}
	if _, err := enqueue.Retry(t.Context(), nil, "b", enqueue.RetryOptions{}); err == nil {
		t.Error("Retry gave no error")
	}
}
