package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

// These limit how much one transaction deletes.
const (
	rowsPerStep  = 20_000
	blobsPerStep = 100
	// Each batch takes a lock, and by default Postgres has room for 64 locks per connection.
	batchesPerStep = 32
)

// Prune deletes batches with their whole history, and the stored bytes that no other batch uses.
//
// It keeps a batch that is being enqueued, or that was enqueued after the caller read its [Batch] value. It still
// deletes the others, and then returns [ErrBusy].
//
// A batch disappears at once, but its rows are deleted in short transactions. If a call is interrupted, any later
// call finishes the job.
func (s *Store) Prune(ctx context.Context, batches []Batch) error {
	db := s.db()
	var kept []error
	for some := range slices.Chunk(batches, batchesPerStep) {
		busy, err := hide(ctx, db, some)
		if err != nil {
			return err
		}
		for _, name := range busy {
			kept = append(kept, postgres.Plain(ErrBusy, "batch %q was not deleted: another process is enqueueing it, or just has", name))
		}
	}
	var hidden []int32
	err := db.Read(ctx, "find pruned batches", func(tx pgx.Tx) (err error) {
		hidden, err = postgres.Collect(ctx, tx, pgx.RowTo[int32], `SELECT id FROM _puzzleq.batch WHERE name IS NULL`)
		return err
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(hidden, batchesPerStep) {
		if err := deleteFiles(ctx, db, some); err != nil {
			return err
		}
		if err := deleteRest(ctx, db, some); err != nil {
			return err
		}
	}
	if err := deleteBlobs(ctx, db); err != nil {
		return err
	}
	return errors.Join(kept...)
}

// PruneIfEmpty deletes the batch that the run with this id created, if the batch has no file and no other run.
func (s *Store) PruneIfEmpty(ctx context.Context, run int) (pruned bool, err error) {
	type made struct{ Batch int32 }
	found, err := postgres.List[made](ctx, s.db(), "find the run's batch", `SELECT batch_id FROM _puzzleq.run WHERE id = $1`, run)
	if len(found) == 0 {
		return false, err
	}
	batch := found[0].Batch
	err = seizing(ctx, s.db(), "prune an empty batch", []int32{batch}, func(tx pgx.Tx) error {
		// A producer increments scan under this same lock, so scan = 1 proves that no other producer has
		// taken the batch.
		tag, err := tx.Exec(ctx, `
			UPDATE _puzzleq.batch SET name = NULL, producer = NULL, lease_until = NULL WHERE id = $1 AND scan = 1
			AND NOT EXISTS (SELECT FROM _puzzleq.run WHERE batch_id = $1 AND id <> $2)
			AND NOT EXISTS (SELECT FROM _puzzleq.file WHERE batch_id = $1)`, batch, run)
		pruned = tag.RowsAffected() > 0
		return err
	})
	if err != nil || !pruned {
		return false, err
	}
	return true, deleteRest(ctx, s.db(), []int32{batch})
}

// hide makes batches disappear by clearing their names, and cancels their open packs. It leaves busy batches alone,
// and returns their names.
func hide(ctx context.Context, db *postgres.DB, batches []Batch) (busy []string, err error) {
	var readings []int32
	for _, batch := range batches {
		readings = append(readings, batch.lastReading)
	}
	err = seizing(ctx, db, "prune", idsOfBatches(batches), func(tx pgx.Tx) error {
		var idle []int32
		err := tx.QueryRow(ctx, `
			SELECT array_agg(name ORDER BY name) FILTER (WHERE busy), array_agg(id) FILTER (WHERE NOT busy) FROM (
			    SELECT id, name, (lease_until > now() OR scan <> reading) IS TRUE AS busy
			    FROM unnest($1::integer[], $2::integer[]) listed (id, reading) JOIN _puzzleq.batch USING (id) WHERE name IS NOT NULL) b`,
			idsOfBatches(batches), readings).Scan(&busy, &idle)
		if err != nil {
			return err
		}
		// Close the open packs, so that a worker that is solving one records nothing.
		_, err = tx.Exec(ctx, `
			UPDATE _puzzleq.pack SET state = 'cancelled', finished_at = now()
			WHERE id = ANY (ARRAY(SELECT id FROM _puzzleq.pack WHERE batch_id = ANY ($1) AND state = 'open' ORDER BY id FOR UPDATE))`, idle)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			WITH claims AS (DELETE FROM _puzzleq.claim WHERE pack_id = ANY (ARRAY(SELECT id FROM _puzzleq.pack WHERE batch_id = ANY ($1))))
			UPDATE _puzzleq.batch SET name = NULL, producer = NULL, lease_until = NULL WHERE id = ANY ($1)`, idle)
		return err
	})
	return busy, err
}

func deleteFiles(ctx context.Context, db *postgres.DB, batches []int32) error {
	files, err := fileIDs(ctx, db, `f.batch_id = ANY ($1)`, batches)
	if err != nil {
		return err
	}
	for step := range slices.Chunk(files, rowsPerStep) {
		err := db.Write(ctx, "prune files", func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `DELETE FROM _puzzleq.file WHERE id = ANY ($1)`, step); err != nil {
				return err
			}
			return deleteRowsOf(ctx, tx, step)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// fileIDs lists the files f that meet a condition, in order.
func fileIDs(ctx context.Context, db *postgres.DB, condition string, args ...any) (ids []int64, err error) {
	err = db.Read(ctx, "find the files to prune", func(tx pgx.Tx) error {
		ids, err = postgres.Collect(ctx, tx, pgx.RowTo[int64], `SELECT f.id FROM _puzzleq.file f WHERE `+condition, args...)
		return err
	})
	slices.Sort(ids)
	return ids, err
}

// deleteRowsOf deletes the rows that belong to files in the other tables.
func deleteRowsOf(ctx context.Context, tx pgx.Tx, files []int64) error {
	tables := []string{"_puzzleq.outcome", "_puzzleq.failed_try", "_puzzleq.phase"}
	for _, kind := range solver.Kinds() {
		tables = append(tables, words.Table(kind))
	}
	for _, table := range tables {
		if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE file_id = ANY ($1)`, files); err != nil {
			return err
		}
	}
	return nil
}

func deleteRest(ctx context.Context, db *postgres.DB, batches []int32) (err error) {
	for more := true; more && err == nil; {
		// Take the lock: a short count means that a table is done, and a concurrent prune could make the
		// count short too early.
		err = seizing(ctx, db, "prune the batch's records", batches, func(tx pgx.Tx) error {
			for _, table := range []string{"pack", "skip", "unreadable", "run", "blob_use"} {
				tag, err := tx.Exec(ctx, `DELETE FROM _puzzleq.`+table+`
					WHERE ctid = ANY (ARRAY(SELECT ctid FROM _puzzleq.`+table+` WHERE batch_id = ANY ($1) LIMIT $2))`, batches, rowsPerStep)
				if more = tag.RowsAffected() == rowsPerStep; more || err != nil {
					return err
				}
			}
			_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.batch WHERE id = ANY ($1)`, batches)
			return err
		})
	}
	return err
}

// seizing runs fn in a transaction that holds the batches' locks exclusively.
func seizing(ctx context.Context, db *postgres.DB, step string, batches []int32, fn func(pgx.Tx) error) error {
	return db.Write(ctx, step, func(tx pgx.Tx) error {
		if err := postgres.SeizeBatches(ctx, tx, batches); err != nil {
			return err
		}
		return fn(tx)
	})
}
