package postgres

import (
	"context"
	"crypto/tls"
	"net"
	"slices"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
)

// writeBlock is the size of the pieces of a large write, so that it shows progress on a slow link.
const writeBlock = 128 << 10

// A wire is a network connection that counts the starts and ends of its reads and writes, so that [DB.watch] can tell
// when it is blocked.
type wire struct {
	net.Conn
	started, ended atomic.Uint64
	sent           atomic.Int64
	settled        bool
	// noCancel keeps pgx from sending a cancel request for a statement that it gives up on. Such a request can crash
	// PgBouncer 1.18, and is not needed there: PgBouncer drops the backend of a client that has left.
	noCancel atomic.Bool
}

// dialWire changes the config of one connection so that it dials a wire. pgx dials again to send a cancel request, and
// that dial is refused while noCancel is set.
func dialWire(config *pgx.ConnConfig) {
	dial := config.DialFunc
	var last atomic.Pointer[wire]
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if w := last.Load(); w != nil && w.noCancel.Load() {
			return nil, net.ErrClosed
		}
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		w := &wire{Conn: conn}
		last.Store(w)
		return w, nil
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
		w.sent.Add(int64(n))
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

type activity struct{ started, ended uint64 }

func (w *wire) activity() activity { return activity{w.started.Load(), w.ended.Load()} }

// blockedSince reports whether w has been blocked in the same read or write since then.
func (w *wire) blockedSince(then activity) bool {
	return w.activity() == then && then.started > then.ended
}
