package worker

import (
	"context"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store"
)

// tidyGrace is how long a stopping worker may take to tidy Redis.
const tidyGrace = 4 * time.Second

// fillOwnQueue gives the new queue of a worker that keeps to a batch the packs that
// are waiting already. If it fails, the reconciler does that a second later.
func (w *worker) fillOwnQueue(ctx context.Context) {
	waiting, _ := w.waiting(ctx, w.options.Batch)
	w.dispatch(waiting)
}

// tidyRedis deletes the worker's own queue, those of the dead, and the void tasks of the shared ones,
// which would pile up where no general worker runs for long. If it fails, the next worker makes up for that.
func (w *worker) tidyRedis(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, tidyGrace)
	defer cancel()
	context.AfterFunc(ctx, w.queue.Close) // asynq's Inspector heeds no context
	var err error
	if w.options.Batch != "" {
		err = w.queue.DeleteOwn(ctx, w.heartbeat.worker)
	}
	if err == nil {
		w.deleteDeadQueues(ctx)
		err = w.queue.DeleteVoid(func() ([]pack.Task, error) { return w.waiting(ctx, "") })
	}
	if err != nil {
		w.log.Debug("tasks are left in Redis", "error", err)
	}
}

// deleteDeadQueues deletes those of the workers that kept to a batch and have died. If it fails, the next call makes up for that.
func (w *worker) deleteDeadQueues(ctx context.Context) {
	// In this order, since a queue is made only for a worker that is listed.
	keepers, err := w.queue.Keepers(ctx)
	if keepers = slices.DeleteFunc(keepers, func(name string) bool { return name == w.heartbeat.worker }); err != nil || len(keepers) == 0 {
		return
	}
	alive, err := w.store.Workers(ctx)
	for _, name := range keepers {
		if err == nil && w.heartbeat.steady() && !slices.ContainsFunc(alive, func(w store.Worker) bool { return w.Name == name }) {
			err = w.queue.DeleteOwn(ctx, name)
		}
	}
}
