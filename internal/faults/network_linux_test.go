package faults

import (
	"context"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A host is a thread in a network namespace of its own. The namespace has no
// name, so the kernel removes it and its links with its last process, however the test ends.
type host struct {
	t      *testing.T
	thread int
	calls  chan func()
}

func newHost(t *testing.T) *host {
	t.Helper()
	h := &host{t: t, calls: make(chan func())}
	made := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so that no other goroutine gets the thread
		h.thread = unix.Gettid()
		made <- unix.Unshare(unix.CLONE_NEWNET)
		for call := range h.calls {
			call()
		}
	}()
	t.Cleanup(func() { close(h.calls) })
	if err := <-made; err != nil {
		t.Skipf("cannot make a network namespace, which takes root or CAP_SYS_ADMIN: %v", err)
	}
	h.ip("link set lo up")
	return h
}

// do runs fn on the host. The sockets that it opens and the processes that it starts stay there.
func (h *host) do(fn func()) {
	done := make(chan struct{})
	h.calls <- func() { defer close(done); fn() }
	<-done
}

func (h *host) ip(format string, args ...any) {
	h.t.Helper()
	cmd := exec.Command(testenv.Program(h.t, "ip"), strings.Fields(fmt.Sprintf(format, args...))...)
	var output []byte
	var err error
	if h.do(func() { output, err = cmd.CombinedOutput() }); err != nil {
		h.t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
}

// A link is a veth pair between the servers, whose end is 1, and another host, whose end is 2.
type link struct {
	number int
	ends   map[int]*host
}

const serversEnd, clientsEnd = 1, 2

func newLink(number int, servers, client *host) link {
	l := link{number, map[int]*host{serversEnd: servers, clientsEnd: client}}
	servers.ip("link add name link%d address %s type veth peer name link%[1]d address %[3]s netns %d",
		number, l.mac(serversEnd), l.mac(clientsEnd), client.thread)
	for end, h := range l.ends {
		h.ip("address add %s/24 dev link%d", l.address(end), number)
		h.ip("link set link%d up", number)
	}
	l.drop()
	return l
}

func (l link) address(end int) string { return fmt.Sprintf("10.0.%d.%d", l.number, end) }
func (l link) mac(end int) string     { return fmt.Sprintf("02:00:00:00:%02x:%02x", l.number, end) }

// drop loses all packets to the given ends, and no others. They go to a hardware
// address that nobody has, so that the sender gets no error, and no firewall is needed.
func (l link) drop(ends ...int) {
	macs := map[int]string{serversEnd: l.mac(serversEnd), clientsEnd: l.mac(clientsEnd)}
	for _, end := range ends {
		macs[end] = l.mac(0xff)
	}
	for end, mac := range macs {
		l.ends[serversEnd+clientsEnd-end].ip("neighbour replace %s lladdr %s dev link%d nud permanent", l.address(end), mac, l.number)
	}
}

// delay returns a port of the host that passes connections on to another, with that much delay each way. Not every kernel has netem.
func (h *host) delay(port int, by time.Duration) int {
	var listener net.Listener
	var err error
	h.do(func() { listener, err = net.Listen("tcp4", ":0") })
	test.Check(h.t, err)
	serve(h.t, listener, func(client net.Conn) {
		defer client.Close()
		defer context.AfterFunc(h.t.Context(), func() { _ = client.Close() })()
		var server net.Conn
		var err error
		if h.do(func() { server, err = net.Dial("tcp4", fmt.Sprint("127.0.0.1:", port)) }); err != nil {
			return
		}
		var directions sync.WaitGroup
		directions.Go(func() { lag(client, server, by) })
		directions.Go(func() { lag(server, client, by) })
		directions.Wait()
	})
	return listener.Addr().(*net.TCPAddr).Port
}

// lag keeps up to 4 MiB on its way, as a TCP window would.
func lag(from, to net.Conn, by time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	line := make(chan packet, 64)
	go func() {
		defer close(line)
		relay(from, func(data []byte) bool {
			line <- packet{append([]byte(nil), data...), time.Now().Add(by)}
			return true
		})
	}()
	for p := range line {
		time.Sleep(time.Until(p.due))
		send(to, p.data)
	}
	_ = to.Close()
}
