package store

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A FailureCount counts the failed files of one batch that have the same cause. FirstPath is the first of them by
// path, and FirstReason is its error message.
type FailureCount struct {
	Batch       string
	Cause       Cause
	Files       int64
	FirstPath   string
	FirstReason string
}

// Failures counts the failed files of a batch by cause. If batch is "", it covers every batch.
func (s *Store) Failures(ctx context.Context, batch string) ([]FailureCount, error) {
	return postgres.List[FailureCount](ctx, s.db(), "group failures", `
		SELECT b.name, g.cause, g.files, first.problem_path, first.error
		FROM _puzzleq.batch b,
		LATERAL (SELECT cause, count(*) AS files FROM _puzzleq.outcome
		         WHERE batch_id = b.id AND problem_path IS NOT NULL AND state = 'failed' GROUP BY cause) g,
		LATERAL (SELECT problem_path, error FROM _puzzleq.outcome
		         WHERE batch_id = b.id AND problem_path IS NOT NULL AND state = 'failed' AND cause = g.cause
		         ORDER BY problem_path LIMIT 1) first
		WHERE b.name = $1 OR $1 = '' AND b.name IS NOT NULL
		ORDER BY b.name, g.files DESC, g.cause`, batch)
}

// An Attempt is one worker's attempt to solve a file.
type Attempt struct {
	Number     int
	Worker     string
	StartedAt  time.Time
	FinishedAt time.Time
	Outcome    string // "solved", "invalid", a cause of failure, or "lost" if the worker vanished
	Error      string
	Counted    bool // it counts toward [Policy.MaxAttempts]
}

// Attempts lists the attempts at one version of a file, oldest first.
func (s *Store) Attempts(ctx context.Context, file File) ([]Attempt, error) {
	return postgres.List[Attempt](ctx, s.db(), "list attempts", `
		SELECT attempt, worker, started_at, finished_at, outcome, coalesce(error, ''), counted
		FROM _puzzleq.attempt WHERE file_id = $1 ORDER BY attempt`, file.id)
}
