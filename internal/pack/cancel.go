package pack

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Cancel stops a batch's unfinished files, and its producer if it has one. It
// returns how many files it cancelled. Workers notice within seconds, and what
// they finish meanwhile is not recorded.
func Cancel(ctx context.Context, db *postgres.DB, batch string) (files int64, err error) {
	err = db.Write(ctx, "cancel", func(tx pgx.Tx) error {
		id, err := ledger.BatchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		if err := ledger.SeizeBatch(ctx, tx, id, batch); err != nil {
			return err
		}
		cancelled, err := CancelOpen(ctx, tx, id)
		// A repeat after a COMMIT that did take effect finds nothing left.
		if err == nil && cancelled > 0 {
			files = cancelled
		}
		return err
	})
	return files, err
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
	_, err = tx.Exec(ctx, `DELETE FROM _puzzleq.claim c USING _puzzleq.pack p WHERE p.id = c.pack_id AND p.batch_id = $1`, batch)
	return files, err
}
