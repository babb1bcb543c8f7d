package queue

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hibiken/asynq"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// Keepers lists the workers that have a queue of their own in Redis.
func (q *Queue) Keepers(ctx context.Context) (workers []string, err error) {
	names, err := q.client.SMembers(ctx, "asynq:queues").Result()
	for _, name := range names {
		if worker, isOwn := strings.CutPrefix(name, q.ownName("")); isOwn {
			workers = append(workers, worker)
		}
	}
	return workers, err
}

// DeleteOwn deletes the queue of a worker that has stopped or died. Its packs then lack a task, and get another.
func (q *Queue) DeleteOwn(ctx context.Context, worker string) error {
	// asynq refuses to delete a queue with active tasks, and leaves its counters behind.
	prefix, day := "asynq:{"+q.ownName(worker)+"}:", ":"+time.Now().UTC().Format(time.DateOnly)
	active, err := q.client.LRange(ctx, prefix+"active", 0, -1).Result()
	if err != nil {
		return err
	}
	keys := []string{prefix + "active", prefix + "processed", prefix + "failed", prefix + "processed" + day, prefix + "failed" + day}
	for _, id := range active {
		keys = append(keys, prefix+"t:"+id)
	}
	if err := q.client.Del(ctx, keys...).Err(); err != nil {
		return err
	}
	return asynq.NewInspectorFromRedisClient(q.client).DeleteQueue(q.ownName(worker), true)
}

// Unshare takes out of the shared queues the tasks that no longer belong there. One that stays does no harm.
func (q *Queue) Unshare(tasks []pack.Task) {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	for _, task := range tasks {
		if shared := q.sharedName(task.Priority, task.Express); !slices.Contains(q.namesOf(task), shared) {
			_ = inspector.DeleteTask(shared, taskID(task))
		}
	}
}
