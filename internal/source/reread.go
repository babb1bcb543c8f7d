package source

import (
	"context"
	"crypto/sha256"
	"io"
	"iter"
	"path/filepath"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
)

// A ChangedError reports a file whose bytes have changed since its entries were made.
type ChangedError struct{ File string }

func (e ChangedError) Error() string {
	return label.Escape(e.File) + " changed while it was being read"
}

// changed returns the [ChangedError] for e. It also deletes the cache, since a stale cached entry may be the cause.
func (l *List) changed(e *naming.Entry) error {
	if l.saving.Wait(); l.cache != nil {
		l.cache.Forget()
	}
	return ChangedError{filepath.Clean(l.placeOf(e).file)}
}

// A place is where on disk the bytes of an entry are; see [naming.Note.File].
type place struct {
	file  string
	plain bool
}

func (l *List) placeOf(e *naming.Entry) place {
	if e.Offset < notKept {
		return l.places[notKept-1-e.Offset]
	}
	return place{e.File, e.Plain}
}

// readAgain reads a plain file from disk, and checks it against the entry's hash.
func (l *List) readAgain(e *naming.Entry) ([]byte, error) {
	file, err := disk{}.open(l.placeOf(e).file)
	if err != nil {
		return nil, l.changed(e)
	}
	defer file.Close()
	data := make([]byte, e.Size+1) // The spare byte shows a file that has grown.
	n, _ := io.ReadFull(file, data)
	if data = data[:n]; sha256.Sum256(data) != e.Sum {
		return nil, l.changed(e)
	}
	return data, nil
}

// Fetch makes the needed entries available to [List.Bytes]. For those whose bytes were not kept, it reads their
// archives or compressed files again.
func (l *List) Fetch(ctx context.Context, needed iter.Seq[*naming.Entry]) error {
	wanted, archives := map[string]*naming.Entry{}, onlyFiles{}
	for e := range needed {
		if at := l.placeOf(e); e.Offset <= notKept && !at.plain {
			wanted[e.Path], archives[filepath.Clean(at.file)] = e, true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	spec := l.spec
	spec.Guide, l.reread = archives, make(map[*naming.Entry]int64, len(wanted))
	err := Walk(ctx, spec, func(f File) error {
		e := wanted[f.Path]
		if e == nil || sha256.Sum256(f.Data) != e.Sum {
			return f.lackOfRoom()
		}
		delete(wanted, f.Path)
		at, err := l.spool.Put(f.Data)
		l.reread[e] = at.Offset
		return err
	})
	for _, e := range wanted {
		if err == nil {
			return l.changed(e)
		}
	}
	return err
}

// onlyFiles is a [Guide] that reads only the given paths on disk.
type onlyFiles map[string]bool

func (onlyFiles) Folder(string, bool) (children []string, narrow bool) { return nil, false }
func (o onlyFiles) File(path, _ string) bool                           { return o[path] }
