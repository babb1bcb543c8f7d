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
	// sweepDepth is how far into each queue a sweep looks for what others have left, so that a backlog does not slow it.
	sweepDepth = 50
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
			if work != nil {
				w.bypassed.add(due[0])
			}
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
		select {
		case <-taking.Done():
		case <-pack.Bell(w.shift):
		case <-time.After(pause):
		}
	}
}

// bypassed has the tasks of the packs that serveBatch has claimed.
type bypassed struct {
	mu    sync.Mutex
	tasks []pack.Task
}

func (b *bypassed) add(task pack.Task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tasks = append(b.tasks, task)
}

func (b *bypassed) take() (tasks []pack.Task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	tasks, b.tasks = b.tasks, nil
	return tasks
}

// sweep deletes the bypassed tasks and some that are void, which would pile up where no other worker drops them.
func (w *worker) sweep(ctx context.Context) {
	own := w.bypassed.take()
	err := w.queue.Ping(ctx)
	var tasks []pack.Task
	if err == nil {
		w.queue.Withdraw(own)
		tasks, err = w.queue.Oldest(sweepDepth)
	}
	if len(tasks) > 0 {
		tasks, err = pack.Void(ctx, (*postgres.DB)(w.db), tasks)
		w.queue.Withdraw(tasks)
	}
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
