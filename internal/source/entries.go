package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/spool"
)

const (
	// notKept is the Offset of an entry whose bytes are not in the spool.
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
}

// ListOf is for entries that [Spec.Look] has noted on disk.
func ListOf(spec Spec, entries []*naming.Entry) *List {
	return &List{Entries: entries, Sources: spec.labels(), spec: spec}
}

// Read lists every entry of the sources, and calls progress, if set, with their number so far. Without keep, the list has no bytes.
// Trouble with a file or an archive is noted in its entry, and the reading goes on. It fails for lack of room in TMPDIR.
func Read(ctx context.Context, spec Spec, keep bool, progress func(entries int)) (*List, error) {
	l := ListOf(spec, nil)
	spec.Found = func(name string, bare bool) {
		if bare {
			name, l.bareUpload = "", name
		}
		l.Sources[name] = true
	}
	noters, noting := newNoters(ctx, l, keep)
	err := Walk(noting, spec, func(f File) error {
		if _, noRoom := errors.AsType[spoolError](f.Err); noRoom {
			return fmt.Errorf("%s %w", f.Path, f.Err) // the file is not at fault
		}
		if l.Entries = append(l.Entries, noters.add(f)); progress != nil {
			progress(len(l.Entries))
		}
		return nil
	})
	if err = cmp.Or(noters.finish(), err); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Bytes returns the content of an entry that has a Sum. Unless it came from [Read], call [List.Fetch] first.
func (l *List) Bytes(e *naming.Entry) ([]byte, error) {
	offset, found := l.reread[e]
	if !found {
		offset = e.Offset
	}
	if offset == notKept {
		return readAgain(e)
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

// Close gives back the room on disk.
func (l *List) Close() { l.spool.Close() }
