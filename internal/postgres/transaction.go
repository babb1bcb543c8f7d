package postgres

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/puzzleq/puzzleq/internal/pace"
)

const (
	// planByIndex holds the planner to index scans and nested loops, for which the statements are written, because
	// statistics lag behind a bulk load. It also turns off JIT and parallel workers, which the resulting high cost
	// estimates would trigger even for a tiny table.
	planByIndex = `SET LOCAL jit = off; SET LOCAL enable_seqscan = off; SET LOCAL enable_nestloop = on;
		SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL max_parallel_workers_per_gather = 0`

	// ownLimits turns off the timeouts that a role or a database may have. transaction_timeout exists from Postgres 17.
	ownLimits = `SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
		SELECT set_config('transaction_timeout', '0', true) WHERE current_setting('transaction_timeout', true) IS NOT NULL`

	// beginWrite sets an idle timeout, which frees the locks of a client that freezes between statements. EvictFrozen
	// handles one that freezes within a statement.
	beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED; ` + ownLimits + `; SET LOCAL idle_in_transaction_session_timeout = '15s';
		SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'`
	// beginRead sets no idle timeout, since a reader may have to wait for whoever consumes its output.
	beginRead = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + ownLimits + `; SET LOCAL idle_in_transaction_session_timeout = 0`

	// awaitStandby makes a repeated transaction wait for a synchronous standby. The repeat may find that the first one
	// has committed, perhaps without reaching the standby, and write nothing. But a commit waits for the standby only
	// if it has written, and then also for all earlier commits. Locking this row counts as a write.
	awaitStandby = `SELECT FROM _puzzleq.installation FOR KEY SHARE`

	// plainLabel starts the application_name of a write that is made under no claim or lease.
	plainLabel = "puzzleq write"
)

// heartbeatTimeout is half the term of a claim, which leaves time to renew it on a new connection.
var heartbeatTimeout = 4 * pace.Unit

// A mode is a kind of transaction.
type mode struct {
	begin, label string
	writesRows   bool
}

var (
	reading   = mode{begin: beginRead + "; " + planByIndex, label: "puzzleq read"}
	migration = mode{begin: beginWrite + "; SET LOCAL jit = off", label: plainLabel}
)

func writing(label string) mode { return mode{beginWrite + "; " + planByIndex, label, true} }

// Read runs fn in a read-only transaction that sees one snapshot. step describes the work, and begins any error.
func (db *DB) Read(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return db.transact(ctx, db.pool, step, reading, fn)
}

// Write runs fn in a transaction, and commits it unless fn fails.
func (db *DB) Write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return db.transact(ctx, db.pool, step, writing(plainLabel), fn)
}

// WriteUnder is [DB.Write] for the holder of the claim or lease with the given token. If that lapses, [EvictFrozen]
// ends the transaction.
func (db *DB) WriteUnder(ctx context.Context, token uuid.UUID, step string, fn func(pgx.Tx) error) error {
	return db.transact(ctx, db.pool, step, writing("puzzleq "+token.String()), fn)
}

// WriteAside is [DB.Write] on a separate connection. It works even when all of the pool's connections are waiting for
// the locks of a frozen client.
func (db *DB) WriteAside(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return db.transact(ctx, db.aside, step, writing(plainLabel), fn)
}

func (db *DB) transact(ctx context.Context, pool *pgxpool.Pool, step string, m mode, fn func(pgx.Tx) error) error {
	var mayHaveCommitted bool
	use := db.lender(ctx, pool, step)
	return persist(ctx, step, func() (wrote bool, err error) {
		err = use(func(conn *pgx.Conn, mark string) error {
			begin := m.begin + "; SET LOCAL application_name = '" + m.label + " " + mark + "'"
			if mayHaveCommitted {
				begin += "; " + awaitStandby
			}
			err := pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
				wrote = m != reading
				err := fn(tx)
				mayHaveCommitted = mayHaveCommitted || err == nil && m.writesRows
				return err
			})
			if sqlState(err) == codeReadOnly && m.writesRows && !mayWrite(ctx, conn) {
				return Plain(err, "%s: this database login lacks the permission: %v", step, err)
			}
			return err
		})
		return wrote && sqlState(err) != codeReadOnly && sqlState(err) != codeLockTimeout, err
	})
}

// mayWrite reports whether the login has the right to write. If so, a read-only error is worth waiting out. An
// analyst's login stays read-only.
func mayWrite(ctx context.Context, conn *pgx.Conn) (may bool) {
	err := conn.QueryRow(ctx, `SELECT has_table_privilege('_puzzleq.batch', 'update')`).Scan(&may)
	return may || err != nil
}

// Heartbeat runs fn, which renews claims or a lease, on the one heartbeat connection, so renewals arrive in order. fn
// must be a single statement that waits for no lock, so that a client that freezes holds none. Heartbeat gives up after
// a few seconds, since the next renewal is the retry.
func (db *DB) Heartbeat(ctx context.Context, step string, fn func(context.Context, *pgx.Conn) error) error {
	limited, cancel := context.WithTimeout(ctx, heartbeatTimeout)
	defer cancel()
	err := persist(limited, step, func() (bool, error) {
		return false, db.use(limited, db.heartbeat, step, func(conn *pgx.Conn, _ string) error { return fn(limited, conn) })
	})
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, ErrUnavailable) {
		return Plain(ErrUnavailable, "%s: no answer in %v; Postgres is cut off or frozen, or waits for a synchronous standby, "+
			"or a pooler has no connection to spare", step, heartbeatTimeout)
	}
	return err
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
