package source

import "golang.org/x/sys/unix"

// isLocal reports whether an open folder lies on a file system that fills a
// read for as long as there are bytes. Those of a network or of FUSE need not.
func isLocal(dir int) bool {
	var system unix.Statfs_t
	if unix.Fstatfs(dir, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.TMPFS_MAGIC:
		// An old kernel or a sandbox may refuse the call that opens local files.
		fd, err := openFolder{fd: dir, local: true}.open(".")
		return err == nil && unix.Close(fd) == nil
	}
	return false
}

// open refuses, in a local folder, a file that is mounted there from elsewhere.
func (dir openFolder) open(name string) (fd int, err error) {
	if dir.local {
		return unix.Openat2(dir.fd, name, &unix.OpenHow{Flags: smallFileFlags, Resolve: unix.RESOLVE_NO_XDEV})
	}
	return unix.Openat(dir.fd, name, smallFileFlags, 0)
}
