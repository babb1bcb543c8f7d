package source

import (
	"context"
	"crypto/sha256"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/naming"
)

const (
	// lotFiles and lotBytes are the size of a lot: enough work to be worth a goroutine.
	lotFiles, lotBytes = 512, 1 << 20
	// maxCopied is the largest file that is copied into a lot, which limits memory. The walk waits for a larger one.
	maxCopied = 4 << 20
	pathBytes = 32 << 10
)

// noters turn files into entries on every core, while the walk goes on reading.
type noters struct {
	list *List
	keep bool
	// Entries and paths are allocated in large blocks, since millions of small objects slow the garbage collector.
	blank []naming.Entry
	paths strings.Builder
	next  *lot
	spare sync.Pool
	group *errgroup.Group
	// spooling guards the spool, and keeps the bytes of one lot adjacent in it.
	spooling sync.Mutex
}

// A lot is a group of files that one goroutine handles, with the entries to fill in.
type lot struct {
	files   []File
	entries []*naming.Entry
	data    []byte // backs the Data of the files
}

// newNoters returns the noters for l, and a context that is cancelled if one of them fails.
func newNoters(ctx context.Context, l *List, keep bool) (*noters, context.Context) {
	n := &noters{list: l, keep: keep, next: &lot{}, spare: sync.Pool{New: func() any { return &lot{} }}}
	n.group, ctx = errgroup.WithContext(ctx)
	n.group.SetLimit(runtime.GOMAXPROCS(0))
	return n, ctx
}

// add returns the entry of a file, which is blank until [noters.finish] has returned.
func (n *noters) add(f File) *naming.Entry {
	if len(n.blank) == 0 {
		n.blank = make([]naming.Entry, lotFiles)
	}
	if n.paths.Cap()-n.paths.Len() < len(f.Path) {
		n.paths.Reset()
		n.paths.Grow(pathBytes)
	}
	n.paths.WriteString(f.Path)
	f.Path = n.paths.String()[n.paths.Len()-len(f.Path):]
	e, l, isLent := &n.blank[0], n.next, len(f.Data) > maxCopied
	if n.blank = n.blank[1:]; !isLent {
		l.data = append(l.data, f.Data...)
		f.Data = slices.Clip(l.data[len(l.data)-len(f.Data):])
	}
	l.files, l.entries = append(l.files, f), append(l.entries, e)
	if isLent || len(l.files) == lotFiles || len(l.data) >= lotBytes {
		if noted := n.start(); isLent {
			<-noted
		}
	}
	return e
}

// start hands the current lot to a goroutine. The channel is closed when the lot's entries are filled in.
func (n *noters) start() <-chan struct{} {
	l, noted := n.next, make(chan struct{})
	n.next = n.spare.Get().(*lot)
	n.group.Go(func() error {
		defer close(noted)
		err := n.note(l)
		clear(l.files)
		n.spare.Put(&lot{l.files[:0], l.entries[:0], l.data[:0]})
		return err
	})
	return noted
}

func (n *noters) note(l *lot) error {
	for i, f := range l.files {
		*l.entries[i] = n.list.spec.Look(f, f.Plain && f.Size >= largeFile)
	}
	n.spooling.Lock()
	defer n.spooling.Unlock()
	for i, e := range l.entries {
		if n.keep && !e.Plain && e.Sum != [sha256.Size]byte{} {
			at, err := n.list.spool.Put(l.files[i].Data)
			if e.Offset = at.Offset; err != nil {
				return err
			}
		}
	}
	return nil
}

func (n *noters) finish() error {
	n.start()
	return n.group.Wait()
}
