package local

import (
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// listenerIsNot reports whether the process at the other end of conn is not pid, or cannot be identified. That
// happens when the server is in another pid namespace, where its pid file means a different process.
func listenerIsNot(conn *net.UnixConn, pid int) bool {
	raw, err := conn.SyscallConn()
	if err != nil {
		return true
	}
	var peer *unix.Ucred
	controlErr := raw.Control(func(fd uintptr) {
		peer, err = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
	})
	if controlErr != nil || err != nil {
		return true
	}
	// Some sandboxes answer with the caller's own pid, which says nothing about the listener.
	return int(peer.Pid) != pid && int(peer.Pid) != os.Getpid()
}
