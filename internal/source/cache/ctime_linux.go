package cache

import "golang.org/x/sys/unix"

const zfsMagic = 0x2fc12fc1

// hasCtime reports whether a file system is known to update ctime on every change. FAT has no ctime, and over a
// network or FUSE it may be invented or stale.
func hasCtime(system *unix.Statfs_t) bool {
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.BCACHEFS_SUPER_MAGIC,
		zfsMagic, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC:
		return true
	}
	return false
}
