package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// freeBytes deletes what only the pruned versions of a batch used.
func freeBytes(ctx context.Context, db *postgres.DB, batch int32) error {
	var bundles []int64
	err := seizing(ctx, db, "prune what old versions used", []int32{batch}, func(tx pgx.Tx) (err error) {
		if err := deleteUnused(ctx, tx, batch); err != nil {
			return err
		}
		bundles, err = blob.Detach(ctx, tx, batch)
		return err
	})
	if err != nil {
		return err
	}
	if err := thinBundles(ctx, db, batch, bundles); err != nil {
		return err
	}
	return deleteBlobs(ctx, db)
}

// deleteUnused deletes the batch's closed packs that have no file left in their range of ids. It also ends the
// batch's use of the blobs that none of its files points at.
func deleteUnused(ctx context.Context, tx pgx.Tx, batch int32) error {
	_, err := tx.Exec(ctx, `
		WITH emptied AS (
		    DELETE FROM _puzzleq.pack p WHERE batch_id = $1 AND state <> 'open' AND files = 0
		    AND NOT EXISTS (SELECT FROM _puzzleq.file WHERE id BETWEEN p.first_file AND p.last_file OFFSET 0))
		DELETE FROM _puzzleq.blob_use WHERE batch_id = $1 AND blob_id = ANY (ARRAY(
		    SELECT blob_id FROM _puzzleq.blob_use WHERE batch_id = $1
		    EXCEPT SELECT unnest(ARRAY[blob_id, expected_blob]) FROM _puzzleq.file WHERE batch_id = $1))`, batch)
	return err
}

// thinBundles erases the bytes that no file uses from bundles, the blobs that several small files share.
// It needs no lock: the bundles are detached, so a new version can point into one only by copying the
// span of an existing version.
func thinBundles(ctx context.Context, db *postgres.DB, batch int32, bundles []int64) error {
	if len(bundles) == 0 {
		return nil
	}
	used := make(map[int64][]blob.Span, len(bundles))
	err := db.Read(ctx, "find the bytes in use", func(tx pgx.Tx) error {
		clear(used)
		var at blob.Span
		return postgres.Each(ctx, tx, []any{&at.Blob, &at.Offset, &at.Size}, func() { used[at.Blob] = append(used[at.Blob], at) }, `
			SELECT s.* FROM _puzzleq.file f,
			LATERAL (VALUES (f.blob_id, f.blob_offset, f.size), (f.expected_blob, f.expected_offset, f.expected_size)) s (blob, start, size)
			WHERE f.batch_id = $1 AND (s.blob IN (SELECT unnest($2::bigint[]))) IS TRUE`, batch, bundles)
	})
	if err != nil {
		return err
	}
	for _, bundle := range bundles {
		if err := db.Write(ctx, "prune stored bytes", func(tx pgx.Tx) error { return blob.Thin(ctx, tx, bundle, used[bundle]) }); err != nil {
			return err
		}
	}
	return nil
}

func deleteBlobs(ctx context.Context, db *postgres.DB) error {
	var unused []int64
	err := db.Read(ctx, "find unused bytes", func(tx pgx.Tx) (err error) {
		unused, err = blob.Unused(ctx, tx)
		return err
	})
	if err != nil {
		return err
	}
	for step := range slices.Chunk(unused, blobsPerStep) {
		if err := db.Write(ctx, "prune stored bytes", func(tx pgx.Tx) error { return blob.Delete(ctx, tx, step) }); err != nil {
			return err
		}
	}
	return nil
}
