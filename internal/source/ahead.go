package source

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// Where many regular files follow each other in a folder, other goroutines read
// the small ones ahead of the walk. Which of them to open is decided first, on
// the walk's goroutine, and their entries keep their order.

const (
	// filesInLoad is enough work to be worth a goroutine.
	filesInLoad = 64
	// loadsAhead keeps several cores busy, or gives a disk several requests
	// at once. The loads hold about 10 MiB at most.
	loadsAhead = 8
	// maxMisses is how many files of a load may prove not to be small before the
	// rest are left to the walk, so that few in a folder of large ones are opened twice.
	maxMisses = 8
	// maxNameLength is that of a name in a folder, in bytes.
	maxNameLength = 255
)

// A load is some neighbouring files of a folder, which one goroutine reads.
type load struct {
	files   []loadedFile
	data    []byte
	reading sync.WaitGroup
}

type loadedFile struct {
	item       item
	name, path string
	skip       string // the reason, if it is not to be opened
	whole      bool   // it was read, and lies in the load's data
	start, end int
}

// runLength counts the regular files that children start with. Anything else is a run of its own.
func runLength(children []child) int {
	if end := slices.IndexFunc(children, func(c child) bool { return !c.kind.IsRegular() }); end >= 0 {
		return max(end, 1)
	}
	return len(children)
}

// walkAhead walks a run of dir, or reports false if that is better done one by one.
func (w *walker) walkAhead(dir *folder, files []child) bool {
	// A guide must be asked about a file just before it is read. A path that
	// is too long must fail here as it does everywhere else.
	if len(files) <= filesInLoad || !w.onDisk || w.guide != nil || len(dir.path)+len("/")+maxNameLength >= unix.PathMax {
		return false
	}
	fd, err := unix.Open(dir.path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	w.walkLoads(dir, openFolder{fd: fd, local: isLocal(fd)}, files)
	return true
}

func (w *walker) walkLoads(dir *folder, opened openFolder, files []child) {
	var started []*load
	ctx, cancel := context.WithCancel(w.ctx)
	defer func() {
		cancel()
		for _, l := range started {
			l.reading.Wait()
		}
	}()
	for len(files)+len(started) > 0 && w.halted() == nil {
		if n := min(len(files), filesInLoad); n > 0 && len(started) < loadsAhead {
			l := w.plan(dir, files[:n])
			l.reading.Go(func() { l.read(ctx, opened) })
			files, started = files[n:], append(started, l)
			continue
		}
		w.walkLoad(started[0])
		w.loads.put(started[0])
		started = slices.Delete(started, 0, 1)
	}
}

// plan judges files by their names, as walkFound does.
func (w *walker) plan(dir *folder, files []child) *load {
	l := w.loads.take()
	if l == nil {
		l = new(load)
	}
	l.files, l.data = l.files[:0], l.data[:0]
	for _, c := range files {
		it, path := dir.locate(c)
		if !w.reachedBefore(path) {
			skip := w.reasonToSkip(it, cmp.Or(dir.skip, w.rules.Clutter(dir.context, c.name)))
			l.files = append(l.files, loadedFile{item: it, name: c.name, path: path, skip: skip})
		}
	}
	return l
}

func (l *load) read(ctx context.Context, dir openFolder) {
	for i, misses := 0, 0; i < len(l.files) && misses < maxMisses && ctx.Err() == nil; i++ {
		f := &l.files[i]
		if f.skip != "" {
			continue
		}
		f.start = len(l.data)
		if l.data, f.whole = dir.appendSmall(l.data, f.name); !f.whole {
			misses++
		}
		f.end = len(l.data)
	}
}

func (w *walker) walkLoad(l *load) {
	l.reading.Wait()
	for _, f := range l.files {
		switch {
		case w.halted() != nil:
			return
		case f.skip != "":
			w.emit(f.item, Entry{Skip: f.skip})
		case f.whole:
			w.readSmall(f.item, f.path, l.data[f.start:f.end])
		default:
			w.readFile(f.item, f.path)
		}
	}
}
