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

// fillOwnQueue is for a worker with [Options.Batch]. It puts the tasks of the batch's waiting packs in the worker's new
// queue. If that fails, reconcile does it a second later.
func (w *worker) fillOwnQueue(ctx context.Context) {
	waiting, _ := w.waiting(ctx, w.options.Batch)
	w.dispatch(waiting)
}

// tidyRedis deletes this worker's own queue, the queues of dead workers, and the tasks in the shared queues that no
// pack needs. Those tasks would pile up if no worker served the shared queues for long. If tidyRedis fails, the next
// worker cleans up.
func (w *worker) tidyRedis(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, tidyGrace)
	defer cancel()
	context.AfterFunc(ctx, w.queue.Close) // asynq's Inspector takes no context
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

// deleteDeadQueues deletes the queues of dead workers that had [Options.Batch]. If it fails, the next call tries again.
func (w *worker) deleteDeadQueues(ctx context.Context) {
	// List the queues before the workers. A worker registers before its queue is made, so a new one is never taken for
	// dead.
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
