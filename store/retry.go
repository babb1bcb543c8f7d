package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
)

// RetryOptions chooses the files that [Store.Retry] queues. The zero value
// chooses every failed and cancelled file.
type RetryOptions struct {
	Paths []string // only these
	Cause Cause    // only files that failed this way
	// All chooses solved and invalid files too, and gives each chosen file a new version.
	All    bool
	Policy Policy
}

// Retry queues files again from their stored bytes, and returns how many. It
// hands each new pack's ticket to dispatch; if that is nil, workers find the
// packs by themselves within seconds. Unfinished files are left as they are.
func (s *Store) Retry(ctx context.Context, batch string, options RetryOptions, dispatch func([]Ticket)) (int64, error) {
	policy, err := options.Policy.withDefaults()
	if err != nil {
		return 0, err
	}
	if dispatch == nil {
		dispatch = func([]Ticket) {}
	}
	r := requeue{packer: &packer{policy: policy}, newVersions: options.All, dispatch: dispatch}
	switch {
	case options.Cause != "" && !slices.Contains(Causes(), options.Cause):
		return 0, fmt.Errorf("%q is not a cause of failure; the causes are %v", options.Cause, Causes())
	case options.Cause != "":
		r.packs, r.files = `p.failed > 0`, `o.cause = '`+string(options.Cause)+`'`
	case options.All:
		r.packs, r.files = `p.files > 0`, `p.state <> 'open'`
	default:
		r.packs, r.files = `(p.failed > 0 OR `+hasCancelled+`)`, `(o.state = 'failed' OR `+isCancelled+`)`
	}
	err = s.read(ctx, "find the files", func(tx pgx.Tx) (err error) {
		if r.packer.batch, err = batchID(ctx, tx, batch); err == nil && len(options.Paths) > 0 {
			r.only, err = currentIDs(ctx, tx, r.packer.batch, batch, options.Paths)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	r.transact = func(fn func(pgx.Tx) error) error {
		return s.withBatch(ctx, "queue files again", batch, func(tx pgx.Tx, id int32) error {
			if id != r.packer.batch {
				return noBatch(batch)
			}
			return fn(tx)
		})
	}
	return r.run(ctx)
}

func currentIDs(ctx context.Context, tx pgx.Tx, batch int32, name string, paths []string) ([]int64, error) {
	if i := slices.IndexFunc(paths, notStorable); i >= 0 {
		return nil, noPath(name, paths[i])
	}
	ids, err := collect(ctx, tx, pgx.RowTo[int64], `
		SELECT coalesce((SELECT id FROM _puzzleq.file WHERE batch_id = $1 AND path = wanted.path AND is_current), 0)
		FROM unnest($2::text[]) WITH ORDINALITY wanted (path, n) ORDER BY n`, batch, paths)
	if i := slices.Index(ids, 0); i >= 0 {
		return nil, noPath(name, paths[i])
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// Cancel stops a batch's unfinished files, and its producer if it has one. It
// returns how many files it cancelled. Workers notice within seconds, and what
// they finish meanwhile is not recorded.
func (s *Store) Cancel(ctx context.Context, batch string) (files int64, err error) {
	err = s.withBatch(ctx, "cancel", batch, func(tx pgx.Tx, id int32) error {
		cancelled, err := cancelPacks(ctx, tx, id)
		// A repeat after a COMMIT that did take effect finds nothing left.
		if err == nil && cancelled > 0 {
			files = cancelled
		}
		return err
	})
	return files, err
}

func cancelPacks(ctx context.Context, tx pgx.Tx, batch int32) (files int64, err error) {
	err = tx.QueryRow(ctx, `
		WITH closed AS (
		    UPDATE _puzzleq.pack SET state = 'cancelled', finished_at = now()
		    WHERE id = ANY (ARRAY(SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'open' ORDER BY id FOR UPDATE))
		    RETURNING files),
		fenced AS (UPDATE _puzzleq.batch SET producer = NULL, lease_until = NULL WHERE id = $1)
		SELECT coalesce(sum(files), 0) FROM closed`, batch).Scan(&files)
	if err != nil {
		return 0, err
	}
	// A statement of its own sees the claims that committed while the first waited.
	_, err = tx.Exec(ctx, `DELETE FROM _puzzleq.claim c USING _puzzleq.pack p WHERE p.id = c.pack_id AND p.batch_id = $1`, batch)
	return files, err
}
