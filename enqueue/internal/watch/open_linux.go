package watch

import (
	"errors"

	"golang.org/x/sys/unix"
)

// isOpenForWriting reports whether any process has a regular file open for writing. It asks for a read lease, which
// Linux refuses in that case. Without owning the file or having CAP_LEASE it cannot tell, and reports false.
func isOpenForWriting(path string) bool {
	descriptor, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return errors.Is(err, unix.EWOULDBLOCK) // another process, such as Samba, holds a write lease
	}
	defer unix.Close(descriptor) // also releases the lease
	var system unix.Statfs_t
	if _, err = unix.FcntlInt(uintptr(descriptor), unix.F_SETLEASE, unix.F_RDLCK); !errors.Is(err, unix.EAGAIN) || unix.Fstatfs(descriptor, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.SMB_SUPER_MAGIC:
		return false // these also refuse a lease that their server has not granted
	}
	return true
}
