//go:build !linux

package local

import "net"

// listenerIsNot has nothing to deny on a system without pid namespaces, where
// the pid file of a listening server means the same to everyone.
func listenerIsNot(*net.UnixConn, int) bool { return false }
