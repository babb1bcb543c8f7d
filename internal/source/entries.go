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
	// notKept is the Offset of an entry whose bytes are not in the spool. An Offset below it encodes an index into
	// [List.places].
	notKept = -1
	// largeFile is the size from which a plain file is not spooled but read again from disk, to save room in TMPDIR.
	largeFile = 64 << 10
)

// A List holds the entries of the sources, and gives access to their bytes. The caller must close it.
type List struct {
	Entries []*naming.Entry
	// Sources has the label of each source: its entries have that label or lie under it. The label is "" for a source
	// whose name is not part of its entries' labels.
	Sources map[string]bool

	spec       Spec
	bareUpload string // the name of an uploaded archive, if the labels omit it
	spool      spool.Spool
	// reread has the offsets of the bytes that [List.Fetch] has added to the spool.
	reread map[*naming.Entry]int64
	// places locates the files that were not read because the cache had their entries.
	places []place
	cache  *cache.Cache // nil for none
	saving sync.WaitGroup
}

// ListOf returns a List of entries that [Spec.Look] made with onDisk set.
func ListOf(spec Spec, entries []*naming.Entry) *List {
	return &List{Entries: entries, Sources: spec.labels(), spec: spec}
}

// ReadOptions adjusts [Read].
type ReadOptions struct {
	// OnlyList keeps no bytes, and leaves the cache as it is.
	OnlyList bool
	// Progress, if set, is told the number of entries so far.
	Progress func(entries int)
	// Cache, if set, supplies the entries of unchanged files, and is updated afterwards.
	Cache *cache.Cache
}

// Read lists every entry of the sources. An error in a file or an archive is recorded in its entry, and reading goes
// on. Read itself fails if [Walk] does, or if TMPDIR has no room.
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

// lackOfRoom returns an error if f could not be read because a temporary file failed. That is not the fault of f, so
// it ends the whole read.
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

// Bytes returns the content of an entry that has a Sum. If the list is from a cache or from [ListOf], call
// [List.Fetch] first.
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

// Lend supplies the bytes of an entry that did not come from the sources, such as a file already stored in the batch.
func (l *List) Lend(e *naming.Entry, data []byte) error {
	at, err := l.spool.Put(data)
	e.Offset, e.Size = at.Offset, at.Size
	return err
}

// IsLooseUpload reports whether the source is an upload of individual files. An archive that is uploaded alone stands
// for the whole batch, and is not loose.
func (l *List) IsLooseUpload() bool {
	_, isUpload := l.spec.upload()
	return isUpload && !l.Sources[""]
}

// Close waits until the cache is saved, and frees the temporary file.
func (l *List) Close() {
	l.saving.Wait()
	l.spool.Close()
}
