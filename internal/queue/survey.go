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

// A Condition is what Redis has made of an unclaimed pack's task.
type Condition int

// The conditions. All but Waiting also occur for a moment in a healthy queue.
const (
	// Waiting will be delivered in its turn.
	Waiting Condition = iota
	// Missing is unknown to Redis, so its ID can be enqueued again.
	Missing
	// Stuck holds its ID but will not be delivered soon: it is active, archived, or in no list.
	Stuck
)

// overdue is how late a scheduled task may be before it counts as stuck.
const overdue = 3 * time.Second

// Survey returns the condition of each task: the worst of those in its queues. An error means that nothing is known.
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

// pendingIDs reads the list in one piece: pages of a moving queue would miss tasks.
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
		// A task that lost part of its hash does not decode. Only a Redis that answers can tell that.
		return Stuck, q.Ping(ctx)
	case (info.State == asynq.TaskStateScheduled || info.State == asynq.TaskStateRetry) && time.Since(info.NextProcessAt) < overdue:
		return Waiting, nil
	}
	return Stuck, nil
}

// Paused returns those of the tasks' queues that asynq's own tools have paused. They hand out nothing, and say nothing.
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

// isPaused reads asynq's key. Its Inspector tells only together with costly statistics, and not of a queue that it has not listed.
func (q *Queue) isPaused(ctx context.Context, name string) (bool, error) {
	keys, err := q.client.Exists(ctx, "asynq:{"+name+"}:paused").Result()
	return keys > 0, err
}
