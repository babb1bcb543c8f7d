package pack

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// CancelOptions adjusts [Cancel].
type CancelOptions struct {
	Paths  []string // only these, and not the producer
	Caller journal.Caller
}

// Cancel stops a batch's unfinished files, and its producer if it has one. It
// returns its run, and how many files it cancelled. Workers notice within seconds, and what
// they finish meanwhile is not recorded.
func Cancel(ctx context.Context, db *postgres.DB, batch string, options CancelOptions) (run journal.ID, files int64, err error) {
	err = command(ctx, db, batch, journal.Entry{Command: journal.Cancel, Caller: options.Caller}, func(tx pgx.Tx, id int32, begun journal.ID) (err error) {
		run = begun
		if len(options.Paths) == 0 {
			files, err = CancelOpen(ctx, tx, id)
		} else if _, err = currentIDs(ctx, tx, id, batch, options.Paths); err == nil {
			files, err = cancelPaths(ctx, tx, id, options.Paths)
		}
		if err != nil {
			return err
		}
		return run.Count(ctx, tx, journal.Effect{Changed: files})
	})
	if err != nil {
		return 0, 0, err
	}
	return run, files, nil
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

// cancelPaths moves the unfinished versions of the paths, in a batch that the caller has seized, to
// cancelled packs. A claim on a pack that they leave ends, and a worker finds the rest of that pack without a task.
func cancelPaths(ctx context.Context, tx pgx.Tx, batch int32, paths []string) (current int64, err error) {
	const ofPaths = `f.batch_id = $1 AND f.path = ANY ($2)`
	parents, err := postgres.Collect(ctx, tx, pgx.RowTo[[16]byte], `
		SELECT id FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT pack_id FROM _puzzleq.file f WHERE `+ofPaths+`)) AND state = 'open'
		ORDER BY id FOR UPDATE`, batch, paths)
	if err != nil {
		return 0, err
	}
	var file int64
	var child [16]byte
	var isCurrent bool
	var files []int64
	var children [][16]byte
	err = postgres.Each(ctx, tx, []any{&file, &child, &isCurrent}, func() {
		if files, children = append(files, file), append(children, child); isCurrent {
			current++
		}
	}, `WITH chosen AS (SELECT id, pack_id, is_current FROM _puzzleq.file f WHERE `+ofPaths+` AND pack_id = ANY ($3)),
		child AS (SELECT gen_random_uuid() AS id, pack_id, min(id) AS first_file, max(id) AS last_file FROM chosen GROUP BY pack_id),
		made AS (
		    INSERT INTO _puzzleq.pack (id, first_file, last_file, state, finished_at, batch_id, priority, express, timeout_ns, max_attempts, run_id)
		    SELECT c.id, c.first_file, c.last_file, 'cancelled', now(), p.batch_id, p.priority, p.express, p.timeout_ns, p.max_attempts, p.run_id
		    FROM child c JOIN _puzzleq.pack p ON p.id = c.pack_id)
		SELECT chosen.id, child.id, chosen.is_current FROM chosen JOIN child USING (pack_id)`, batch, paths, parents)
	if err != nil {
		return 0, err
	}
	if err := ledger.Move(ctx, tx, files, children); err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.pack p SET state = 'done', finished_at = now()
		WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM _puzzleq.file f WHERE `+ledger.IsMember+`)`, parents)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `UPDATE _puzzleq.pack p SET dispatch = dispatch + 1, express = true WHERE id = ANY ($1) AND NOT `+isUnclaimed, parents)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, endClaims(`pack_id = ANY ($1)`), parents)
	return current, err
}
