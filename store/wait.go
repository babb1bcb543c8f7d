package store

import (
	"cmp"
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// The polling interval is the time waited so far divided by pollShare, between minPoll and maxPoll. That neither
// delays a short job nor loads the server during a long one.
const (
	minPoll   = 2 * time.Millisecond
	maxPoll   = 500 * time.Millisecond
	pollShare = 50
	// pollPerFile lengthens the interval for each queued file. No set of workers finishes files this
	// fast, so it adds no delay.
	pollPerFile = 4 * time.Microsecond
)

// Wait returns the named batch once it is no longer busy, or [ErrNotFound]. It solves nothing, so it goes on
// while the batch is paused or has no worker. If ctx ends first, it returns the batch as last read, with ctx's error.
func (s *Store) Wait(ctx context.Context, batch string) (Batch, error) {
	return follow(ctx, func(ctx context.Context) (Batch, error) { return s.Batch(ctx, batch) }, func(Batch) error { return nil })
}

// Follow is like [Store.Wait], but waits for the files that the run with this id left in the batch (see
// [Filter.LeftBy]), or for the current files if run is 0. It returns the counts that [Store.Count] gives. It calls
// busy after each poll that finds the batch still busy. If busy returns an error, the wait ends.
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
			pause = maxPoll // nothing will happen until someone resumes it
		}
		select {
		case <-ctx.Done():
			return last, ctx.Err()
		case <-time.After(pause):
		}
	}
}
