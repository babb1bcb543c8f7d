//go:build !linux

package cache

import "golang.org/x/sys/unix"

func hasCtime(system *unix.Statfs_t) bool {
	return unix.ByteSliceToString(system.Fstypename[:]) == "apfs"
}
