package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Cause is why a try at a file failed.
type Cause string

// The causes.
const (
	Timeout Cause = "timeout"
	Panic   Cause = "panic"   // a defect: the solver panicked, or Postgres refused its answers
	Crash   Cause = "crash"   // the worker died with nothing else running
	Damaged Cause = "damaged" // the stored bytes fail their checksum

	// causeLost is a worker's death that the file is not known to be guilty of. It never fails a file.
	causeLost Cause = "lost"
)

// Causes returns every cause that a file can fail of.
func Causes() []Cause { return []Cause{Timeout, Panic, Crash, Damaged} }

type failure struct {
	file    int64
	cause   Cause
	message string
}

func insertFailures(ctx context.Context, tx pgx.Tx, worker string, startedAt time.Time, failures []failure) error {
	if len(failures) == 0 {
		return nil
	}
	files, causes, messages := make([]int64, len(failures)), make([]Cause, len(failures)), make([]string, len(failures))
	for i, f := range failures {
		files[i], causes[i], messages[i] = f.file, f.cause, f.message
	}
	_, err := tx.Exec(ctx, `
		WITH charged AS (
		    UPDATE _puzzleq.file f SET tries = tries + 1, attempts = attempts + (t.cause <> 'lost')::integer
		    FROM unnest($1::bigint[], $2::text[], $3::text[]) t (id, cause, error) WHERE f.id = t.id
		    RETURNING f.id, f.tries, t.cause, t.error)
		INSERT INTO _puzzleq.failed_try (file_id, try, cause, error, worker, started_at) SELECT *, $4, $5 FROM charged`,
		files, causes, messages, worker, startedAt)
	return err
}

// A FailureCount is the failed files of one batch that share a cause.
type FailureCount struct {
	Batch       string
	Cause       Cause
	Files       int64
	FirstPath   string
	FirstReason string
}

// Failures groups the failed files of a batch, or of every batch for "", by cause.
func (s *Store) Failures(ctx context.Context, batch string) ([]FailureCount, error) {
	return list[FailureCount](ctx, s.session, "group failures", `
		SELECT b.name, g.cause, g.files, first.problem_path, first.error
		FROM _puzzleq.batch b,
		LATERAL (SELECT c.key AS cause, sum(c.value::integer) AS files FROM _puzzleq.pack p, jsonb_each(p.causes) c
		         WHERE p.batch_id = b.id GROUP BY c.key) g,
		LATERAL (SELECT problem_path, error FROM _puzzleq.outcome
		         WHERE batch_id = b.id AND problem_path IS NOT NULL AND state = 'failed' AND cause = g.cause
		         ORDER BY problem_path LIMIT 1) first
		WHERE b.name = $1 OR $1 = '' AND b.name IS NOT NULL
		ORDER BY b.name, g.files DESC, g.cause`, batch)
}

func countCause(ctx context.Context, tx pgx.Tx, batch int32, cause Cause) (files int64, err error) {
	err = tx.QueryRow(ctx, `SELECT coalesce(sum((causes ->> $2::text)::integer), 0) FROM _puzzleq.pack WHERE batch_id = $1`,
		batch, cause).Scan(&files)
	return files, err
}

// An Attempt is one try at a file.
type Attempt struct {
	Number     int
	Worker     string
	StartedAt  time.Time
	FinishedAt time.Time
	Outcome    string // "solved", "invalid", a [Cause], or "lost" if the worker vanished
	Error      string
	Counted    bool // toward the attempt limit
}

// Attempts lists the tries at one version of a file, oldest first.
func (s *Store) Attempts(ctx context.Context, file File) ([]Attempt, error) {
	return list[Attempt](ctx, s.session, "list attempts", `
		SELECT attempt, worker, started_at, finished_at, outcome, coalesce(error, ''), counted
		FROM _puzzleq.attempt WHERE file_id = $1 ORDER BY attempt`, file.id)
}
