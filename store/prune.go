package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// Rows deleted in one transaction.
const (
	rowsPerStep  = 20_000
	blobsPerStep = 100
)

// Prune deletes batches with their whole history, and the stored bytes that no
// other batch uses. A batch that is being enqueued, or has been since it was
// read, stays: the others go, and the error is [ErrBusy]. A batch vanishes at
// once; its rows go in short transactions, and any later call finishes what an
// interrupted one left.
func (s *Store) Prune(ctx context.Context, batches []Batch) error {
	var kept []error
	for _, batch := range batches {
		if err := s.hide(ctx, batch); errors.Is(err, ErrBusy) {
			kept = append(kept, err)
		} else if err != nil {
			return err
		}
	}
	type hidden struct{ ID int32 }
	left, err := list[hidden](ctx, s.session, "find pruned batches", `SELECT id FROM _puzzleq.batch WHERE name IS NULL`)
	if err != nil {
		return err
	}
	for _, batch := range left {
		if err := s.deleteFiles(ctx, batch.ID); err != nil {
			return err
		}
		if err := s.deleteRest(ctx, batch.ID); err != nil {
			return err
		}
	}
	return errors.Join(kept...)
}

func (s *Store) hide(ctx context.Context, batch Batch) error {
	return s.write(ctx, "prune", func(tx pgx.Tx) error {
		if err := seize(ctx, tx, batchLocks, batch.id); err != nil {
			return err
		}
		var busy bool
		err := tx.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM _puzzleq.batch WHERE id = $1 AND (lease_until > now() OR scan <> $2))`,
			batch.id, batch.scan).Scan(&busy)
		if err != nil {
			return err
		}
		if busy {
			return &plainError{ErrBusy, fmt.Sprintf("batch %q stays: another process is enqueueing it, or just has", batch.Name)}
		}
		if _, err := cancelPacks(ctx, tx, batch.id); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE _puzzleq.batch SET name = NULL WHERE id = $1`, batch.id)
		return err
	})
}

func (s *Store) deleteFiles(ctx context.Context, batch int32) error {
	var blocks []int64
	err := s.read(ctx, "find the files to prune", func(tx pgx.Tx) (err error) {
		blocks, err = idBlocks(ctx, tx, batch, `true`)
		return err
	})
	if err != nil {
		return err
	}
	tables := []string{"_puzzleq.outcome", "_puzzleq.failed_try"}
	for _, kind := range solver.Kinds() {
		tables = append(tables, answerTable(kind))
	}
	for step := range slices.Chunk(blocks, blocksPerStep) {
		err := s.write(ctx, "prune files", func(tx pgx.Tx) error {
			// The range of a retried pack can reach over another batch's blocks.
			ids, err := collect(ctx, tx, pgx.RowTo[int64], `
				DELETE FROM _puzzleq.file f USING unnest($2::bigint[]) ids (first)
				WHERE f.id >= ids.first AND f.id < ids.first + $3 AND f.batch_id + 0 = $1 RETURNING f.id`, batch, step, idBlock)
			for _, table := range tables {
				if err == nil {
					_, err = tx.Exec(ctx, `DELETE FROM `+table+` WHERE file_id = ANY ($1)`, ids)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) deleteRest(ctx context.Context, batch int32) error {
	for _, table := range []string{"pack", "path_list", "expected", "held", "pairing", "skip"} {
		err := s.whileAny(ctx, "prune the batch's records", batch, func(tx pgx.Tx) (int64, error) {
			tag, err := tx.Exec(ctx, `DELETE FROM _puzzleq.`+table+`
				WHERE ctid = ANY (ARRAY(SELECT ctid FROM _puzzleq.`+table+` WHERE batch_id = $1 LIMIT $2))`, batch, rowsPerStep)
			return tag.RowsAffected(), err
		})
		if err != nil {
			return err
		}
	}
	err := s.whileAny(ctx, "prune stored bytes", batch, func(tx pgx.Tx) (int64, error) { return releaseBlobs(ctx, tx, batch) })
	if err != nil {
		return err
	}
	return s.write(ctx, "prune the batch", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.batch WHERE id = $1`, batch)
		return err
	})
}

func releaseBlobs(ctx context.Context, tx pgx.Tx, batch int32) (int64, error) {
	if err := seize(ctx, tx, installationLocks, lockBlobs); err != nil {
		return 0, err
	}
	blobs, err := collect(ctx, tx, pgx.RowTo[int64], `
		DELETE FROM _puzzleq.blob_use
		WHERE ctid = ANY (ARRAY(SELECT ctid FROM _puzzleq.blob_use WHERE batch_id = $1 LIMIT $2)) RETURNING blob_id`, batch, blobsPerStep)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `
		DELETE FROM _puzzleq.blob b WHERE id = ANY ($1) AND NOT EXISTS (SELECT FROM _puzzleq.blob_use u WHERE u.blob_id = b.id)`, blobs)
	return int64(len(blobs)), err
}

// whileAny repeats a transaction until it deletes no row.
func (s *Store) whileAny(ctx context.Context, step string, batch int32, remove func(pgx.Tx) (int64, error)) (err error) {
	for rows := int64(1); rows > 0 && err == nil; {
		err = s.write(ctx, step, func(tx pgx.Tx) (err error) {
			// Otherwise, losing its rows to a second prune would look like the end.
			if err = seize(ctx, tx, batchLocks, batch); err == nil {
				rows, err = remove(tx)
			}
			return err
		})
	}
	return err
}
