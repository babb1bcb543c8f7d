package prune

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// isOld is the condition that file f of batch $1 left it longer ago than $2, and is in nobody's
// hands. A worker has those in open packs, and a producer may have read any that was current when it began.
const isOld = `NOT f.is_current
	AND coalesce(f.superseded_at, f.removed_at) < (
	    SELECT least(now() - $2::interval, CASE WHEN producer IS NOT NULL THEN scanned_at END) FROM _puzzleq.batch WHERE id = $1)
	AND f.pack_id NOT IN (SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'open')`

// An oldBlock is a block of ids with old versions in it.
type oldBlock struct{ First, Versions int64 }

func oldBlocks(ctx context.Context, db *postgres.DB, batch int32, age time.Duration) ([]oldBlock, error) {
	return postgres.List[oldBlock](ctx, db, "find old versions", `
		SELECT (f.id - 1) / $3 * $3 + 1, count(*) FROM _puzzleq.file f WHERE f.batch_id = $1 AND `+isOld+` GROUP BY 1 ORDER BY 1`,
		batch, age, pack.IDBlock)
}

// CountVersions returns how many versions [Versions] would delete.
func CountVersions(ctx context.Context, db *postgres.DB, batch catalog.Batch, age time.Duration) (versions int64, err error) {
	id, _ := catalog.Identity(batch)
	blocks, err := oldBlocks(ctx, db, id, age)
	for _, block := range blocks {
		versions += block.Versions
	}
	return versions, err
}

// Versions deletes the versions that left a batch longer ago than age, and returns how many.
func Versions(ctx context.Context, db *postgres.DB, batch catalog.Batch, age time.Duration) (versions int64, err error) {
	id, _ := catalog.Identity(batch)
	blocks, err := oldBlocks(ctx, db, id, age)
	if err != nil {
		return 0, err
	}
	for step := range slices.Chunk(blocks, pack.BlocksPerStep) {
		var deleted int64
		err := seizing(ctx, db, "prune old versions", id, func(tx pgx.Tx) error {
			n, err := deleteOld(ctx, tx, id, age, step)
			deleted = max(deleted, n) // a repeat after a COMMIT that did take effect finds nothing left
			return err
		})
		if err != nil {
			return versions, err
		}
		versions += deleted
	}
	// Without old versions, this still finishes an interrupted call.
	if len(blocks) > 0 || !batch.PrunedBefore.IsZero() {
		err = freeBytes(ctx, db, id)
	}
	return versions, err
}

// deleteOld records in the same statement which times and runs the history no longer answers for.
func deleteOld(ctx context.Context, tx pgx.Tx, batch int32, age time.Duration, blocks []oldBlock) (int64, error) {
	firsts := make([]int64, len(blocks))
	for i, block := range blocks {
		firsts[i] = block.First
	}
	var id int64
	var input, expected blob.Span
	var files []int64
	var inputs, answers []blob.Span
	err := postgres.Each(ctx, tx, []any{&id, &input.Blob, &input.Offset, &input.Size, &expected.Blob, &expected.Offset, &expected.Size}, func() {
		files, inputs, answers = append(files, id), append(inputs, input), append(answers, expected)
	}, `WITH gone AS (
		    DELETE FROM _puzzleq.file f USING unnest($3::bigint[]) ids (first)
		    WHERE f.id >= ids.first AND f.id < ids.first + $4 AND f.batch_id + 0 = $1 AND `+isOld+` RETURNING f.*),
		horizon AS (
		    UPDATE _puzzleq.batch SET pruned_before = greatest(pruned_before, (SELECT max(coalesce(superseded_at, removed_at)) FROM gone))
		    WHERE id = $1),
		runs AS (
		    UPDATE _puzzleq.run SET pruned = true WHERE NOT pruned AND id = ANY (ARRAY(
		        SELECT run_id FROM gone
		        UNION SELECT run_id FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT DISTINCT pack_id FROM gone))
		        UNION SELECT (SELECT max(id) FROM _puzzleq.run WHERE batch_id = $1 AND removed > 0 AND started_at <= removals.removed_at)
		              FROM (SELECT DISTINCT removed_at FROM gone) removals)))
		SELECT f.id, `+ledger.InputSpan+`, `+ledger.ExpectedSpan+` FROM gone f`, batch, age, firsts, pack.IDBlock)
	if err != nil {
		return 0, err
	}
	if err := blob.Loosen(ctx, tx, batch, append(inputs, answers...)); err != nil {
		return 0, err
	}
	return int64(len(files)), deleteRowsOf(ctx, tx, files)
}
