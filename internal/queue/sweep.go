package queue

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hibiken/asynq"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// Sweep deletes the waiting tasks that choose returns. It is for a worker that takes no
// tasks: those of its packs would otherwise pile up where there is no other to drop them.
func (q *Queue) Sweep(choose func([]pack.Task) ([]pack.Task, error)) error {
	inspector := asynq.NewInspectorFromRedisClient(q.client)
	tasks, err := q.waiting(inspector)
	if err != nil {
		return fmt.Errorf("list the tasks in Redis: %w", err)
	}
	if len(tasks) == 0 {
		return nil
	}
	if tasks, err = choose(tasks); err != nil {
		return err
	}
	for _, task := range tasks {
		// Another worker may have taken it meanwhile, which fails the call and does no harm.
		if inspector.DeleteTask(q.name(task.Priority, task.Express), taskID(task)) != nil {
			if _, err := inspector.Queues(); err != nil {
				return fmt.Errorf("delete tasks in Redis: %w", err)
			}
		}
	}
	return nil
}

// waiting lists the pending and the scheduled tasks of a format that it knows.
func (q *Queue) waiting(inspector *asynq.Inspector) (tasks []pack.Task, err error) {
	inUse, err := inspector.Queues()
	if err != nil {
		return nil, err
	}
	for _, priority := range priorities {
		for _, express := range []bool{true, false} {
			name := q.name(priority, express)
			if !slices.Contains(inUse, name) {
				continue
			}
			pending, pendingErr := inspector.ListPendingTasks(name, asynq.PageSize(math.MaxInt32))
			scheduled, scheduledErr := inspector.ListScheduledTasks(name, asynq.PageSize(math.MaxInt32))
			if err := errors.Join(pendingErr, scheduledErr); err != nil && !errors.Is(err, asynq.ErrQueueNotFound) {
				return nil, err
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
