package store

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// Statistics lag behind a bulk load, so statements are written for index
	// scans and nested loops, and the planner is held to them. It would answer
	// the resulting costs by forking parallel workers, even for a tiny table.
	planByIndex = `SET LOCAL jit = off; SET LOCAL enable_seqscan = off; SET LOCAL enable_nestloop = on;
		SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL max_parallel_workers_per_gather = 0`
	// planByHash is for the few statements that join whole batches.
	planByHash = `SET LOCAL enable_seqscan = on; SET LOCAL enable_nestloop = off; SET LOCAL enable_hashjoin = on;
		SET LOCAL enable_mergejoin = on`

	beginIndexed = `BEGIN ISOLATION LEVEL READ COMMITTED; ` + planByIndex
	// The idle timeout frees the locks of a frozen client; one frozen within a statement is left to evictFrozen.
	beginWrite = beginIndexed + `; SET LOCAL idle_in_transaction_session_timeout = '15s'`
	beginRead  = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + planByIndex
)

// execByHash runs one statement under planByHash.
func execByHash(ctx context.Context, tx pgx.Tx, sql string, args ...any) error {
	if _, err := tx.Exec(ctx, planByHash); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, sql, args...); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, planByIndex)
	return err
}

// A session runs transactions: each on its own or, for a dry run, all inside
// one that is never committed.
type session struct {
	db     *pgxpool.Pool
	dryRun pgx.Tx
	// label marks the transactions in pg_stat_activity, for evictFrozen.
	label string
}

func (s session) labelled(label string) session {
	s.label = label
	return s
}

func (s session) write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return s.transact(ctx, step, beginWrite+"; SET LOCAL application_name = '"+cmp.Or(s.label, plainLabel)+"'", fn)
}

func (s session) read(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return s.transact(ctx, step, beginRead, fn)
}

func (s session) transact(ctx context.Context, step, begin string, fn func(pgx.Tx) error) error {
	if s.dryRun != nil {
		if err := fn(s.dryRun); err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
		return nil
	}
	return persist(ctx, step, func() error {
		return pgx.BeginTxFunc(ctx, s.db, pgx.TxOptions{BeginQuery: begin}, fn)
	})
}

// collect runs a query and scans each row with scan, which is one of pgx's RowTo functions.
func collect[T any](ctx context.Context, tx pgx.Tx, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := tx.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// list reads the rows of one query into structs, field by field.
func list[T any](ctx context.Context, s session, step, sql string, args ...any) (items []T, err error) {
	err = s.read(ctx, step, func(tx pgx.Tx) error {
		items, err = collect(ctx, tx, pgx.RowToStructByPos[T], sql, args...)
		return err
	})
	return items, err
}
