package store

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Worker is a live worker process.
type Worker struct {
	Name        string
	Concurrency int // how many packs it works on at once; see [Backlog.Packs]
	StartedAt   time.Time
	Running     int64  // files that it has claimed and not yet recorded
	Trouble     string // why it cannot work; empty if it can
	Batch       string // the only batch that it works on; empty for all
}

// Workers lists the live workers, sorted by name.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return postgres.List[Worker](ctx, s.db(), "list workers", `
		SELECT w.name, w.concurrency, w.started_at,
		       (SELECT coalesce(sum(p.files), 0) FROM _puzzleq.claim c JOIN _puzzleq.pack p ON p.id = c.pack_id WHERE c.worker = w.name),
		       w.trouble, w.batch
		FROM _puzzleq.worker w WHERE w.deadline > now() ORDER BY w.name`)
}

// A Backlog is the unfinished work of all batches. Files that wait in a paused batch count only in Paused.
type Backlog struct {
	Packs           int64         // groups of files that a worker solves and records together
	Queued, Running int64         // files
	OldestWait      time.Duration // the longest that a queued pack has been ready for a worker
	Producers       int64         // processes that are enqueueing into a batch that is not paused
	ReadOnly        bool          // Postgres takes no writes from this login
	Paused          int64         // files
}

// Backlog measures the unfinished work.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) {
	rows, err := postgres.List[Backlog](ctx, s.db(), "measure the backlog", `
		SELECT count(*) FILTER (WHERE state <> 'paused'), coalesce(sum(files) FILTER (WHERE state = 'queued'), 0),
		       coalesce(sum(files) FILTER (WHERE state = 'running'), 0),
		       greatest(now() - min(not_before) FILTER (WHERE state = 'queued'), interval '0'),
		       (SELECT count(*) FROM _puzzleq.batch WHERE lease_until > now() AND NOT paused),
		       pg_is_in_recovery() OR current_setting('default_transaction_read_only')::boolean,
		       coalesce(sum(files) FILTER (WHERE state = 'paused'), 0)
		FROM (
		    SELECT p.files, p.not_before, CASE WHEN c.pack_id IS NOT NULL THEN 'running' WHEN b.paused THEN 'paused' ELSE 'queued' END AS state
		    FROM _puzzleq.pack p JOIN _puzzleq.batch b ON b.id = p.batch_id
		    LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now()
		    WHERE p.state = 'open') open`)
	if err != nil {
		return Backlog{}, err
	}
	return rows[0], nil
}
