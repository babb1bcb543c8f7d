package faults

import (
	"bytes"
	"crypto/tls"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
)

// A point is a place in a client's traffic: the text at, once the same connection has sent the text after.
type point struct{ after, at string }

var (
	claimCommit   = point{"INSERT INTO _puzzleq.claim", "commit"}
	packRead      = point{at: "FROM _puzzleq.blob"}
	recordCopy    = point{`copy "_puzzleq"."outcome"`, "PGCOPY"}
	recordCommit  = point{`copy "_puzzleq"."outcome"`, "commit"}
	leaseCommit   = point{"SET scan = scan + 1", "commit"}
	storeCopy     = point{`copy "_puzzleq"."file"`, "PGCOPY"}
	storeCommit   = point{"INSERT INTO _puzzleq.pack", "commit"}
	endCommit     = point{"SET sealed_scan", "commit"}
	cancelCommit  = point{"SET state = 'cancelled'", "commit"}
	retryMidQuery = point{"0), f.work_ns", "S\x00\x00\x00\x04"} // the Sync that ends it
	lapsedSearch  = point{at: "pg_terminate_backend"}
	renewal       = point{at: "WITH alive AS"}
	leaving       = point{at: "DELETE FROM _puzzleq.worker WHERE name = $1"}
	taskEnqueue   = point{at: "sadd"}
)

// A fate is what becomes of a message that a trap holds.
type fate int

const (
	deliver fate = iota
	cutBefore
	cutAfter // the server acts on it, and the client never hears
	// With these two, nothing more passes either way, and neither end hears of the other's close.
	silenceBefore
	silenceAfter
)

// A trap stops the first connection that reaches its point, until it is given a fate.
type trap struct {
	point
	primed map[net.Conn]bool
	sprung chan struct{}
	fate   chan fate
}

// A proxy passes loopback connections on to the Unix sockets of servers.
type proxy struct {
	t testing.TB
	// addresses has one for each socket.
	addresses []string

	mu      sync.Mutex
	trap    *trap
	down    bool
	clients map[net.Conn]bool
}

// newProxy speaks TLS to its clients, unless secure is nil.
func newProxy(t testing.TB, secure *tls.Config, sockets ...string) *proxy {
	t.Helper()
	p := &proxy{t: t, clients: map[net.Conn]bool{}}
	for _, socket := range sockets {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		test.Check(t, err)
		if secure != nil {
			listener = tls.NewListener(listener, secure)
		}
		p.addresses = append(p.addresses, listener.Addr().String())
		serve(t, listener, func(client net.Conn) { p.link(client, socket) })
	}
	t.Cleanup(func() { p.setDown(true) })
	return p
}

// serve handles each connection in a goroutine, until the test ends.
func serve(t testing.TB, listener net.Listener, handle func(net.Conn)) {
	var links sync.WaitGroup
	links.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			links.Go(func() { handle(client) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		links.Wait()
	})
}

// setDown cuts every connection, and while down is true, each new one too.
func (p *proxy) setDown(down bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = down
	for client := range p.clients {
		_ = client.Close()
	}
	clear(p.clients)
}

func (p *proxy) arm(at point) *trap {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trap = &trap{point: at, primed: map[net.Conn]bool{}, sprung: make(chan struct{}), fate: make(chan fate, 1)}
	return p.trap
}

// springsWithin reports whether a connection is held. If none is, the trap is spent.
func (t *trap) springsWithin(limit time.Duration) bool {
	select {
	case <-t.sprung:
		return true
	case <-time.After(limit):
		t.fate <- deliver
		return false
	}
}

func (t *trap) await(tb testing.TB) {
	tb.Helper()
	if !t.springsWithin(test.Patience) {
		tb.Fatalf("no client sent %q", t.point)
	}
}

// match returns the trap that data springs, and where.
func (p *proxy) match(client net.Conn, data []byte) (*trap, int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.trap
	if t == nil {
		return nil, 0
	}
	t.primed[client] = t.primed[client] || bytes.Contains(data, []byte(t.after))
	at := bytes.Index(data, []byte(t.at))
	if !t.primed[client] || at < 0 {
		return nil, 0
	}
	p.trap = nil
	return t, at
}

func (p *proxy) admit(client net.Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clients[client] = true
	return !p.down
}

func (p *proxy) link(client net.Conn, socket string) {
	defer client.Close()
	if !p.admit(client) {
		return
	}
	server, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	var mute, silent atomic.Bool
	var replies sync.WaitGroup
	defer replies.Wait()
	defer server.Close()
	replies.Go(func() {
		if relay(server, func(data []byte) bool { return !mute.Load() && send(client, data) }); !silent.Load() {
			_ = client.Close()
		}
	})
	relay(client, func(data []byte) bool {
		t, at := p.match(client, data)
		if t == nil {
			return send(server, data)
		}
		send(server, data[:at])
		close(t.sprung)
		select {
		case fate := <-t.fate:
			silent.Store(fate == silenceBefore || fate == silenceAfter)
			mute.Store(fate == cutAfter || silent.Load())
			return fate != cutBefore && fate != silenceBefore && send(server, data[at:]) && !silent.Load()
		case <-p.t.Context().Done():
			return false
		}
	})
	if silent.Load() {
		<-p.t.Context().Done()
	}
}

func relay(from net.Conn, pass func([]byte) bool) {
	for buffer := make([]byte, 64<<10); ; {
		if n, err := from.Read(buffer); err != nil || !pass(buffer[:n]) {
			return
		}
	}
}

func send(to net.Conn, data []byte) bool {
	_, err := to.Write(data)
	return err == nil
}
