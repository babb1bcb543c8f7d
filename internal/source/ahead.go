package source

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// Where many regular files follow each other in a folder, other goroutines read the small ones ahead of the walk. The
// walk's own goroutine first decides which files to open, and the entries keep their order. Reading ahead saves a
// fifth of the time of a run over 200,000 small files.

const (
	// smallFileSize is the size of the largest file that is read ahead.
	smallFileSize = 16 << 10
	// filesPerReader is enough work to be worth a goroutine.
	filesPerReader = 32
	// filesAhead keeps several cores busy, or gives a disk several requests at once.
	filesAhead = 8 * filesPerReader
)

// A listedFile was a regular file when its folder was listed.
type listedFile struct {
	item  item
	path  string
	skip  string // the reason, if it is not to be opened
	found *cache.File
	data  []byte      // nil unless the file was read ahead
	stamp stamp.Stamp // taken when data was read
}

// runLength counts the regular files at the start of children. It returns 1 if the first child is anything else.
func runLength(children []child) int {
	if end := slices.IndexFunc(children, func(c child) bool { return !c.kind.IsRegular() }); end >= 0 {
		return max(end, 1)
	}
	return len(children)
}

// walkAhead walks consecutive regular files of dir in chunks. It emits one chunk while other goroutines read the next.
func (w *walker) walkAhead(dir *folder, run []child) {
	var ready, next []listedFile
	for children := range slices.Chunk(run, filesAhead) {
		next = w.judge(next[:0], dir, children)
		var readers errgroup.Group
		for files := range slices.Chunk(next, filesPerReader) {
			readers.Go(func() error {
				for i := range files {
					if f := &files[i]; f.skip == "" && w.ctx.Err() == nil {
						if f.found = w.find(f.item, f.path); f.found == nil {
							f.data, f.stamp = smallContent(f.path)
						}
					}
				}
				return w.ctx.Err()
			})
		}
		w.walkReady(ready)
		if readers.Wait() != nil || w.halted() != nil {
			return
		}
		ready, next = next, ready
	}
	w.walkReady(ready)
}

// judge appends children to files, and decides from their names which ones to skip, as walkFound does.
func (w *walker) judge(files []listedFile, dir *folder, children []child) []listedFile {
	files = slices.Grow(files, len(children))
	for _, c := range children {
		if it, path := dir.locate(c); !w.reachedBefore(path) {
			it.file = w.fileAt(path)
			skip := w.reasonToSkip(it, cmp.Or(dir.skip, w.rules.Clutter(dir.context, c.name)))
			files = append(files, listedFile{item: it, path: path, skip: skip})
		}
	}
	return files
}

func (w *walker) walkReady(files []listedFile) {
	for _, f := range files {
		switch {
		case w.halted() != nil:
			return
		case f.skip != "":
			w.emit(f.item, File{Skip: f.skip})
		case w.recall(f.item, f.path, f.found):
		case f.data == nil:
			w.readFile(f.item, f.path)
		default:
			f.item.size = int64(len(f.data))
			w.readOpened(f.item, content{Reader: bytes.NewReader(f.data), stored: sectionOf(f.data), path: f.path}, f.stamp)
		}
	}
}

// smallContent reads a small file. It returns nil if the file is large, empty, not regular or unreadable. The caller
// then reads it the usual way, which also produces the error message.
func smallContent(path string) ([]byte, stamp.Stamp) {
	// The flags guard against a link or a FIFO that has replaced the file. An os.File would cost a fifth more.
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, stamp.Stamp{}
	}
	defer unix.Close(fd)
	opened := stamp.OfOpen(fd)
	if !opened.IsRegular || opened.Size == 0 || opened.Size > smallFileSize {
		return nil, opened
	}
	data := make([]byte, opened.Size+1) // The spare byte shows a file that has grown.
	if n, err := unix.Read(fd, data); err != nil || n != len(data)-1 {
		return nil, opened
	}
	return data[:opened.Size], opened
}
