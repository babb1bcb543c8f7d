// Package runner sees a run through to its end: it enqueues, solves the batch in the same process, waits, and decides
// whether the run has passed. The commands and package puzzleq share it, so that status 0 and Summary.OK mean the same.
package runner

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// EagerPoll is how often a worker looks at its queue while somebody waits for it.
const EagerPoll = 15 * time.Millisecond

// An Await waits until the files that a run has left in a batch are finished, as [store.Store.Follow] does.
type Await func(ctx context.Context, batch string, run int) (store.Batch, error)

// Enqueue calls [enqueue.Run] and fills in the report, whose Scope and Strict the caller has set.
// Unless await is nil, it waits for the files. After an error, the report has what is known so far.
func (r *Report) Enqueue(ctx context.Context, db *store.Store, options enqueue.Options, await Await) error {
	began, started, wait := time.Now(), options.Started, options.Wait
	r.DryRun, r.Waited, r.Synced = options.DryRun, await != nil && !options.DryRun, options.Sync
	options.Started = func(batch string) {
		if r.Name = batch; started != nil {
			started(batch)
		}
	}
	options.Wait = func(ctx context.Context, run int) error {
		if err := r.Conclude(ctx, db, run, await); err != nil || wait == nil {
			return err
		}
		return wait(ctx, run)
	}
	summary, err := enqueue.Run(ctx, db, options)
	r.Name, r.Tally, r.Settings, r.Elapsed = summary.Batch, &summary.Tally, summary.Settings, time.Since(began)
	return err
}

// WithWorker calls produce beside a worker that solves only one batch. The worker starts once options.Started
// learns the batch's name, so produce must enqueue with the options that it is given. The worker stops when produce returns.
// A dry run has no worker.
func WithWorker(ctx context.Context, db *store.Store, options enqueue.Options, work worker.Options, produce func(context.Context, enqueue.Options) error) error {
	if options.Solving = true; options.DryRun {
		return produce(ctx, options)
	}
	group, running := errgroup.WithContext(ctx)
	working, stopWorking := context.WithCancel(running)
	started := options.Started
	options.Started = func(batch string) {
		// The first tasks must not be sent before the worker has its queue.
		ready, markReady := context.WithCancel(working)
		own := work
		own.Batch, own.Drain, own.Started = batch, false, markReady
		group.Go(func() error { return worker.Run(working, db, own) })
		if <-ready.Done(); started != nil {
			started(batch)
		}
	}
	group.Go(func() error {
		defer stopWorking()
		return produce(running, options)
	})
	return group.Wait()
}
