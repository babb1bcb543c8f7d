package pack

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// RetryOptions chooses the files that [Retry] queues. The zero value
// chooses every failed and cancelled file.
type RetryOptions struct {
	Paths []string     // only these
	Cause ledger.Cause // only files that failed this way
	// All chooses solved and invalid files too, and gives each chosen file a new version.
	All bool
	// Stale chooses, like All, but only what an older [solver.Version] has answered, or with Cause or All has failed at.
	Stale bool
	// DryRun only counts. It is no run.
	DryRun bool
	Policy Policy
	Caller journal.Caller

	atomic bool
}

// Atomic makes a retry one transaction, so that it queues all its files or none. Workers then get
// none before the end, and other changes to the batch wait. It is no method, since those of the options are public.
func Atomic(o RetryOptions) RetryOptions {
	o.atomic = true
	return o
}

// Retry queues files again from their stored bytes, and returns its run, which the caller
// finishes, and how many files. It hands each new pack's task to dispatch; if that is nil,
// workers find the packs by themselves within seconds. Unfinished files are left as they are.
func Retry(ctx context.Context, db *postgres.DB, batch string, options RetryOptions, dispatch func([]Task)) (journal.ID, int64, error) {
	packer, err := NewPacker(options.Policy)
	if err := cmp.Or(err, options.Caller.Validate()); err != nil {
		return 0, 0, err
	}
	if dispatch == nil {
		dispatch = func([]Task) {}
	}
	r := requeue{packer: packer, newVersions: options.All || options.Stale, counted: true, dispatch: dispatch, dryRun: options.DryRun}
	if r.packs, r.files, err = options.conditions(); err != nil {
		return 0, 0, err
	}
	err = db.Read(ctx, "find the files", func(tx pgx.Tx) (err error) {
		if packer.Batch, err = ledger.BatchID(ctx, tx, batch); err == nil && len(options.Paths) > 0 {
			r.only, err = currentIDs(ctx, tx, packer.Batch, batch, options.Paths)
		}
		return err
	})
	if err != nil {
		return 0, 0, err
	}
	if options.DryRun {
		r.transact = func(fn func(pgx.Tx) error) error { return db.Read(ctx, "count the files", fn) }
		files, err := r.run(ctx)
		return 0, files, err
	}
	r.transact = func(fn func(pgx.Tx) error) error {
		return db.Write(ctx, "queue files again", func(tx pgx.Tx) error {
			if err := ledger.SeizeBatch(ctx, tx, packer.Batch, batch); err != nil {
				return err
			}
			return fn(tx)
		})
	}
	var tasks []Task
	var files int64
	err = r.transact(func(tx pgx.Tx) error {
		again, err := packer.Run.Begin(ctx, tx, packer.Batch, journal.Entry{Command: journal.Retry, Caller: options.Caller})
		if err != nil || again {
			return err
		}
		if tasks, err = packer.Prioritize(ctx, tx); err != nil || !options.atomic {
			return err
		}
		within := r
		within.transact = func(fn func(pgx.Tx) error) error { return fn(tx) }
		within.dispatch = func(made []Task) { tasks = append(tasks, made...) }
		files, err = within.run(ctx)
		return err
	})
	if err != nil {
		return 0, 0, err
	}
	if dispatch(tasks); !options.atomic {
		files, err = r.run(ctx)
	}
	return packer.Run, files, err
}

// conditions chooses, as a [requeue] takes them, the packs to look into and the files in them.
func (o RetryOptions) conditions() (packs, files string, err error) {
	switch {
	case o.Cause != "" && !slices.Contains(ledger.Causes(), o.Cause):
		return "", "", fmt.Errorf("%q is not a cause of failure; the causes are %v", o.Cause, ledger.Causes())
	case o.Cause != "":
		packs, files = `p.failed > 0`, `o.cause = '`+string(o.Cause)+`'`
	case o.All:
		packs, files = `p.files > 0`, `p.state <> 'open'`
	case o.Stale:
		packs, files = `p.solved + p.invalid > 0`, `o.state <> 'failed'`
	default:
		packs, files = `(p.failed > 0 OR `+HasCancelled+`)`, `(o.state = 'failed' OR `+isCancelled+`)`
	}
	if o.Stale {
		const older = ` AND p.solver_version::integer < ` + solver.Version
		packs, files = packs+older, files+older
	}
	return packs, files, nil
}

func currentIDs(ctx context.Context, tx pgx.Tx, batch int32, name string, paths []string) ([]int64, error) {
	if i := slices.IndexFunc(paths, postgres.RefusesText); i >= 0 {
		return nil, ledger.NoPath(name, paths[i])
	}
	ids, err := postgres.Collect(ctx, tx, pgx.RowTo[int64], `
		SELECT coalesce((SELECT id FROM _puzzleq.file WHERE batch_id = $1 AND path = wanted.path AND is_current), 0)
		FROM unnest($2::text[]) WITH ORDINALITY wanted (path, n) ORDER BY n`, batch, paths)
	if i := slices.Index(ids, 0); i >= 0 {
		return nil, ledger.NoPath(name, paths[i])
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}
