package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// isOld is the SQL condition that file f was superseded or removed from batch $1 longer ago than $2, and is not in a
// pack that a worker has yet to solve.
const isOld = `NOT f.is_current AND coalesce(f.superseded_at, f.removed_at) < now() - $2::interval
	AND f.pack_id NOT IN (SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'open')`

// OldVersions counts what [Store.PruneVersions] would delete.
func (s *Store) OldVersions(ctx context.Context, batch Batch, age time.Duration) (int64, error) {
	old, err := fileIDs(ctx, s.db(), `f.batch_id = $1 AND `+isOld, batch.id, age)
	return int64(len(old)), err
}

// PruneVersions deletes the versions that were superseded or removed longer ago than age,
// and the stored bytes that only they used. It returns how many. Current versions and runs
// stay. A question about a time when a deleted version was current then gets [ErrPruned].
// It is safe beside producers and workers, and a later call finishes an interrupted one.
func (s *Store) PruneVersions(ctx context.Context, batch Batch, age time.Duration) (versions int64, err error) {
	db, id := s.db(), batch.id
	old, err := fileIDs(ctx, db, `f.batch_id = $1 AND `+isOld, id, age)
	if err != nil {
		return 0, err
	}
	for step := range slices.Chunk(old, rowsPerStep) {
		var deleted int64
		err := seizing(ctx, db, "prune old versions", []int32{id}, func(tx pgx.Tx) error {
			n, err := deleteOld(ctx, tx, id, step)
			deleted = max(deleted, n) // a repeat after a COMMIT that did take effect finds nothing left
			return err
		})
		if err != nil {
			return versions, err
		}
		versions += deleted
	}
	// Even if nothing was old this time, finish what an interrupted call may have left.
	if len(old) > 0 || !batch.PrunedBefore.IsZero() {
		err = freeBytes(ctx, db, id)
	}
	return versions, err
}

// deleteOld deletes versions and returns how many. The same statement records which times and runs have
// lost part of their history.
func deleteOld(ctx context.Context, tx pgx.Tx, batch int32, old []int64) (int64, error) {
	var id int64
	var input, expected blob.Span
	var files []int64
	var inputs, answers []blob.Span
	err := postgres.Each(ctx, tx, []any{&id, &input.Blob, &input.Offset, &input.Size, &expected.Blob, &expected.Offset, &expected.Size}, func() {
		files, inputs, answers = append(files, id), append(inputs, input), append(answers, expected)
	}, `WITH gone AS (DELETE FROM _puzzleq.file WHERE id = ANY ($2) RETURNING *),
		horizon AS (
		    UPDATE _puzzleq.batch SET pruned_before = greatest(pruned_before, (SELECT max(coalesce(superseded_at, removed_at)) FROM gone))
		    WHERE id = $1),
		runs AS (
		    UPDATE _puzzleq.run SET pruned = true WHERE NOT pruned AND id = ANY (ARRAY(
		        SELECT run_id FROM gone
		        UNION SELECT run_id FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT DISTINCT pack_id FROM gone))
		        UNION SELECT (SELECT max(id) FROM _puzzleq.run WHERE batch_id = $1 AND removed > 0 AND started_at <= removals.removed_at)
		              FROM (SELECT DISTINCT removed_at FROM gone) removals)))
		SELECT f.id, `+blob.InputSpan+`, `+blob.ExpectedSpan+` FROM gone f`, batch, old)
	if err != nil {
		return 0, err
	}
	if err := blob.Loosen(ctx, tx, batch, append(inputs, answers...)); err != nil {
		return 0, err
	}
	return int64(len(files)), deleteRowsOf(ctx, tx, files)
}
