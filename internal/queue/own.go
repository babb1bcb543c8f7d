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

// DeleteOwn deletes the queue of a worker that has stopped or died. Other workers notice the packs that this leaves
// without a task, and enqueue new ones.
func (q *Queue) DeleteOwn(ctx context.Context, worker string) error {
	// asynq refuses to delete a queue with active tasks, and leaves its counters behind, so delete those keys directly.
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
	// asynq also refuses a queue that is not in its list of queues. Redis may have lost that list, so add the name.
	if err := cmp.Or(q.client.Del(ctx, keys...).Err(), q.client.SAdd(ctx, "asynq:queues", q.ownName(worker)).Err()); err != nil {
		return err
	}
	return asynq.NewInspectorFromRedisClient(q.client).DeleteQueue(q.ownName(worker), true)
}

// DeleteVoid deletes from the shared queues the tasks that no waiting pack needs. It lists the tasks before it calls
// waiting, so that it never deletes a task that was enqueued in between.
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
