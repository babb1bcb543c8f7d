package catalog

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Worker is a live worker process.
type Worker struct {
	Name        string
	Concurrency int
	StartedAt   time.Time
	Running     int64  // files in the packs that it has claimed
	Trouble     string // why it cannot work; empty if it can
}

// Workers lists the live workers by name.
func (r Reader) Workers(ctx context.Context) ([]Worker, error) {
	return postgres.List[Worker](ctx, r.DB, "list workers", `
		SELECT w.name, w.concurrency, w.started_at,
		       (SELECT coalesce(sum(p.files), 0) FROM _puzzleq.claim c JOIN _puzzleq.pack p ON p.id = c.pack_id WHERE c.worker = w.name),
		       w.trouble
		FROM _puzzleq.worker w WHERE w.deadline > now() ORDER BY w.name`)
}

// A Backlog is the unfinished work of all batches.
type Backlog struct {
	Packs           int64
	Queued, Running int64         // files
	OldestWait      time.Duration // of a pack that is due
	Producers       int64
	ReadOnly        bool // Postgres takes no writes from this login
}

// Backlog measures the unfinished work.
func (r Reader) Backlog(ctx context.Context) (Backlog, error) {
	rows, err := postgres.List[Backlog](ctx, r.DB, "measure the backlog", `
		SELECT count(*), coalesce(sum(p.files) FILTER (WHERE c.pack_id IS NULL), 0),
		       coalesce(sum(p.files) FILTER (WHERE c.pack_id IS NOT NULL), 0),
		       greatest(now() - min(p.not_before) FILTER (WHERE c.pack_id IS NULL), interval '0'),
		       (SELECT count(*) FROM _puzzleq.batch WHERE lease_until > now()),
		       pg_is_in_recovery() OR current_setting('default_transaction_read_only')::boolean
		FROM _puzzleq.pack p LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now()
		WHERE p.state = 'open'`)
	if err != nil {
		return Backlog{}, err
	}
	return rows[0], nil
}
