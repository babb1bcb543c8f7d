package pack

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

const (
	// HasCancelled is the condition that pack p has cancelled files to queue again.
	HasCancelled = `(p.state = 'cancelled' AND p.files > 0)`
	// isCancelled is the condition that the file in pack p is one of them.
	isCancelled = `p.state = 'cancelled'`
)

// IDBlocks returns the first id of each block that the batch's packs with the given condition reach into.
func IDBlocks(ctx context.Context, tx pgx.Tx, batch int32, packs string) ([]int64, error) {
	return postgres.Collect(ctx, tx, pgx.RowTo[int64], `
		SELECT DISTINCT generate_series((p.first_file - 1) / $2, (p.last_file - 1) / $2) * $2 + 1
		FROM _puzzleq.pack p WHERE p.batch_id = $1 AND `+packs+` ORDER BY 1`, batch, IDBlock)
}

// A requeue puts finished files into new packs, a few blocks of ids to a transaction.
type requeue struct {
	packer       *Packer
	packs, files string  // conditions
	only         []int64 // if not nil, the only ids to look at
	newVersions  bool
	counted      bool // as changed by the run
	// transact runs a transaction that has seized the batch.
	transact func(func(pgx.Tx) error) error
	dispatch func([]Task)
	dryRun   bool // only count; transact then need only read
}

func (r *requeue) run(ctx context.Context) (total int64, err error) {
	starts, width, perStep := r.only, 1, MaxFiles
	if starts == nil {
		width, perStep = IDBlock, BlocksPerStep
		err = r.transact(func(tx pgx.Tx) (err error) {
			starts, err = IDBlocks(ctx, tx, r.packer.Batch, r.packs)
			return err
		})
		if err != nil {
			return 0, err
		}
	}
	for step := range slices.Chunk(starts, perStep) {
		var files []File
		var tasks []Task
		err := r.transact(func(tx pgx.Tx) (err error) {
			if done, err := Committed(ctx, tx, tasks); done || err != nil {
				return err
			}
			if files, err = r.choose(ctx, tx, step, width); err != nil || r.dryRun {
				return err
			}
			if r.newVersions {
				_, tasks, err = r.packer.Repeat(ctx, tx, files, slices.Repeat([]ledger.Reason{ledger.Retried}, len(files)))
			} else {
				tasks, err = r.packer.repack(ctx, tx, files)
			}
			if err != nil || !r.counted {
				return err
			}
			return r.packer.Run.Count(ctx, tx, journal.Effect{Changed: int64(len(files))})
		})
		if err != nil {
			return total, err
		}
		total += int64(len(files))
		r.dispatch(tasks)
	}
	return total, nil
}

func (r *requeue) choose(ctx context.Context, tx pgx.Tx, starts []int64, width int) ([]File, error) {
	return postgres.Collect(ctx, tx, pgx.RowToStructByPos[File], `
		SELECT f.id, f.size, f.work_ns
		FROM unnest($2::bigint[]) ids (first)
		CROSS JOIN LATERAL (SELECT * FROM _puzzleq.file WHERE id >= ids.first AND id < ids.first + $3 OFFSET 0) f
		LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
		LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
		WHERE f.batch_id = $1 AND f.is_current AND `+r.files+` ORDER BY f.id`, r.packer.Batch, starts, width)
}

// Uncancel queues again the files that were cancelled before the packer's run began, and returns how many.
// The transactions that transact runs must seize the batch.
func (p *Packer) Uncancel(ctx context.Context, transact func(func(pgx.Tx) error) error, dispatch func([]Task)) (int64, error) {
	before := fmt.Sprintf(` AND p.finished_at < (SELECT started_at FROM _puzzleq.run WHERE id = %d)`, p.Run)
	r := requeue{packer: p, packs: HasCancelled + before, files: isCancelled + before, transact: transact, dispatch: dispatch}
	return r.run(ctx)
}

// Revive queues again those of the files that have failed of damaged bytes. Its transactions are as those of [Packer.Uncancel].
func (p *Packer) Revive(ctx context.Context, files []int64, transact func(func(pgx.Tx) error) error, dispatch func([]Task)) error {
	if len(files) == 0 {
		return nil
	}
	r := requeue{packer: p, only: slices.Sorted(slices.Values(files)), files: `o.cause = 'damaged'`, transact: transact, dispatch: dispatch}
	_, err := r.run(ctx)
	return err
}
