package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A selection is the rows of the view file_state that a listing, or one side of a diff, goes through.
// It has one version of each path at most.
type selection struct {
	batch     Batch
	asOf      time.Time     // zero for now
	condition string        // on f, a row of the view
	args      pgx.NamedArgs // those that the condition names
	isSecond  bool          // of two in one query
}

// timeArg names the argument that has asOf.
func (s selection) timeArg() string {
	if s.isSecond {
		return "until"
	}
	return "as_of"
}

// view names the relation that has the selection's rows.
func (s selection) view() string {
	if s.asOf.IsZero() {
		return `_puzzleq.file_state`
	}
	return `_puzzleq.file_state_at(@` + s.timeArg() + `)`
}

// rows is the selection as a subquery.
func (s selection) rows() string {
	return fmt.Sprintf(`(SELECT * FROM %s f WHERE f.batch_id = %d AND %s)`, s.view(), s.batch.id, s.condition)
}

// argsWith adds the selection's arguments to those of a query.
func (s selection) argsWith(args pgx.NamedArgs) pgx.NamedArgs {
	args[s.timeArg()] = s.asOf
	maps.Copy(args, s.args)
	return args
}

// filesAt reads the files that the selection has at these paths, in their order.
func (s selection) filesAt(ctx context.Context, tx pgx.Tx, paths []string) ([]File, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	return queryFiles(ctx, tx, s.batch.Name, len(paths), `unnest(@paths::text[]) WITH ORDINALITY wanted (path, n),
		LATERAL (SELECT * FROM `+s.rows()+` f WHERE f.path = wanted.path OFFSET 0) f
		ORDER BY wanted.n`, s.argsWith(pgx.NamedArgs{"paths": paths}))
}

// checkWhole fails if the batch, or versions of the selection's time, have been pruned.
func (s selection) checkWhole(ctx context.Context, tx pgx.Tx) error {
	if err := postgres.StillNamed(ctx, tx, s.batch.id, s.batch.Name); err != nil || s.asOf.IsZero() {
		return err
	}
	horizons, err := postgres.Collect(ctx, tx, pgx.RowTo[time.Time], `
		SELECT pruned_before FROM _puzzleq.batch WHERE id = $1 AND created_at <= $2 AND pruned_before > $2`, s.batch.id, s.asOf)
	if err != nil || len(horizons) == 0 {
		return err
	}
	return postgres.Plain(ErrPruned, "the history of batch %q before %s was pruned; ask about a later time",
		s.batch.Name, horizons[0].Format(time.RFC3339Nano))
}

// inIndexOrder keeps a transaction's planner from sorting all rows for each page of them, as it would by stale statistics.
const inIndexOrder = `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`

// readSelected runs one transaction of a listing or a diff. Each page has its own, so that a slow caller holds
// no snapshot. It checks the selections each time, since one that is pruned between two pages must not seem to end there.
func (s *Store) readSelected(ctx context.Context, step string, fn func(pgx.Tx) error, selections ...selection) error {
	return s.db().Read(ctx, step, func(tx pgx.Tx) error {
		for _, selected := range selections {
			if err := selected.checkWhole(ctx, tx); err != nil {
				return err
			}
		}
		return fn(tx)
	})
}

// completed has complete read more about listed items. If a prune has taken some of their versions meanwhile, it lists their paths again.
func completed[T File | FileDiff](items []T, path func(*T) string, list func(paths []string) ([]T, error), complete func([]T) error) ([]T, error) {
	for {
		err := complete(items)
		if !errors.Is(err, errPrunedAway) {
			return items, err
		}
		paths := make([]string, len(items))
		for i := range items {
			paths[i] = path(&items[i])
		}
		if items, err = list(paths); err != nil {
			return nil, err
		}
	}
}
