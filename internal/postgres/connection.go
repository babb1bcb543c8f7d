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

// markLength is the length of a mark: a random suffix of one transaction's application_name. Another connection finds
// the transaction's backend by it, even behind a pooler.
const markLength = 10

// isMarked returns a condition on pg_stat_activity that matches the given marks. They need no escaping, since they have
// only letters and digits.
func isMarked(marks ...string) string {
	return fmt.Sprintf(`right(application_name, %d) IN ('%s')`, markLength, strings.Join(marks, `', '`))
}

// asLogin undoes ALTER ROLE ... SET role for one transaction. A login can see and end its own backends only under its
// own role.
const asLogin = `SET LOCAL ROLE NONE`

// use calls fn with a connection from pool and a new mark. It watches the connection for silence, and discards it if it
// breaks.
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
			// Reset the pools: their other connections are probably broken too, and one that was opened read-only stays
			// so.
			db.leader.Doubt()
			db.pool.Reset()
			pool.Reset()
		}
		if !broken {
			lent.Release()
			return
		}
		// Take the connection out of the pool, which would keep its slot occupied until the server answers, or for 15
		// s.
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

// IsDirect returns an SQL condition that is true if no pooler is between conn and its backend. It works because a
// pooler gives its client a made-up process id.
func IsDirect(conn *pgx.Conn) string { return fmt.Sprint(`pg_backend_pid() = `, conn.PgConn().PID()) }

// settle turns off the role's timeouts on a new connection, and turns on TCP keepalives so that the server notices if
// we vanish. Behind a pooler it changes nothing, since other clients share the session. That is why each transaction
// also sets its own timeouts.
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

// endAbandoned ends the transactions whose connections broke. The server may not have noticed the break, and they would
// keep the locks that their repeats need.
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

// discard closes conn. pgx may still be sending a cancel request for its statement, so [DB.Close] waits for that.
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
