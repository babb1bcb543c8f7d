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
	batches   []Batch       // only a listing has more than one
	asOf      time.Time     // zero for now
	condition string        // on f, a row of the view
	args      pgx.NamedArgs // those that the condition names
	isSecond  bool          // it is the second of two selections in one query; see timeArg
}

// timeArg returns the name of the query argument for asOf. Two selections in one query need different names.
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

// rows is the selection as a subquery, for its first batch.
func (s selection) rows() string { return s.rowsOf(fmt.Sprint(s.batches[0].id)) }

// rowsOf is the selection as a subquery, for the batch whose id the SQL expression batch gives.
func (s selection) rowsOf(batch string) string {
	return fmt.Sprintf(`(SELECT * FROM %s f WHERE f.batch_id = %s AND %s)`, s.view(), batch, s.condition)
}

// argsWith adds the selection's arguments to those of a query.
func (s selection) argsWith(args pgx.NamedArgs) pgx.NamedArgs {
	args[s.timeArg()] = s.asOf
	maps.Copy(args, s.args)
	return args
}

// A fileKey is a path in a batch.
type fileKey struct {
	Batch int32
	Path  string
}

func (f *File) key() fileKey { return fileKey{f.batch, f.Path} }

// filesAt reads the files that the selection has at these keys, in their order.
func (s selection) filesAt(ctx context.Context, tx pgx.Tx, keys []fileKey) ([]File, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	batches, paths := make([]int32, len(keys)), make([]string, len(keys))
	for i, key := range keys {
		batches[i], paths[i] = key.Batch, key.Path
	}
	return queryFiles(ctx, tx, s.batches, len(keys), `unnest(@batches::integer[], @paths::text[]) WITH ORDINALITY wanted (batch, path, n),
		LATERAL (SELECT * FROM `+s.rowsOf(`wanted.batch`)+` f WHERE f.path = wanted.path OFFSET 0) f
		ORDER BY wanted.n`, s.argsWith(pgx.NamedArgs{"batches": batches, "paths": paths}))
}

// checkWhole fails if one of the batches has been pruned, or its history at asOf has.
func (s selection) checkWhole(ctx context.Context, tx pgx.Tx) error {
	var n int
	var gone bool
	var horizon time.Time
	err := tx.QueryRow(ctx, `
		SELECT listed.n, b.name IS NULL, b.pruned_before FROM unnest($1::integer[]) WITH ORDINALITY listed (id, n) LEFT JOIN _puzzleq.batch b USING (id)
		WHERE b.name IS NULL OR b.created_at <= $2 AND b.pruned_before > $2 ORDER BY listed.n LIMIT 1`,
		idsOfBatches(s.batches), s.asOf).Scan(&n, &gone, orZero(&horizon))
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return nil
	case err != nil:
		return err
	case gone:
		return postgres.NoBatch(s.batches[n-1].Name)
	}
	return postgres.Plain(ErrPruned, "the history of batch %q before %s was pruned; ask about a later time",
		s.batches[n-1].Name, horizon.Format(time.RFC3339Nano))
}

func idsOfBatches(batches []Batch) []int32 {
	ids := make([]int32, len(batches))
	for i := range batches {
		ids[i] = batches[i].id
	}
	return ids
}

// inIndexOrder makes a transaction's planner read rows in index order. With stale statistics it would otherwise sort
// all rows for every page.
const inIndexOrder = `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`

// readSelected runs one transaction of a listing or a diff. Each page has its own transaction, so that a slow caller
// holds no snapshot. It checks the selections every time, since a batch that is pruned between two pages must give an
// error and not a short list.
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

// completed calls complete to fill in the details of listed items. If a concurrent prune has deleted some of their
// versions, it lists their keys again and retries.
func completed[T File | FileDiff, K fileKey | string](items []T, key func(*T) K, list func([]K) ([]T, error), complete func([]T) error) ([]T, error) {
	for {
		err := complete(items)
		if !errors.Is(err, errPrunedAway) {
			return items, err
		}
		keys := make([]K, len(items))
		for i := range items {
			keys[i] = key(&items[i])
		}
		if items, err = list(keys); err != nil {
			return nil, err
		}
	}
}
