package store

import (
	"cmp"
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A wait polls at a share of its age, so that it neither delays a short job nor loads a long one.
const (
	minPoll   = 2 * time.Millisecond
	maxPoll   = 500 * time.Millisecond
	pollShare = 50
	// pollPerFile is less than any set of workers needs for a queued file.
	pollPerFile = 4 * time.Microsecond
)

// Wait returns the named batch once it is no longer busy, or [ErrNotFound]. It solves nothing, so it goes on
// while the batch is paused or has no worker. If ctx ends first, it returns the batch as last read, with ctx's error.
func (s *Store) Wait(ctx context.Context, batch string) (Batch, error) {
	return follow(ctx, func(ctx context.Context) (Batch, error) { return s.Batch(ctx, batch) }, func(Batch) error { return nil })
}

// Follow is [Store.Wait] for the files that a run has left in the batch, or with run 0 for the current ones, and ends with
// what [Store.Count] gives. It shows the batch to busy each time that it still is. An error of busy ends the wait.
func (s *Store) Follow(ctx context.Context, batch string, run int, busy func(Batch) error) (Batch, error) {
	return follow(ctx, func(ctx context.Context) (Batch, error) { return s.count(ctx, batch, Extent{LeftBy: run}, true) }, busy)
}

func follow(ctx context.Context, read func(context.Context) (Batch, error), busy func(Batch) error) (last Batch, err error) {
	ctx = postgres.Waiting(ctx)
	for began := time.Now(); ; {
		asked := time.Now()
		batch, err := read(ctx)
		if err != nil {
			return last, cmp.Or(ctx.Err(), err)
		}
		if last = batch; !last.Busy() {
			return last, nil
		}
		if err := busy(last); err != nil {
			return last, cmp.Or(ctx.Err(), err)
		}
		pause := min(max(time.Since(began)/pollShare, time.Duration(last.Queued)*pollPerFile, time.Since(asked), minPoll), maxPoll)
		if last.Paused && last.Running == 0 {
			pause = maxPoll // it waits for a person
		}
		select {
		case <-ctx.Done():
			return last, ctx.Err()
		case <-time.After(pause):
		}
	}
}
