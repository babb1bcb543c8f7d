package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A mark ends the application_name of one transaction, so that another connection can find its backend, even behind a pooler.
const markLength = 10

// isMarked is a condition on pg_stat_activity. Marks have only letters and digits.
func isMarked(marks ...string) string {
	return fmt.Sprintf(`right(application_name, %d) IN ('%s')`, markLength, strings.Join(marks, `', '`))
}

// asLogin undoes ALTER ROLE ... SET role for a transaction. Only as itself may a login see and end its own backends.
const asLogin = `SET LOCAL ROLE NONE`

// use lends fn a connection, watches it for silence, and drops it if it is of no more use.
func (db *DB) use(ctx context.Context, pool *pgxpool.Pool, step string, fn func(conn *pgx.Conn, mark string) error) (err error) {
	lent, err := pool.Acquire(ctx)
	if err != nil {
		db.leader.Doubt()
		return connectError{err}
	}
	conn, mark := lent.Conn(), rand.Text()[:markLength]
	stopWatching := db.watch(ctx, step, wireOf(conn), mark)
	defer func() {
		if silent := stopWatching(); silent && err != nil {
			err = errSilent
		}
		broken := conn.IsClosed()
		if broken && !errors.Is(ctx.Err(), context.Canceled) || sqlState(err) == codeReadOnly {
			// The other connections most likely share its fate, and one that was opened read-only stays so.
			db.leader.Doubt()
			db.pool.Reset()
			pool.Reset()
		}
		if !broken {
			lent.Release()
			return
		}
		// The pool would keep its place taken until the server answers, or for 15 s.
		db.discard(lent.Hijack())
		if db.abandon(mark); err != nil {
			err = brokenError{err}
		}
	}()
	if err := settle(ctx, conn); err != nil {
		return err
	}
	if err := db.endAbandoned(ctx, conn); err != nil {
		return err
	}
	return fn(conn, mark)
}

// IsDirect is the condition that no pooler stands between conn and its backend. A pooler makes up the process id that it tells.
func IsDirect(conn *pgx.Conn) string { return fmt.Sprint(`pg_backend_pid() = `, conn.PgConn().PID()) }

// settle frees a new connection from the timeouts of its role, and has the server notice if we vanish.
// Behind a pooler that would change the sessions of others, so each transaction also sets its own.
func settle(ctx context.Context, conn *pgx.Conn) error {
	w := wireOf(conn)
	if w.settled {
		return nil
	}
	w.noCancel.Store(true)
	set, err := conn.Exec(ctx, `SET LOCAL statement_timeout = 0;
		SELECT set_config(name, value, false) FROM (VALUES
		    ('statement_timeout', '0'), ('lock_timeout', '0'), ('transaction_timeout', '0'), ('idle_session_timeout', '0'),
		    ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '3')) ours (name, value)
		WHERE current_setting(name, true) IS NOT NULL AND `+IsDirect(conn))
	w.settled = err == nil
	w.noCancel.Store(set.RowsAffected() == 0)
	return err
}

func (db *DB) abandon(marks ...string) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.abandoned = append(db.abandoned, marks...)
}

// endAbandoned ends the transactions whose connections broke. The server may not have
// heard of that, and they would keep the locks that their repeats need.
func (db *DB) endAbandoned(ctx context.Context, conn *pgx.Conn) error {
	db.mu.Lock()
	marks := db.abandoned
	db.abandoned = nil
	db.mu.Unlock()
	if len(marks) == 0 {
		return nil
	}
	_, err := conn.Exec(ctx, asLogin+`; SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE `+isMarked(marks...))
	if err != nil && (conn.IsClosed() || transient(err)) {
		db.abandon(marks...)
		return err
	}
	return nil
}

// discard closes conn, and has [DB.Close] wait for a request to cancel its statement.
func (db *DB) discard(conn *pgx.Conn) {
	_ = conn.Close(context.Background())
	db.mu.Lock()
	defer db.mu.Unlock()
	db.closing = slices.DeleteFunc(append(db.closing, conn.PgConn().CleanupDone()), func(closed chan struct{}) bool {
		select {
		case <-closed:
			return true
		default:
			return false
		}
	})
}
