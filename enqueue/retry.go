package enqueue

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// RetryOptions chooses the files that [Retry] queues. The zero value chooses every failed and cancelled file.
type RetryOptions struct {
	Paths []string    // only these paths of the batch
	Cause store.Cause // only files that failed with this cause
	// All chooses solved and invalid files too, and gives each chosen file a new version.
	All bool
	// Stale chooses the solved and invalid files whose outcome came from an older [solver.Version], and
	// gives each a new version. Together with Cause or All, it narrows their choice to outcomes of an
	// older solver, failures included.
	Stale bool
	// DryRun only counts the files. It records no run, and needs no Redis.
	DryRun bool
	// Policy sets the batch's priority, and the timeout and attempt limit of the chosen files.
	Policy store.Policy
	// Caller is recorded with the run.
	Caller store.Caller

	// RedisURL, if set, is used to tell workers of the files at once. Without it, they find the files within seconds.
	RedisURL string
	// Wait is like [Options.Wait], and is also told how many files were queued.
	Wait func(ctx context.Context, run int, files int64) error
	// Logger, if set, gets warnings about trouble that only causes a delay.
	Logger *slog.Logger
}

// Retry queues a batch's files again from their stored bytes, and returns how many.
// Unfinished files are left as they are. If RedisURL cannot be reached, it changes nothing.
func Retry(ctx context.Context, db *store.Store, batch string, options RetryOptions) (int64, error) {
	if db == nil {
		return 0, errNoStore
	}
	pg, log := (*postgres.DB)(db), cmp.Or(options.Logger, silent)
	ctx = postgres.LogDelays(ctx, log)
	chosen, err := options.choose(ctx, pg, batch)
	if err != nil || options.DryRun {
		return int64(len(chosen.ids)), err
	}
	dispatch, closeQueue, err := openDispatcher(ctx, db, options.RedisURL, log)
	if err != nil {
		return 0, err
	}
	defer closeQueue()

	p := &packer{run: run{command: "retry", caller: options.Caller}, policy: options.Policy, dispatch: dispatch}
	p.transact = func(ctx context.Context, step string, fn func(pgx.Tx) error) error {
		return pg.Write(ctx, step, func(tx pgx.Tx) error {
			if err := postgres.SeizeBatch(ctx, tx, p.batch, batch); err != nil {
				return err
			}
			return fn(tx)
		})
	}
	var moved []pack.Task
	err = p.open(ctx, pg, batch, func(tx pgx.Tx) (err error) {
		moved, err = prioritize(ctx, tx, p.batch, options.Policy.Priority)
		return err
	})
	if err != nil {
		return 0, err
	}
	dispatch(moved)
	files, err := p.requeue(ctx, chosen)
	if err == nil {
		err = p.transact(ctx, "end the retry", func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET applied_at = clock_timestamp() WHERE id = $1`, p.id)
			return err
		})
	}
	if err == nil && options.Wait != nil {
		err = options.Wait(ctx, p.id, files)
	}
	if err != nil {
		return files, err
	}
	return files, finishRun(ctx, db, p.id)
}

// choose lists the files to queue again.
func (o RetryOptions) choose(ctx context.Context, db *postgres.DB, batch string) (requeue, error) {
	packs, files, err := o.conditions()
	r := requeue{still: files, newVersions: o.All || o.Stale, counted: true}
	if err := cmp.Or(err, o.Policy.Validate()); err != nil {
		return r, err
	}
	err = db.Read(ctx, "find the files", func(tx pgx.Tx) error {
		id, err := postgres.BatchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		only, err := currentIDs(ctx, tx, id, batch, o.Paths)
		if err != nil {
			return err
		}
		from := `_puzzleq.pack p JOIN _puzzleq.file f ON ` + pack.IsMember + ` AND ` + packs
		if len(only) > 0 {
			from = `_puzzleq.file f JOIN _puzzleq.pack p ON p.id = f.pack_id AND f.id = ANY (@only)`
		}
		r.ids, err = postgres.Collect(ctx, tx, pgx.RowTo[int64], `
			SELECT f.id FROM `+from+` LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id WHERE p.batch_id = @batch AND f.is_current AND `+files,
			pgx.NamedArgs{"batch": id, "only": only})
		return err
	})
	return r, err
}

// conditions returns two SQL conditions: one for the packs p that are worth searching, and one for the
// files to choose in them.
func (o RetryOptions) conditions() (packs, files string, err error) {
	switch {
	case o.Cause != "" && !slices.Contains(store.Causes(), o.Cause):
		return "", "", fmt.Errorf("%q is not a cause of failure; the causes are %v", o.Cause, store.Causes())
	case o.Cause != "":
		packs, files = `p.failed > 0`, `o.cause = '`+string(o.Cause)+`'`
	case o.All:
		packs, files = `p.files > 0`, `p.state <> 'open'`
	case o.Stale:
		packs, files = `p.solved + p.invalid > 0`, `o.state <> 'failed'`
	default:
		packs, files = `(p.failed > 0 OR p.state = 'cancelled')`, `(o.state = 'failed' OR p.state = 'cancelled')`
	}
	if o.Stale {
		const older = ` AND p.solver_version::integer < ` + solver.Version
		packs, files = packs+older, files+older
	}
	return packs, files, nil
}
