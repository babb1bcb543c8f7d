package enqueue

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/store"
)

// RetryOptions says which files to queue again, and where.
type RetryOptions struct {
	store.RetryOptions
	RedisURL string
	// Logger, if set, hears of trouble that only costs time.
	Logger *slog.Logger
}

// Retry queues a batch's files again from their stored bytes, as [Run] queues
// new ones, and returns how many. If Redis cannot be reached, it changes nothing.
func Retry(ctx context.Context, db *store.Store, batch string, options RetryOptions) (int64, error) {
	if db == nil {
		return 0, errNoStore
	}
	q, err := queue.Open(ctx, options.RedisURL, db.Installation())
	if err != nil {
		return 0, err
	}
	defer q.Close()
	return db.Retry(ctx, batch, options.RetryOptions, dispatcher(ctx, q, cmp.Or(options.Logger, silent)))
}
