package local

import (
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// listenerIsNot reports whether the kernel denies that pid listens at the other
// end of conn, as it does when the server is in another pid namespace.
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
	// Some sandboxes answer with the caller's own pid, which denies nothing.
	return int(peer.Pid) != pid && int(peer.Pid) != os.Getpid()
}
