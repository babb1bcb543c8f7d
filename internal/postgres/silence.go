package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// No time limit tells a silent connection from a long statement. So while a connection
// stands still, we ask over a new one what its backend is doing, and hang up if that is nothing.
const (
	lookEvery = 4 * time.Second
	// idleLooks is more than one, since the answer may have been on its way.
	idleLooks = 2
	// writeBlock lets a large write on a slow link show its progress.
	writeBlock = 128 << 10
)

var (
	errSilent  = errors.New("the connection has gone silent")
	errLocked  = errors.New("another session holds a lock that we need")
	errCrowded = errors.New("a new connection is accepted but not served, as when a pooler has none to spare")
	errStandby = errors.New("the commit waits for a synchronous standby")
)

// A wire is a connection that counts the starts and ends of its reads and writes.
type wire struct {
	net.Conn
	started, ended atomic.Uint64
	settled        bool
}

func dialWire(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &wire{Conn: conn}, nil
	}
}

func wireOf(conn *pgx.Conn) *wire {
	inner := conn.PgConn().Conn()
	if secure, wrapped := inner.(*tls.Conn); wrapped {
		inner = secure.NetConn()
	}
	return inner.(*wire)
}

func (w *wire) Read(p []byte) (int, error) {
	w.started.Add(1)
	defer w.ended.Add(1)
	return w.Conn.Read(p)
}

func (w *wire) Write(p []byte) (written int, err error) {
	for block := range slices.Chunk(p, writeBlock) {
		w.started.Add(1)
		n, err := w.Conn.Write(block)
		w.ended.Add(1)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

type activity struct{ started, ended uint64 }

func (w *wire) activity() activity { return activity{w.started.Load(), w.ended.Load()} }

// blockedSince reports that w has done nothing but wait for the server.
func (w *wire) blockedSince(then activity) bool {
	return w.activity() == then && then.started > then.ended
}

// watch follows w until stop is called, which reports whether it has hung up.
func (db *DB) watch(ctx context.Context, step string, w *wire, mark string) (stop func() (silent bool)) {
	ctx, cancel := context.WithCancel(ctx)
	hungUp := make(chan bool, 1)
	go func() {
		defer close(hungUp)
		for idle := 0; idle < idleLooks; {
			before := w.activity()
			select {
			case <-ctx.Done():
				return
			case <-time.After(lookEvery):
			}
			if idle++; !w.blockedSince(before) || db.mayBeWorking(ctx, step, mark) || !w.blockedSince(before) {
				idle = 0
			}
		}
		_ = w.Close()
		hungUp <- true
	}()
	return func() bool { cancel(); return <-hungUp }
}

// mayBeWorking reports that the backend of a transaction is busy, or that a live server will not say.
func (db *DB) mayBeWorking(ctx context.Context, step, mark string) bool {
	db.leader.Doubt() // a primary that has been replaced waits for ever for its standby
	conn, err := db.Connect(ctx, func(*pgx.ConnConfig) {})
	if err != nil {
		return ctx.Err() != nil || sqlState(err) != "" // such as too many connections
	}
	defer db.discard(conn)
	asking, cancel := context.WithTimeout(ctx, lookEvery)
	defer cancel()
	var class, event string
	err = conn.QueryRow(asking, `
		SELECT coalesce(wait_event_type, ''), coalesce(wait_event, '') FROM pg_stat_activity WHERE right(application_name, $2) = $1`,
		mark, markLength).Scan(&class, &event)
	switch {
	case class == "Lock":
		tellDelay(ctx, step, errLocked)
	case event == "SyncRep":
		tellDelay(ctx, step, errStandby)
	case errors.Is(err, context.DeadlineExceeded):
		tellDelay(ctx, step, errCrowded)
	}
	return class != "Client" && !errors.Is(err, pgx.ErrNoRows)
}
