// Package cache keeps the entries of folders and archives between runs, so that a run reads only the files whose
// stamps have changed. It reports no errors: what cannot be loaded or saved is only read again.
package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// MinAge is far more than a tick of a file system's clock. A younger file could change again and keep its stamp.
const MinAge = 3 * time.Second

// A Cache serves one reading. It has a file for each source.
type Cache struct {
	// Dir has the files.
	Dir string
	// Reread ignores what they hold. They are still saved.
	Reread bool
	// Began is no later than the opening of the first file.
	Began time.Time

	sources  []*Source
	hasCtime map[uint64]bool // by device
}

// A File is one on disk that has yielded entries.
type File struct {
	Label string
	Stamp stamp.Stamp
	// Plain says that it is the bytes of its only entry.
	Plain bool
	// First and End are where its entries lie in their list.
	First, End int
}

// A Source is what is known of one folder or archive. Nil knows and keeps nothing.
type Source struct {
	cache *Cache
	path  string // of its file in the cache
	seal  string // see [write]

	known   map[string]*File // by label
	entries []naming.Entry   // those of known
	kept    []File           // with the entries of this reading
	learned bool             // kept has a file that known lacks
}

// Open loads a source. The key has all but the files' own content that its entries depend on.
// Unlike a new key, a new version replaces what was saved.
func (c *Cache) Open(key, version string) *Source {
	s := &Source{cache: c, path: filepath.Join(c.Dir, fmt.Sprintf("%x", sha256.Sum256([]byte(key)))), seal: build() + key + version}
	if c.sources = append(c.sources, s); c.Reread {
		return s
	}
	if files, entries, err := read(s.path, s.seal); err == nil {
		s.known, s.entries = make(map[string]*File, len(files)), entries
		s.kept = make([]File, 0, len(files))
		for i := range files {
			s.known[files[i].Label] = &files[i]
		}
	}
	return s
}

// build tells this program from every other, since any change of it may change an entry.
var build = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	path, _ := os.Executable()
	program, err := os.Stat(path)
	if err != nil || info == nil {
		return rand.Text()
	}
	return fmt.Sprint(info, program.Size(), program.ModTime().UnixNano())
})

// Find returns the file of a label, if what is at path still has its stamp. Only with follow may that
// be a link. It is safe for concurrent use, also beside [Source.Keep].
func (s *Source) Find(label, path string, follow bool) *File {
	if s == nil {
		return nil
	}
	f, flags := s.known[label], unix.AT_SYMLINK_NOFOLLOW
	if follow {
		flags = 0
	}
	var now unix.Stat_t
	if f == nil || unix.Fstatat(unix.AT_FDCWD, path, &now, flags) != nil || stamp.Of(&now) != f.Stamp {
		return nil
	}
	return f
}

// Entries returns those of a file that was found.
func (s *Source) Entries(f *File) []naming.Entry { return s.entries[f.First:f.End] }

// Keep notes a file for the next reading, if any change of it will show in its stamp. That was taken before the file was read.
func (s *Source) Keep(f File, path string) {
	// A file system that counts whole seconds is old, or only makes its times up.
	if s == nil || f.Stamp.Changed%int64(time.Second) == 0 || f.Stamp.Age(s.cache.Began) < MinAge || !s.cache.keepsCtime(f.Stamp.ID.Device, path) {
		return
	}
	if s.kept = append(s.kept, f); !s.learned {
		known := s.known[f.Label]
		s.learned = known == nil || known.Stamp != f.Stamp
	}
}

func (c *Cache) keepsCtime(device uint64, path string) bool {
	has, asked := c.hasCtime[device]
	if !asked {
		if c.hasCtime == nil {
			c.hasCtime = map[uint64]bool{}
		}
		var system unix.Statfs_t
		has = unix.Statfs(path, &system) == nil && hasCtime(&system)
		c.hasCtime[device] = has
	}
	return has
}

// Save takes the list of this reading, which it does not change.
func (c *Cache) Save(entries []*naming.Entry) {
	for _, s := range c.sources {
		// The trouble may pass, as that of a disk does.
		s.kept = slices.DeleteFunc(s.kept, func(f File) bool {
			return slices.ContainsFunc(entries[f.First:f.End], func(e *naming.Entry) bool { return e.Unreadable })
		})
		switch {
		case len(s.kept) == 0:
			_ = os.Remove(s.path)
		case s.learned || len(s.kept) != len(s.known):
			_ = write(s.path, s.seal, s.kept, entries)
		default:
			_ = os.Chtimes(s.path, time.Time{}, c.Began) // so that it counts as used
		}
		*s = Source{path: s.path}
	}
	if len(c.sources) > 0 {
		trim(c.Dir, c.Began)
	}
}

// Forget deletes the files of the sources.
func (c *Cache) Forget() {
	for _, s := range c.sources {
		_ = os.Remove(s.path)
	}
}
