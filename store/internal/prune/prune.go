// Package prune deletes batches and old versions, in transactions short enough not to hold up other work.
package prune

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// Rows deleted in one transaction.
const (
	rowsPerStep  = 20_000
	blobsPerStep = 100
)

// Batches first hides each batch by taking its name, and then deletes the rows of
// every hidden batch. So a later call finishes what an interrupted one left.
func Batches(ctx context.Context, db *postgres.DB, batches []catalog.Batch) error {
	var kept []error
	for _, batch := range batches {
		if err := hide(ctx, db, batch); errors.Is(err, ledger.ErrBusy) {
			kept = append(kept, err)
		} else if err != nil {
			return err
		}
	}
	type hidden struct{ ID int32 }
	left, err := postgres.List[hidden](ctx, db, "find pruned batches", `SELECT id FROM _puzzleq.batch WHERE name IS NULL`)
	if err != nil {
		return err
	}
	for _, batch := range left {
		if err := deleteFiles(ctx, db, batch.ID); err != nil {
			return err
		}
		if err := deleteRest(ctx, db, batch.ID); err != nil {
			return err
		}
	}
	if err := deleteBlobs(ctx, db); err != nil {
		return err
	}
	return errors.Join(kept...)
}

func hide(ctx context.Context, db *postgres.DB, batch catalog.Batch) error {
	id, scan := catalog.Identity(batch)
	return seizing(ctx, db, "prune", id, func(tx pgx.Tx) error {
		var busy bool
		err := tx.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM _puzzleq.batch WHERE id = $1 AND (lease_until > now() OR scan <> $2))`,
			id, scan).Scan(&busy)
		if err != nil {
			return err
		}
		if busy {
			return postgres.Plain(ledger.ErrBusy, "batch %q stays: another process is enqueueing it, or just has", batch.Name)
		}
		if _, err := pack.CancelOpen(ctx, tx, id); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE _puzzleq.batch SET name = NULL WHERE id = $1`, id)
		return err
	})
}

func deleteFiles(ctx context.Context, db *postgres.DB, batch int32) error {
	var blocks []int64
	err := db.Read(ctx, "find the files to prune", func(tx pgx.Tx) (err error) {
		blocks, err = pack.IDBlocks(ctx, tx, batch, `true`)
		return err
	})
	if err != nil {
		return err
	}
	for step := range slices.Chunk(blocks, pack.BlocksPerStep) {
		err := db.Write(ctx, "prune files", func(tx pgx.Tx) error {
			// The range of a retried pack can reach over another batch's blocks.
			ids, err := postgres.Collect(ctx, tx, pgx.RowTo[int64], `
				DELETE FROM _puzzleq.file f USING unnest($2::bigint[]) ids (first)
				WHERE f.id >= ids.first AND f.id < ids.first + $3 AND f.batch_id + 0 = $1 RETURNING f.id`, batch, step, pack.IDBlock)
			if err != nil {
				return err
			}
			return deleteRowsOf(ctx, tx, ids)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// deleteRowsOf deletes what other tables have of files.
func deleteRowsOf(ctx context.Context, tx pgx.Tx, files []int64) error {
	tables := []string{"_puzzleq.outcome", "_puzzleq.failed_try", "_puzzleq.phase"}
	for _, kind := range solver.Kinds() {
		tables = append(tables, ledger.ResultTable(kind))
	}
	for _, table := range tables {
		if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE file_id = ANY ($1)`, files); err != nil {
			return err
		}
	}
	return nil
}

func deleteRest(ctx context.Context, db *postgres.DB, batch int32) error {
	for _, table := range []string{"pack", "skip", "unreadable", "run", "blob_use"} {
		for more := true; more; {
			// Without the lock, losing its rows to a second prune would look like the end.
			err := seizing(ctx, db, "prune the batch's records", batch, func(tx pgx.Tx) error {
				tag, err := tx.Exec(ctx, `DELETE FROM _puzzleq.`+table+`
					WHERE ctid = ANY (ARRAY(SELECT ctid FROM _puzzleq.`+table+` WHERE batch_id = $1 LIMIT $2))`, batch, rowsPerStep)
				more = tag.RowsAffected() > 0
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return db.Write(ctx, "prune the batch", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.batch WHERE id = $1`, batch)
		return err
	})
}

// seizing runs a transaction that has the batch to itself.
func seizing(ctx context.Context, db *postgres.DB, step string, batch int32, fn func(pgx.Tx) error) error {
	return db.Write(ctx, step, func(tx pgx.Tx) error {
		if err := postgres.BatchLock(batch).Seize(ctx, tx); err != nil {
			return err
		}
		return fn(tx)
	})
}
