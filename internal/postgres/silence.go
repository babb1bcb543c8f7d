package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pace"
)

// No time limit tells a silent connection from a long statement. So while a connection
// stands still, we ask over a new one what its backend is doing, and hang up if that is nothing.
var (
	lookEvery = 4 * pace.Unit
	// silenceLimit spans two looks, since the answer may have been on its way at the first.
	silenceLimit = 2 * lookEvery

	// What we have sent may also be trickling out of buffers, which neither end can see. Up to maxBuffered
	// bytes get the time that slowestLink takes, in bytes a second. That is cut to maxTrickle unless
	// a large write has stood still within the last slowSpell, so a slow link costs one repeat.
	maxBuffered int64 = 16 << 20
	slowestLink int64 = 32 << 10
	maxTrickle        = 12 * pace.Unit
	slowSpell         = 10 * time.Minute
)

var (
	errSilent  = errors.New("the connection has gone silent")
	errLocked  = errors.New("another session holds a lock that we need")
	errCrowded = errors.New("connections are accepted but not served; if a pooler has none to spare, give it transaction mode or a larger pool")
	errStandby = errors.New("the commit waits for a synchronous standby")
)

// watch follows w until stop is called, which reports whether it has hung up.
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

// awaitSilence returns false when ctx ends.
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
	working      backendState = iota // or a live server will not say
	waitingForUs                     // or out of reach, as it can be on a link that our write fills
	gone
)

// askAbout looks for the backend of a transaction, and tells what it waits for.
func (db *DB) askAbout(ctx context.Context, step, mark string) backendState {
	db.leader.Doubt() // a primary that has been replaced waits for ever for its standby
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
