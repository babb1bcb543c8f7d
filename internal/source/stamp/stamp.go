// Package stamp tells from stat whether a file has changed.
package stamp

import (
	"time"

	"golang.org/x/sys/unix"
)

// A Stamp changes whenever its file does, except within one tick of the file system's clock. The zero Stamp means that
// there is no file.
type Stamp struct {
	Size, Modified, Changed int64 // times in Unix nanoseconds
	ID                      Identity
	IsRegular, IsFolder     bool
}

// An Identity tells a file from another that has taken its name.
type Identity struct{ Device, Inode uint64 }

// Of returns the stamp for a result of stat.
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

// Age returns how long ago the file changed. It uses ctime, since programs can set the modification time at will.
func (s Stamp) Age(now time.Time) time.Duration { return max(now.Sub(time.Unix(0, s.Changed)), 0) }
