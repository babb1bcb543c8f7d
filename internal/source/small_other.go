//go:build !linux

package source

import "golang.org/x/sys/unix"

func isLocal(int) bool { return false }

func (dir openFolder) open(name string) (fd int, err error) {
	return unix.Openat(dir.fd, name, smallFileFlags, 0)
}
