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
	// A lot is enough work to be worth a goroutine.
	lotFiles, lotBytes = 512, 1 << 20
	// maxCopied bounds the memory that the lots take together.
	maxCopied = 4 << 20
	pathBytes = 32 << 10
)

// noters make entries of files on every core, while the walk reads on.
type noters struct {
	list *List
	keep bool
	// Entries and their paths come in large pieces, since the collector takes far longer over millions of separate ones.
	blank []naming.Entry
	paths strings.Builder
	next  *lot
	spare sync.Pool
	group *errgroup.Group
	// spooling keeps the bytes of a lot together.
	spooling sync.Mutex
}

// A lot is files with the entries to fill in.
type lot struct {
	files   []File
	entries []*naming.Entry
	data    []byte // behind that of the files
}

// newNoters also returns a context that ends when they have failed.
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

// start has the next lot noted.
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
