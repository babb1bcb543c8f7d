package ledger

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
	Panic   Cause = "panic"
	Crash   Cause = "crash"
	Damaged Cause = "damaged"
	// Lost is a worker's death that the file is not known to be guilty of. It never fails a file.
	Lost Cause = "lost"
)

// Causes returns every cause that a file can fail of.
func Causes() []Cause { return []Cause{Timeout, Panic, Crash, Damaged} }

// A Failure is a try that ended in a [Cause].
type Failure struct {
	File    int64
	Path    string
	Cause   Cause
	Message string
}

// Charge adds failures to their files' attempts.
func Charge(ctx context.Context, tx pgx.Tx, worker string, startedAt time.Time, failures []Failure) error {
	if len(failures) == 0 {
		return nil
	}
	files, causes, messages := make([]int64, len(failures)), make([]Cause, len(failures)), make([]string, len(failures))
	for i, f := range failures {
		files[i], causes[i], messages[i] = f.File, f.Cause, f.Message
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
