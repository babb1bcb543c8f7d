package catalog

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

// Wait returns the named batch once it is no longer busy, and shows it to busy each time
// that it still is. With an error, which is ctx's if that has ended, it returns the batch as last read.
func (r Reader) Wait(ctx context.Context, name string, busy func(Batch) error) (last Batch, err error) {
	ctx = postgres.Waiting(ctx)
	for began := time.Now(); ; {
		batch, err := r.Batch(ctx, name)
		if err != nil {
			return last, cmp.Or(ctx.Err(), err)
		}
		if last = batch; !last.Busy() {
			return last, nil
		}
		if err := busy(last); err != nil {
			return last, cmp.Or(ctx.Err(), err)
		}
		pause := min(max(time.Since(began)/pollShare, time.Duration(last.Queued)*pollPerFile, minPoll), maxPoll)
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
