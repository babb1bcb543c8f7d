package pack

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// CancelOptions adjusts [Cancel].
type CancelOptions struct{ Caller journal.Caller }

// Cancel stops a batch's unfinished files, and its producer if it has one. It
// returns how many files it cancelled. Workers notice within seconds, and what
// they finish meanwhile is not recorded.
func Cancel(ctx context.Context, db *postgres.DB, batch string, options CancelOptions) (files int64, err error) {
	if err := options.Caller.Validate(); err != nil {
		return 0, err
	}
	var run journal.ID
	err = db.Write(ctx, "cancel", func(tx pgx.Tx) error {
		id, err := ledger.BatchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		if err := ledger.SeizeBatch(ctx, tx, id, batch); err != nil {
			return err
		}
		if again, err := run.Begin(ctx, tx, id, journal.Entry{Command: journal.Cancel, Caller: options.Caller}); again || err != nil {
			return err
		}
		if files, err = CancelOpen(ctx, tx, id); err != nil {
			return err
		}
		return run.Count(ctx, tx, journal.Effect{Changed: files})
	})
	if err != nil {
		return 0, err
	}
	return files, run.Finish(ctx, db)
}

// CancelOpen cancels the open packs of a batch that the caller has seized, and ends its producer's lease.
func CancelOpen(ctx context.Context, tx pgx.Tx, batch int32) (files int64, err error) {
	err = tx.QueryRow(ctx, `
		WITH closed AS (
		    UPDATE _puzzleq.pack SET state = 'cancelled', finished_at = now()
		    WHERE id = ANY (ARRAY(SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'open' ORDER BY id FOR UPDATE))
		    RETURNING files),
		fenced AS (UPDATE _puzzleq.batch SET producer = NULL, lease_until = NULL WHERE id = $1)
		SELECT coalesce(sum(files), 0) FROM closed`, batch).Scan(&files)
	if err != nil {
		return 0, err
	}
	// A statement of its own sees the claims that committed while the first waited.
	_, err = tx.Exec(ctx, endClaims(`pack_id IN (SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'cancelled')`), batch)
	return files, err
}
