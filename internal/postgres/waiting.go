package postgres

import (
	"context"
	"sync"
)

// A process may wait for days, as under a pause, and cron may start a hundred of them. So the calls with which it
// waits take turns on the one connection that it needs anyway, that of the renewals, and the others are soon closed.

// maxTurn is how long such a call may keep that connection. A slower one is repeated on another.
const maxTurn = pulseTimeout / 2

type waitingKey struct{}

// Waiting returns a context for the small calls that a process repeats while it has nothing to do.
func Waiting(ctx context.Context) context.Context { return context.WithValue(ctx, waitingKey{}, true) }

// Reserve leaves the connection of [DB.Pulse] to the renewals alone, for as long as a claim or lease depends on them.
func (db *DB) Reserve() (release func()) {
	db.reservations.Add(1)
	return sync.OnceFunc(func() { db.reservations.Add(-1) })
}

func (db *DB) takesTurns(ctx context.Context) bool {
	return ctx.Value(waitingKey{}) != nil && db.reservations.Load() == 0
}
