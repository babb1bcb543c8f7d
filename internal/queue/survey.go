package queue

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hibiken/asynq"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// A Condition is the state, in Redis, of an unclaimed pack's task.
type Condition int

// The conditions. All but Waiting also occur for a moment in a healthy queue.
const (
	// Waiting means that the task will be delivered in its turn.
	Waiting Condition = iota
	// Missing means that Redis does not have the task, so its ID can be enqueued again.
	Missing
	// Stuck means that Redis has the task's ID but will not deliver it soon: it is active, archived, or in no list.
	Stuck
)

// overdue is how late a scheduled task may be before it counts as stuck.
const overdue = 3 * time.Second

// Survey returns the condition of each task. For a task in several queues, that is the worst one. After an error it
// returns no conditions.
func (q *Queue) Survey(ctx context.Context, tasks []pack.Task) ([]Condition, error) {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	pending := map[string]map[string]bool{}
	conditions := make([]Condition, len(tasks))
	for i, task := range tasks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, name := range q.namesOf(task) {
			condition, err := Waiting, error(nil)
			if pending[name] == nil {
				pending[name], err = pendingIDs(inspector, name)
			}
			if err == nil && !pending[name][taskID(task)] {
				condition, err = q.unlistedCondition(ctx, inspector, name, taskID(task))
			}
			if err != nil {
				return nil, fmt.Errorf("look for tasks in Redis: %w", err)
			}
			conditions[i] = max(conditions[i], condition)
		}
	}
	return conditions, nil
}

// pendingIDs returns the IDs of a queue's pending tasks. It reads them in one page, since paging through a queue that
// is changing would miss some.
func pendingIDs(inspector *asynq.Inspector, name string) (map[string]bool, error) {
	tasks, err := inspector.ListPendingTasks(name, asynq.PageSize(math.MaxInt32))
	if err != nil && !errors.Is(err, asynq.ErrQueueNotFound) {
		return nil, err
	}
	ids := make(map[string]bool, len(tasks))
	for _, task := range tasks {
		ids[task.ID] = true
	}
	return ids, nil
}

func (q *Queue) unlistedCondition(ctx context.Context, inspector *asynq.Inspector, name, id string) (Condition, error) {
	info, err := inspector.GetTaskInfo(name, id)
	switch {
	case errors.Is(err, asynq.ErrQueueNotFound), errors.Is(err, asynq.ErrTaskNotFound):
		return Missing, nil
	case err != nil:
		// A task that lost part of its Redis hash fails to decode. Ping tells that from an outage.
		return Stuck, q.Ping(ctx)
	case (info.State == asynq.TaskStateScheduled || info.State == asynq.TaskStateRetry) && time.Since(info.NextProcessAt) < overdue:
		return Waiting, nil
	}
	return Stuck, nil
}

// Paused returns those of the tasks' queues that someone has paused with asynq's own tools. Such a queue delivers
// nothing, and gives no error.
func (q *Queue) Paused(ctx context.Context, tasks []pack.Task) (paused []string, err error) {
	var names []string
	for _, task := range tasks {
		names = append(names, q.namesOf(task)...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if is, err := q.isPaused(ctx, name); err != nil {
			return nil, fmt.Errorf("look for paused queues in Redis: %w", err)
		} else if is {
			paused = append(paused, name)
		}
	}
	return paused, nil
}

// isPaused reads asynq's key directly. asynq's Inspector reports a pause only together with costly statistics, and only
// for a queue that is in its list.
func (q *Queue) isPaused(ctx context.Context, name string) (bool, error) {
	keys, err := q.client.Exists(ctx, "asynq:{"+name+"}:paused").Result()
	return keys > 0, err
}
