package queue

import (
	"cmp"
	"context"
	"errors"
	"math"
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

// counterDays is how long asynq keeps the counters that it makes for each day.
const counterDays = 90

// DeleteOwn deletes the queue of a worker that has stopped or died. Its packs then lack a task, and get another.
func (q *Queue) DeleteOwn(ctx context.Context, worker string) error {
	// asynq refuses to delete a queue with active tasks, and leaves its counters behind.
	prefix := "asynq:{" + q.ownName(worker) + "}:"
	active, err := q.client.LRange(ctx, prefix+"active", 0, -1).Result()
	if err != nil {
		return err
	}
	keys := []string{prefix + "active", prefix + "processed", prefix + "failed"}
	for _, id := range active {
		keys = append(keys, prefix+"t:"+id)
	}
	for age := range counterDays + 1 {
		day := time.Now().UTC().AddDate(0, 0, -age).Format(time.DateOnly)
		keys = append(keys, prefix+"processed:"+day, prefix+"failed:"+day)
	}
	// Nor does it delete one that is not in its list of queues, which Redis may have lost.
	if err := cmp.Or(q.client.Del(ctx, keys...).Err(), q.client.SAdd(ctx, "asynq:queues", q.ownName(worker)).Err()); err != nil {
		return err
	}
	return asynq.NewInspectorFromRedisClient(q.client).DeleteQueue(q.ownName(worker), true)
}

// DeleteVoid deletes from the shared queues the tasks that no pack waits for. It
// calls waiting only after it has listed them, so that it never takes a new task for void.
func (q *Queue) DeleteVoid(waiting func() ([]pack.Task, error)) error {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	var listed []*asynq.TaskInfo
	for _, name := range q.sharedNames() {
		pending, pendingErr := inspector.ListPendingTasks(name, asynq.PageSize(math.MaxInt32))
		scheduled, scheduledErr := inspector.ListScheduledTasks(name, asynq.PageSize(math.MaxInt32))
		retried, retriedErr := inspector.ListRetryTasks(name, asynq.PageSize(math.MaxInt32))
		if err := cmp.Or(pendingErr, scheduledErr, retriedErr); err != nil && !errors.Is(err, asynq.ErrQueueNotFound) {
			return err
		}
		listed = slices.Concat(listed, pending, scheduled, retried)
	}
	if len(listed) == 0 {
		return nil
	}
	tasks, err := waiting()
	if err != nil {
		return err
	}
	needed := map[string]bool{}
	for _, task := range tasks {
		needed[taskID(task)] = true
	}
	for _, info := range listed {
		if _, err := decode(info.Type, info.ID, info.Payload); err == nil && !needed[info.ID] {
			_ = inspector.DeleteTask(info.Queue, info.ID) // a worker may have just taken it
		}
	}
	return nil
}
