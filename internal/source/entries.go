package source

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/spool"
)

const (
	// notKept is the Offset of an entry whose bytes are not in the spool.
	notKept = -1
	// largeFile is the size from which a file on disk is read again, so that a folder needs little room in TMPDIR.
	largeFile = 64 << 10
	// lotFiles is enough work to be worth a goroutine.
	lotFiles = 512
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
	// Another core notes one lot of files while the walk reads the next.
	var lot, noted []File
	var files int
	var noter errgroup.Group
	err := Walk(ctx, spec, func(f File) error {
		if _, noRoom := errors.AsType[spoolError](f.Err); noRoom {
			return fmt.Errorf("%s %w", f.Path, f.Err) // the file is not at fault
		}
		if files++; progress != nil {
			progress(files)
		}
		isSmall := len(f.Data) < largeFile
		if isSmall {
			f.Data = bytes.Clone(f.Data)
		}
		if lot = append(lot, f); isSmall && len(lot) < lotFiles {
			return nil
		}
		if err := noter.Wait(); err != nil {
			return err
		}
		if lot, noted = noted[:0], lot; !isSmall {
			return l.add(noted, keep) // its bytes are only lent
		}
		noter.Go(func() error { return l.add(noted, keep) })
		return nil
	})
	if err = cmp.Or(noter.Wait(), err); err == nil {
		err = l.add(lot, keep)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

func (l *List) add(files []File, keep bool) error {
	// In one piece, since the collector takes far longer over millions of separate ones.
	entries := make([]naming.Entry, len(files))
	for i, f := range files {
		e := &entries[i]
		*e = l.spec.Look(f, f.Plain && f.Size >= largeFile)
		if l.Entries = append(l.Entries, e); keep && !e.Plain && e.Sum != [sha256.Size]byte{} {
			at, err := l.spool.Put(f.Data)
			if e.Offset = at.Offset; err != nil {
				return err
			}
		}
	}
	return nil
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
