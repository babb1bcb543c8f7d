package postgres

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// Statistics lag behind a bulk load, so statements are written for index
	// scans and nested loops, and the planner is kept to them. It would answer
	// the resulting costs by forking parallel workers, even for a tiny table.
	planByIndex = `SET LOCAL jit = off; SET LOCAL enable_seqscan = off; SET LOCAL enable_nestloop = on;
		SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL max_parallel_workers_per_gather = 0`

	// The idle timeout frees the locks of a frozen client; one frozen within a statement is left to EvictFrozen.
	beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED; ` + planByIndex + `; SET LOCAL idle_in_transaction_session_timeout = '15s'`
	beginRead  = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + planByIndex

	// plainLabel names the writes that are made under no claim or lease.
	plainLabel = "puzzleq write"
)

// Read runs fn on one snapshot. Its error begins with step.
func (db *DB) Read(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return transact(ctx, db.pool, step, beginRead, fn)
}

// Write runs fn in a transaction, and commits it unless fn fails.
func (db *DB) Write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return transact(ctx, db.pool, step, beginLabelled(plainLabel), fn)
}

// WriteUnder is [DB.Write] under the token of a claim or lease. If that lapses, [EvictFrozen] ends the transaction.
func (db *DB) WriteUnder(ctx context.Context, token uuid.UUID, step string, fn func(pgx.Tx) error) error {
	return transact(ctx, db.pool, step, beginLabelled("puzzleq "+token.String()), fn)
}

// WriteAside is [DB.Write] on the connections of [DB.Pulse], for when all others may be waiting for a frozen one.
func (db *DB) WriteAside(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return transact(ctx, db.pulse, step, beginLabelled(plainLabel), fn)
}

func beginLabelled(label string) string {
	return beginWrite + "; SET LOCAL application_name = '" + label + "'"
}

func transact(ctx context.Context, pool *pgxpool.Pool, step, begin string, fn func(pgx.Tx) error) error {
	return Persist(ctx, step, func() error { return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: begin}, fn) })
}

// Collect runs a query and scans each row with scan, which is one of pgx's RowTo functions.
func Collect[T any](ctx context.Context, tx pgx.Tx, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, _ := tx.Query(ctx, sql, args...) // rows carries the error
	return pgx.CollectRows(rows, scan)
}

// Each runs a query, and calls visit after scanning each row into fields.
func Each(ctx context.Context, tx pgx.Tx, fields []any, visit func(), sql string, args ...any) error {
	rows, _ := tx.Query(ctx, sql, args...) // rows carries the error
	_, err := pgx.ForEachRow(rows, fields, func() error { visit(); return nil })
	return err
}

// List reads the rows of one query into structs, field by field.
func List[T any](ctx context.Context, db *DB, step, sql string, args ...any) (items []T, err error) {
	err = db.Read(ctx, step, func(tx pgx.Tx) error {
		items, err = Collect(ctx, tx, pgx.RowToStructByPos[T], sql, args...)
		return err
	})
	return items, err
}
