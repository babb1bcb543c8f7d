package enqueue

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// CancelOptions adjusts [Cancel].
type CancelOptions struct {
	// Paths, if set, limits the cancel to these paths of the batch. A process that is enqueueing then carries on.
	Paths []string
	// Caller is recorded with the run.
	Caller store.Caller
}

// Cancel cancels a batch's unfinished files. A [Run] that is enqueueing into the batch stops with [store.ErrLost].
// Cancel returns the id of the run that records it, and how many files it cancelled. Workers notice within seconds,
// and what they finish meanwhile is not recorded.
func Cancel(ctx context.Context, db *store.Store, batch string, options CancelOptions) (runID int, files int64, err error) {
	r := run{command: "cancel", caller: options.Caller}
	err = r.open(ctx, (*postgres.DB)(db), batch, func(tx pgx.Tx) (err error) {
		if len(options.Paths) == 0 {
			files, err = cancelAll(ctx, tx, r.batch)
		} else if _, err = currentIDs(ctx, tx, r.batch, batch, options.Paths); err == nil {
			files, err = cancelPaths(ctx, tx, r.batch, options.Paths)
		}
		if err != nil {
			return err
		}
		return r.count(ctx, tx, effect{changed: int(files)})
	})
	if err != nil {
		return 0, 0, err
	}
	return r.id, files, finishRun(ctx, db, r.id)
}

// cancelAll cancels the open packs of a batch and ends its producer's lease. The caller holds the batch's lock.
func cancelAll(ctx context.Context, tx pgx.Tx, batch int32) (files int64, err error) {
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
	// Use a second statement, so that it sees the claims that were committed while the first waited for its locks.
	_, err = tx.Exec(ctx, pack.EndClaims(`pack_id IN (SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'cancelled')`), batch)
	return files, err
}

// cancelPaths moves the unfinished versions of the paths to new, cancelled packs, and returns how many of them are
// current. The caller holds the batch's lock. Any claim on a pack that loses files is ended. The rest of that pack
// then has no valid task, so a worker queues it again when it next reconciles.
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
	if err := pack.Move(ctx, tx, files, children); err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.pack p SET state = 'done', finished_at = now()
		WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM _puzzleq.file f WHERE `+pack.IsMember+`)`, parents)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `UPDATE _puzzleq.pack p SET dispatch = dispatch + 1, express = true WHERE id = ANY ($1) AND NOT `+pack.IsUnclaimed, parents)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, pack.EndClaims(`pack_id = ANY ($1)`), parents)
	return current, err
}
