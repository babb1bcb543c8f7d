package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/internal/spool"
)

const (
	// notKept is the Offset of an entry whose bytes are not in the spool. A lower one points into [List.places].
	notKept = -1
	// largeFile is the size from which a file on disk is read again, so that a folder needs little room in TMPDIR.
	largeFile = 64 << 10
)

// A List is the entries of the sources, and the way to their bytes. Its owner closes it.
type List struct {
	Entries []*naming.Entry
	// Sources has the label that the entries of each source have, or are under. That is "" for one whose name they lack.
	Sources map[string]bool

	spec       Spec
	bareUpload string // the name of an uploaded archive that labels lack
	spool      spool.Spool
	// reread has the offsets of the bytes that [List.Fetch] has added to the spool.
	reread map[*naming.Entry]int64
	// places has the files that were not read, since the cache had their entries.
	places []place
	cache  *cache.Cache // nil for none
	saving sync.WaitGroup
}

// ListOf is for entries that [Spec.Look] has noted on disk.
func ListOf(spec Spec, entries []*naming.Entry) *List {
	return &List{Entries: entries, Sources: spec.labels(), spec: spec}
}

// ReadOptions adjusts [Read].
type ReadOptions struct {
	// OnlyList keeps no bytes, and leaves the cache as it is.
	OnlyList bool
	// Progress, if set, is told the number of entries so far.
	Progress func(entries int)
	// Cache, if set, has the entries of the files that have not changed, and gets those of this reading.
	Cache *cache.Cache
}

// Read lists every entry of the sources. Trouble with a file or an archive is noted
// in its entry, and the reading goes on. It fails for lack of room in TMPDIR.
func Read(ctx context.Context, spec Spec, o ReadOptions) (*List, error) {
	l := ListOf(spec, nil)
	spec.cache = o.Cache
	spec.Found = func(name string, bare bool) {
		if bare {
			name, l.bareUpload = "", name
		}
		l.Sources[name] = true
	}
	noters, noting := newNoters(ctx, l, !o.OnlyList)
	err := Walk(noting, spec, func(f File) error {
		if err := f.lackOfRoom(); err != nil {
			return err
		}
		if f.Known != nil {
			l.addKnown(f)
		} else {
			l.Entries = append(l.Entries, noters.add(f))
		}
		if o.Progress != nil {
			o.Progress(len(l.Entries))
		}
		return nil
	})
	if err = cmp.Or(noters.finish(), err); err != nil {
		l.Close()
		return nil, err
	}
	if o.Cache != nil && !o.OnlyList {
		l.cache = o.Cache
		entries := l.Entries
		l.saving.Go(func() { l.cache.Save(entries) })
	}
	return l, nil
}

// lackOfRoom returns the error of a file that is not itself at fault, and so ends the reading.
func (f File) lackOfRoom() error {
	if _, noRoom := errors.AsType[spoolError](f.Err); noRoom {
		return fmt.Errorf("%s %w", f.Path, f.Err)
	}
	return nil
}

func (l *List) addKnown(f File) {
	l.places = append(l.places, place{f.OnDisk, f.Plain})
	for i := range f.Known {
		f.Known[i].Offset = notKept - int64(len(l.places))
		l.Entries = append(l.Entries, &f.Known[i])
	}
}

// Bytes returns the content of an entry that has a Sum. If the list is from a cache or from [ListOf], call [List.Fetch] first.
func (l *List) Bytes(e *naming.Entry) ([]byte, error) {
	offset, found := l.reread[e]
	if !found {
		offset = e.Offset
	}
	if offset <= notKept {
		return l.readAgain(e)
	}
	return l.spool.Get(spool.Extent{Offset: offset, Size: e.Size})
}

// Lend gives the list the bytes of an entry that it has not read.
func (l *List) Lend(e *naming.Entry, data []byte) error {
	at, err := l.spool.Put(data)
	e.Offset, e.Size = at.Offset, at.Size
	return err
}

// IsLooseUpload reports an upload that does not stand for a whole batch, as a lone archive does.
func (l *List) IsLooseUpload() bool {
	_, isUpload := l.spec.upload()
	return isUpload && !l.Sources[""]
}

// Close gives back the room on disk, and waits until the cache is saved.
func (l *List) Close() {
	l.saving.Wait()
	l.spool.Close()
}
