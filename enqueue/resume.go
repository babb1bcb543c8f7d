package enqueue

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// ResumeOptions adjusts [Resume]. All may be zero.
type ResumeOptions struct {
	// Priority becomes the batch's, and moves its waiting files.
	Priority store.Priority
	// Caller is recorded with the run.
	Caller store.Caller
	// RedisURL tells workers at once. Without it, or if Redis is down, they find the files within seconds.
	RedisURL string
	// Logger, if set, hears of trouble that only costs time.
	Logger *slog.Logger
}

// Resume undoes [store.Store.Pause]. A batch that is not paused only gets the priority.
func Resume(ctx context.Context, db *store.Store, batch string, options ResumeOptions) error {
	if db == nil {
		return errNoStore
	}
	log := cmp.Or(options.Logger, silent)
	ctx = postgres.LogDelays(ctx, log)
	tasks, err := pack.Resume(ctx, (*postgres.DB)(db), batch, pack.ResumeOptions{Priority: options.Priority, Caller: options.Caller})
	if err != nil || len(tasks) == 0 {
		return err
	}
	dispatch, closeQueue, err := openDispatcher(ctx, db, options.RedisURL, log)
	if err != nil {
		log.Warn(awaitsRedis, "error", err)
		return nil
	}
	defer closeQueue()
	dispatch(tasks)
	return nil
}
