package source

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/sys/unix"
)

// Most of what a small file costs is system calls, and package os makes twice
// as many as are needed. So a file that was listed as regular is first tried
// here. Whatever is large, has been replaced or fails is then read the usual
// way, which also words the error.

const (
	// smallFileSize is the size from which a file is not small, and so the most that is read in vain.
	smallFileSize = 16 << 10
	// A link or a FIFO may have taken the file's place. These flags refuse the one, and pread the other.
	smallFileFlags = unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOFOLLOW | unix.O_CLOEXEC
	// sectorSize divides the length of a read that a failing disk has cut short.
	sectorSize = 512
)

// An openFolder is where small files are opened by name.
type openFolder struct {
	fd    int
	local bool // a short read shows the end of a file, which saves asking again
}

// appendSmall appends all of a file to data, or else reports false and appends nothing.
func (dir openFolder) appendSmall(data []byte, name string) ([]byte, bool) {
	fd, err := dir.open(name)
	if err != nil {
		return data, false
	}
	defer unix.Close(fd)
	data = slices.Grow(data, smallFileSize)
	space := data[len(data):][:smallFileSize]
	for size := 0; size < len(space); {
		n, err := unix.Pread(fd, space[size:], int64(size))
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return data, false
		case n == 0, dir.local && (size+n)%sectorSize != 0:
			return data[:len(data)+size+n], true
		default:
			size += n
		}
	}
	return data, false
}

// smallFile is the one that the walk has reached. It is used again for each, to save allocations.
type smallFile struct {
	buffer []byte
	reader bytes.Reader
	stored io.SectionReader
}

// readRegular reads a file that was listed as regular.
func (w *walker) readRegular(it item, path string) {
	if !w.onDisk {
		w.readFile(it, path)
		return
	}
	workDir, whole := openFolder{fd: unix.AT_FDCWD}, false
	if w.small.buffer, whole = workDir.appendSmall(w.small.buffer[:0], path); whole {
		w.readSmall(it, path, w.small.buffer)
	} else {
		w.readFile(it, path)
	}
}

// readSmall is readFile for a file whose bytes are at hand.
func (w *walker) readSmall(it item, path string, data []byte) {
	it.size = int64(len(data))
	w.small.reader.Reset(data)
	w.small.stored = *io.NewSectionReader(&w.small.reader, 0, it.size)
	w.settle(it, w.readOpened(it, content{Reader: &w.small.reader, stored: &w.small.stored, path: path}))
}
