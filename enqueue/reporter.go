package enqueue

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

// A reporter's polling interval is the time since the latest pass divided by reportPollShare, within these bounds.
const (
	minReportPoll   = 5 * time.Millisecond
	maxReportPoll   = 500 * time.Millisecond
	reportPollShare = 20
)

// A Pass is the report of one run of a [Watch].
type Pass struct {
	Summary
	// Run is the run's id; see [store.Run].
	Run int
	// Whole has the counts of the whole batch, and Own those of the files that this run queued. Both come from
	// [store.Store.Count].
	Whole, Own store.Batch
	// Elapsed is the time from the start of the run until its files were finished.
	Elapsed time.Duration

	began time.Time
}

// A reporter reports each pass when its files are finished. It waits for many passes at once, so that a slow file or
// a pause in one does not hold up later ones.
type reporter struct {
	db     *store.Store
	log    *slog.Logger
	report func(context.Context, Pass) error

	waiting    []Pass
	saidPaused bool
	saidError  string
}

func (r *reporter) run(ctx context.Context, passes <-chan Pass) error {
	var latest time.Time
	for {
		var again <-chan time.Time
		if len(r.waiting) > 0 {
			again = time.After(min(max(time.Since(latest)/reportPollShare, minReportPoll), maxReportPoll))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case pass := <-passes:
			r.waiting, latest = append(r.waiting, pass), time.Now()
		case <-again:
		}
		finished, err := r.takeFinished(ctx)
		if err != nil && ctx.Err() == nil && err.Error() != r.saidError {
			r.saidError = err.Error()
			r.log.Warn("cannot tell yet whether the files of a run are finished", "error", err)
		}
		for _, pass := range finished {
			if r.report != nil {
				if err := r.report(ctx, pass); err != nil {
					return err
				}
			}
		}
	}
}

// takeFinished marks as finished the runs whose files are finished, and returns their passes. After an error, the
// remaining passes wait for the next call.
func (r *reporter) takeFinished(ctx context.Context) (finished []Pass, err error) {
	batch, err := r.db.Batch(ctx, r.waiting[0].Batch)
	if errors.Is(err, store.ErrNotFound) {
		r.waiting = nil // it was pruned, and its runs with it
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if batch.Paused && !r.saidPaused {
		r.log.Warn("the batch is paused; to go on, use puzzleq resume", "batch", batch.Name)
	}
	r.saidPaused = batch.Paused
	var still []Pass
	for _, pass := range r.waiting {
		var done bool
		if err == nil {
			done, err = r.finish(ctx, &pass, batch)
		}
		if done {
			finished = append(finished, pass)
		} else {
			still = append(still, pass)
		}
	}
	r.waiting = still
	return finished, err
}

func (r *reporter) finish(ctx context.Context, pass *Pass, batch store.Batch) (done bool, err error) {
	// A long pause can leave thousands of passes waiting, so count a pass again only after the batch has
	// made progress.
	if pass.Whole.Name != "" && pass.Whole.Done() == batch.Done() && batch.Busy() {
		return false, nil
	}
	own, err := r.db.Count(ctx, batch.Name, store.Extent{Scope: pass.Run})
	if err != nil {
		return false, err
	}
	if own.Done() < own.Files {
		pass.Whole = batch
		return false, nil
	}
	// The batch is read again, so that its counts are no older than those of the pass.
	if batch, err = r.db.Count(ctx, batch.Name, store.Extent{}); err != nil {
		return false, err
	}
	if err := finishRun(ctx, r.db, pass.Run); err != nil {
		return false, err
	}
	pass.Whole, pass.Own, pass.Elapsed = batch, own, time.Since(pass.began)
	return true, nil
}
