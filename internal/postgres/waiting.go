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

// A process may wait for days, as under a pause, and cron may start a hundred of them. So the calls with which it
// waits take turns on the one connection that it needs anyway, that of the renewals, and the others are soon closed.

// maxTurn is how long such a call may keep that connection. A slower one is repeated on another.
var maxTurn = heartbeatTimeout / 2

type waitingKey struct{}

// Waiting returns a context for the small calls that a process repeats while it has nothing to do.
func Waiting(ctx context.Context) context.Context { return context.WithValue(ctx, waitingKey{}, true) }

// Reserve leaves the connection of [DB.Heartbeat] to the renewals alone, for as long as a claim or lease depends on them.
func (db *DB) Reserve() (release func()) {
	db.reservations.Add(1)
	return sync.OnceFunc(func() { db.reservations.Add(-1) })
}

var errReserved = errors.New("the connection has been reserved")

// lender returns [DB.use] for the attempts of one call: on pool, or for a waiting call on the connection of the renewals.
func (db *DB) lender(ctx context.Context, pool *pgxpool.Pool, step string) func(func(conn *pgx.Conn, mark string) error) error {
	var tooSlow atomic.Bool
	takesTurn := func() bool { return ctx.Value(waitingKey{}) != nil && db.reservations.Load() == 0 && !tooSlow.Load() }
	return func(fn func(conn *pgx.Conn, mark string) error) error {
		if takesTurn() {
			err := db.use(ctx, db.heartbeat, step, func(conn *pgx.Conn, mark string) error {
				if !takesTurn() { // it may have stood in line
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
