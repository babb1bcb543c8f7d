package enqueue

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// RetryOptions says which files to queue again, and where.
type RetryOptions struct {
	store.RetryOptions
	// RedisURL tells workers at once. Without it, they find the files within seconds.
	RedisURL string
	// Wait is as in [Options], and is also told how many files were queued.
	Wait func(ctx context.Context, run int, files int64) error
	// Logger, if set, hears of trouble that only costs time.
	Logger *slog.Logger
}

// Retry queues a batch's files again from their stored bytes, as [Run] queues
// new ones, and returns how many. If RedisURL cannot be reached, it changes nothing.
func Retry(ctx context.Context, db *store.Store, batch string, options RetryOptions) (int64, error) {
	if db == nil {
		return 0, errNoStore
	}
	if options.DryRun {
		return db.Retry(ctx, batch, options.RetryOptions, nil)
	}
	log := cmp.Or(options.Logger, silent)
	ctx = postgres.LogDelays(ctx, log)
	dispatch, closeQueue, err := openDispatcher(ctx, db, options.RedisURL, log)
	if err != nil {
		return 0, err
	}
	defer closeQueue()
	run, files, err := pack.Retry(ctx, (*postgres.DB)(db), batch, options.RetryOptions, dispatch)
	if err == nil && options.Wait != nil {
		err = options.Wait(ctx, int(run), files)
	}
	if err != nil {
		return files, err
	}
	return files, run.Finish(ctx, (*postgres.DB)(db))
}
