package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pace"
)

// A timeout cannot tell a dead connection from a long statement. So while a connection is blocked, we ask over a new
// one what its backend is doing, and close the blocked one if the backend is idle or gone.
var (
	lookEvery = 4 * pace.Unit
	// silenceLimit spans two checks, since the server's reply may have been on its way during the first.
	silenceLimit = 2 * lookEvery

	// Sent bytes may also still be in network buffers, where neither end can see them. So a connection gets extra time:
	// as long as its sent bytes, up to maxBuffered, would take at slowestLink bytes a second. The extra time is capped
	// at maxTrickle, unless a large write has stalled within the last slowSpell. A slow link thus costs one repeat.
	maxBuffered int64 = 16 << 20
	slowestLink int64 = 32 << 10
	maxTrickle        = 12 * pace.Unit
	slowSpell         = 10 * time.Minute
)

var (
	errSilent  = errors.New("the connection has gone silent")
	errLocked  = errors.New("another database session holds a lock that puzzleq needs")
	errCrowded = errors.New("connections are accepted but not served; if a pooler has none to spare, give it transaction mode or a larger pool")
	errStandby = errors.New("the commit waits for a synchronous standby")
)

// watch closes w if it goes silent before stop is called. stop reports whether that happened.
func (db *DB) watch(ctx context.Context, step string, w *wire, mark string) (stop func() (silent bool)) {
	ctx, cancel := context.WithCancel(ctx)
	w.sent.Store(0)
	hungUp := make(chan bool, 1)
	go func() {
		defer close(hungUp)
		if db.awaitSilence(ctx, step, w, mark) {
			_ = w.Close()
			hungUp <- true
		}
	}()
	return func() bool { cancel(); return <-hungUp }
}

// awaitSilence returns true once w has been silent for too long, or false when ctx ends.
func (db *DB) awaitSilence(ctx context.Context, step string, w *wire, mark string) bool {
	var still time.Duration
	slowLink := time.Since(time.Unix(db.trickledAt.Load(), 0)) < slowSpell
	for {
		before := w.activity()
		select {
		case <-ctx.Done():
			return false
		case <-time.After(lookEvery):
		}
		state := working
		if w.blockedSince(before) {
			state = db.askAbout(ctx, step, mark)
		}
		if still += lookEvery; state == working || !w.blockedSince(before) {
			still = 0
		}
		trickle := time.Duration(min(w.sent.Load(), maxBuffered)/slowestLink) * pace.Unit
		if state == gone {
			trickle = 0
		} else if trickle > maxTrickle && still >= silenceLimit {
			db.trickledAt.Store(time.Now().Unix())
		}
		if !slowLink {
			trickle = min(trickle, maxTrickle)
		}
		if still >= silenceLimit+trickle.Truncate(lookEvery) {
			return true
		}
	}
}

type backendState int

const (
	working      backendState = iota // busy, or the server is up but does not tell
	waitingForUs                     // waiting for the client, or unreachable, as when our write fills the link
	gone
)

// askAbout finds the backend of the transaction with the given mark, over a new connection, and returns its state. If
// it waits for a lock or a standby, askAbout also reports that to the context's [OnDelay] listener.
func (db *DB) askAbout(ctx context.Context, step, mark string) backendState {
	db.leader.Doubt() // the cause may be a replaced primary, which waits for its standby for ever
	conn, err := db.Connect(ctx, func(*pgx.ConnConfig) {})
	if err != nil && ctx.Err() == nil && sqlState(err) == "" {
		return waitingForUs
	} else if err != nil {
		return working // there may be too many connections
	}
	defer db.discard(conn)
	wireOf(conn).noCancel.Store(true)
	asking, cancel := context.WithTimeout(ctx, lookEvery)
	defer cancel()
	results, err := conn.PgConn().Exec(asking, asLogin+`; SELECT wait_event_type, wait_event FROM pg_stat_activity WHERE `+isMarked(mark)).ReadAll()
	if errors.Is(err, context.DeadlineExceeded) {
		tellDelay(ctx, step, errCrowded)
	}
	if err != nil {
		return working
	}
	rows := results[len(results)-1].Rows
	switch {
	case len(rows) == 0:
		return gone
	case string(rows[0][0]) == "Client":
		return waitingForUs
	case string(rows[0][0]) == "Lock":
		tellDelay(ctx, step, errLocked)
	case string(rows[0][1]) == "SyncRep":
		tellDelay(ctx, step, errStandby)
	}
	return working
}
