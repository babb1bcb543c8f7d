package enqueue

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// expressPacks is how many of a run's first packs go to the express queue, so that a small batch need not
// wait for a huge one.
const expressPacks = 3

// A packer makes the packs of one run. It is safe for concurrent use.
type packer struct {
	run
	policy store.Policy
	made   atomic.Int64
	// transact runs fn in a transaction that holds the batch's lock.
	transact func(ctx context.Context, step string, fn func(pgx.Tx) error) error
	dispatch func([]pack.Task)
}

// openPack adds an open pack for the file ids from first to last. files is the initial value of its count of files.
func (p *packer) openPack(ctx context.Context, tx pgx.Tx, first, last int64, files int) (pack.Task, error) {
	tasks, err := pack.Tasks(ctx, tx, `
		INSERT INTO _puzzleq.pack AS p (id, batch_id, first_file, last_file, files, priority, express, timeout_ns, max_attempts, run_id)
		VALUES (gen_random_uuid(), $1, $2, $3, $4, (SELECT priority FROM _puzzleq.batch WHERE id = $1), $5, $6, $7, $8)
		RETURNING `+pack.TaskColumns, p.batch, first, last, files, p.made.Add(1) <= expressPacks,
		int64(cmp.Or(p.policy.Timeout, store.DefaultTimeout)), cmp.Or(p.policy.MaxAttempts, store.DefaultMaxAttempts), p.id)
	if err != nil {
		return pack.Task{}, err
	}
	return tasks[0], nil
}

// nextVersions reserves enough file ids for one pack, and returns the first. It also returns the time at which the
// new versions begin and the old ones end. That is the clock's time, because the transaction may have started before
// the previous holder of the batch's lock committed, and versions must not overlap.
func nextVersions(ctx context.Context, tx pgx.Tx) (first int64, at time.Time, err error) {
	err = tx.QueryRow(ctx, `SELECT nextval('_puzzleq.file_block'), clock_timestamp()`).Scan(&first, &at)
	return first, at, err
}

// retire moves versions into the history, and writes at to the given column. A version that is still queued stays
// queued, and gets its outcome in the history.
func retire(ctx context.Context, tx pgx.Tx, files []int64, column string, at time.Time) error {
	return pack.Amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			WITH old AS (UPDATE _puzzleq.file SET is_current = false, `+column+` = $2 WHERE id = ANY ($1))
			UPDATE _puzzleq.outcome SET problem_path = NULL WHERE file_id = ANY ($1) AND problem_path IS NOT NULL`, files, at)
		return err
	})
}

// committed reports whether the transaction that made these tasks took effect even though its COMMIT returned an
// error. The caller holds the batch's lock, so that transaction is over.
func committed(ctx context.Context, tx pgx.Tx, tasks []pack.Task) (found bool, err error) {
	if len(tasks) > 0 {
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.pack WHERE id = $1)`, tasks[0].Pack).Scan(&found)
	}
	return found, err
}

// A latest is the last version of a path. ID is 0 if that version has been removed from the batch. Number is 0 too if
// the path has no version at all.
type latest struct {
	ID     int64
	Number int32
}

// latestOf returns the last version of each path, in the same order. A plan names paths and not ids, because a
// concurrent retry may replace a version by a copy with a new id.
func latestOf(ctx context.Context, tx pgx.Tx, batch int32, paths []string) ([]latest, error) {
	return postgres.Collect(ctx, tx, pgx.RowToStructByPos[latest], `
		SELECT CASE WHEN f.is_current THEN f.id ELSE 0 END, coalesce(f.version, 0) FROM unnest($2::text[]) WITH ORDINALITY wanted (path, n)
		LEFT JOIN LATERAL (SELECT * FROM _puzzleq.file WHERE batch_id = $1 AND path = wanted.path ORDER BY version DESC LIMIT 1) f ON true
		ORDER BY wanted.n`, batch, paths)
}

// currentIDs returns the ids of the paths' current versions in the same order, or [store.ErrNotFound].
func currentIDs(ctx context.Context, tx pgx.Tx, batch int32, name string, paths []string) ([]int64, error) {
	if i := slices.IndexFunc(paths, postgres.RefusesText); i >= 0 {
		return nil, postgres.NoPath(name, paths[i])
	}
	found, err := latestOf(ctx, tx, batch, paths)
	ids := make([]int64, len(found))
	for i, version := range found {
		if ids[i] = version.ID; version.ID == 0 {
			return nil, postgres.NoPath(name, paths[i])
		}
	}
	return ids, err
}
