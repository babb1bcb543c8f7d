package queue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hibiken/asynq"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// Oldest lists up to limit pending and as many scheduled tasks of each queue, without those of an unknown format.
func (q *Queue) Oldest(limit int) (tasks []pack.Task, err error) {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	inUse, err := inspector.Queues()
	if err != nil {
		return nil, fmt.Errorf("list the queues in Redis: %w", err)
	}
	for _, priority := range priorities {
		for _, express := range []bool{true, false} {
			name := q.name(priority, express)
			if !slices.Contains(inUse, name) {
				continue
			}
			pending, pendingErr := inspector.ListPendingTasks(name, asynq.PageSize(limit))
			scheduled, scheduledErr := inspector.ListScheduledTasks(name, asynq.PageSize(limit))
			if err := errors.Join(pendingErr, scheduledErr); err != nil && !errors.Is(err, asynq.ErrQueueNotFound) {
				return nil, fmt.Errorf("list the tasks in Redis: %w", err)
			}
			for _, info := range append(pending, scheduled...) {
				if task, err := decode(info.Type, info.ID, info.Payload); err == nil {
					task.Priority, task.Express = priority, express
					tasks = append(tasks, task)
				}
			}
		}
	}
	return tasks, nil
}

// Withdraw deletes tasks that nobody needs. One that stays, as when a worker has just taken it, does no harm.
func (q *Queue) Withdraw(tasks []pack.Task) {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	for _, task := range tasks {
		_ = inspector.DeleteTask(q.name(task.Priority, task.Express), taskID(task))
	}
}
