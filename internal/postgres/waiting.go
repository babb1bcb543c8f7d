package postgres

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A process may wait for days, as when its batch is paused, and cron may start a hundred such processes. To keep each
// to one connection, its polls share the heartbeat connection, which it needs anyway. The pool's idle connections then
// soon close.

// maxTurn is how long a poll may keep the heartbeat connection. A slower one is cut off, and repeated on the pool.
var maxTurn = heartbeatTimeout / 2

type waitingKey struct{}

// Waiting returns a context for polls: the small calls that a process repeats while it has nothing to do. They run on
// the heartbeat connection, unless that is reserved.
func Waiting(ctx context.Context) context.Context { return context.WithValue(ctx, waitingKey{}, true) }

// Reserve keeps polls off the connection of [DB.Heartbeat] until release is called. Use it while holding a claim or
// lease, so that polls cannot delay renewals.
func (db *DB) Reserve() (release func()) {
	db.reservations.Add(1)
	return sync.OnceFunc(func() { db.reservations.Add(-1) })
}

var errReserved = errors.New("the connection has been reserved")

// lender returns a function that runs [DB.use] for each repeat of one call. It takes the heartbeat connection for a
// poll if it can, and otherwise a connection from pool.
func (db *DB) lender(ctx context.Context, pool *pgxpool.Pool, step string) func(func(conn *pgx.Conn, mark string) error) error {
	var tooSlow atomic.Bool
	takesTurn := func() bool { return ctx.Value(waitingKey{}) != nil && db.reservations.Load() == 0 && !tooSlow.Load() }
	return func(fn func(conn *pgx.Conn, mark string) error) error {
		if takesTurn() {
			err := db.use(ctx, db.heartbeat, step, func(conn *pgx.Conn, mark string) error {
				if !takesTurn() { // it may have been reserved while this call waited for it
					return errReserved
				}
				w := wireOf(conn)
				defer time.AfterFunc(maxTurn, func() { tooSlow.Store(true); _ = w.Close() }).Stop()
				return fn(conn, mark)
			})
			if !errors.Is(err, errReserved) {
				return err
			}
		}
		return db.use(ctx, pool, step, fn)
	}
}
