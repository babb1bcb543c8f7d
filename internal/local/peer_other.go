//go:build !linux

package local

import "net"

// listenerIsNot always reports false. Without pid namespaces, the pid file of a listening server names the same
// process for everyone.
func listenerIsNot(*net.UnixConn, int) bool { return false }
