// Package stamp tells from stat whether a file has changed.
package stamp

import (
	"time"

	"golang.org/x/sys/unix"
)

// A Stamp changes whenever a file does, unless that is within one tick of the file system's clock. It is zero where there is no file.
type Stamp struct {
	Size, Modified, Changed int64 // times in Unix nanoseconds
	ID                      Identity
	IsRegular, IsFolder     bool
}

// An Identity tells a file from another that has taken its name.
type Identity struct{ Device, Inode uint64 }

// Of takes what stat has returned.
func Of(s *unix.Stat_t) Stamp {
	kind := s.Mode & unix.S_IFMT
	//nolint:unconvert // The type of Dev depends on the system.
	return Stamp{s.Size, s.Mtim.Nano(), s.Ctim.Nano(), Identity{uint64(s.Dev), s.Ino}, kind == unix.S_IFREG, kind == unix.S_IFDIR}
}

// OfOpen returns the stamp of a file descriptor, or zero.
func OfOpen(fd int) Stamp {
	var s unix.Stat_t
	if unix.Fstat(fd, &s) != nil {
		return Stamp{}
	}
	return Of(&s)
}

// Exists reports whether there is a file.
func (s Stamp) Exists() bool { return s != Stamp{} }

// Age is how long ago the file system says that the file changed. Unlike the time of modification, that cannot be set.
func (s Stamp) Age(now time.Time) time.Duration { return max(now.Sub(time.Unix(0, s.Changed)), 0) }
