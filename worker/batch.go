package worker

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

const (
	// A worker that keeps to one batch looks for packs at a share of the time that it has
	// been idle, so that it neither delays a short job nor loads Postgres all day.
	idleShare   = 50
	maxIdlePoll = 400 * time.Millisecond
	// sweepEvery bounds the void tasks that it leaves in Redis while it runs.
	sweepEvery = 30 * time.Second
)

// serveBatch works on the packs of one batch until taking ends. A queue in Redis cannot hand
// out one batch's tasks alone, so it asks Postgres; the claim settles any race with other workers.
func (w *worker) serveBatch(taking, solving, recording context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	slots := semaphore.NewWeighted(int64(w.options.Concurrency))
	var due []pack.Task
	for busyAt := time.Now(); slots.Acquire(taking, 1) == nil; {
		var err error
		if len(due) == 0 {
			due, err = pack.Due(taking, (*postgres.DB)(w.db), w.options.Batch, w.options.Concurrency)
		}
		var work func()
		for work == nil && err == nil && len(due) > 0 {
			work, err = w.claim(solving, recording, due[0])
			due, busyAt = due[1:], time.Now()
		}
		if work != nil {
			running.Go(func() { defer slots.Release(1); work() })
			continue
		}
		slots.Release(1)
		pause := max(w.options.Poll, min(time.Since(busyAt)/idleShare, maxIdlePoll))
		if err != nil && taking.Err() == nil {
			w.postgres.report(err)
			pause = firstRefusalPause
		}
		sleep(taking, pause)
	}
}

// sweep deletes the tasks that nobody needs to deliver, such as those of the packs that serveBatch has closed.
func (w *worker) sweep(ctx context.Context) {
	err := w.queue.Sweep(func(tasks []pack.Task) ([]pack.Task, error) { return pack.Void(ctx, (*postgres.DB)(w.db), tasks) })
	if err != nil {
		w.log.Debug("void tasks are left in Redis", "error", err)
	}
}

func (w *worker) sweepNowAndThen(ctx context.Context) {
	for sleep(ctx, sweepEvery) {
		w.sweep(ctx)
	}
}

// sweepAtTheEnd may give up, since the next sweep of any such worker makes up for it.
func (w *worker) sweepAtTheEnd(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveGrace)
	defer cancel()
	defer context.AfterFunc(ctx, w.queue.Close)() // asynq's Inspector heeds no context
	w.sweep(ctx)
}
