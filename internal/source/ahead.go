package source

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// Where many regular files follow each other in a folder, other goroutines read
// the small ones ahead of the walk. Which of them to open is decided first, on
// the walk's goroutine, and their entries keep their order. That saves a run over
// 200,000 small files a fifth of its time.

const (
	// smallFileSize is the most that is read ahead of one file.
	smallFileSize = 16 << 10
	// filesPerReader is enough work to be worth a goroutine.
	filesPerReader = 32
	// filesAhead keeps several cores busy, or gives a disk several requests at once.
	filesAhead = 8 * filesPerReader
)

// A listedFile was a regular file when its folder was listed.
type listedFile struct {
	item item
	path string
	skip string // the reason, if it is not to be opened
	data []byte // nil unless it was read ahead
}

// runLength counts the regular files that children start with. Anything else is a run of its own.
func runLength(children []child) int {
	if end := slices.IndexFunc(children, func(c child) bool { return !c.kind.IsRegular() }); end >= 0 {
		return max(end, 1)
	}
	return len(children)
}

// walkAhead walks regular files of dir, each lot of them while the next is read.
func (w *walker) walkAhead(dir *folder, run []child) {
	var ready []listedFile
	for children := range slices.Chunk(run, filesAhead) {
		next := w.judge(dir, children)
		var readers errgroup.Group
		for files := range slices.Chunk(next, filesPerReader) {
			readers.Go(func() error {
				for i, f := range files {
					if f.skip == "" && w.ctx.Err() == nil {
						files[i].data = smallContent(f.path)
					}
				}
				return w.ctx.Err()
			})
		}
		w.walkReady(ready)
		if readers.Wait() != nil || w.halted() != nil {
			return
		}
		ready = next
	}
	w.walkReady(ready)
}

// judge goes by the files' names, as walkFound does.
func (w *walker) judge(dir *folder, children []child) []listedFile {
	files := make([]listedFile, 0, len(children))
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
		case f.data == nil:
			w.readFile(f.item, f.path)
		default:
			f.item.size = int64(len(f.data))
			w.settle(f.item, w.readOpened(f.item, content{Reader: bytes.NewReader(f.data), stored: sectionOf(f.data), path: f.path}))
		}
	}
}

// smallContent returns nil for a file that is large or empty, has been replaced
// or fails. That is then read the usual way, which also words the error.
func smallContent(path string) []byte {
	// A link or a FIFO may have taken the file's place.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > smallFileSize {
		return nil
	}
	data := make([]byte, info.Size()+1) // The spare byte shows a file that has grown.
	if n, err := io.ReadAtLeast(file, data, len(data)-1); err == nil && n < len(data) {
		return data[:n]
	}
	return nil
}
