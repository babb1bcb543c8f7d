// Package cache keeps the entries of folders and archives between runs, so that a run reads only the files whose
// stamps have changed. It reports no errors: if loading or saving fails, the files are simply read again.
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

// MinAge is how long a file must have been unchanged to be cached. It is far more than a tick of a file system's
// clock, within which a file could change again and keep its stamp.
const MinAge = 3 * time.Second

// A Cache serves one read of the sources. It keeps one cache file for each source.
type Cache struct {
	// Dir is the folder of the cache files.
	Dir string
	// Reread ignores the saved entries. The new ones are still saved.
	Reread bool
	// Began is when the read began. It must be no later than the opening of the first source file.
	Began time.Time

	sources  []*Source
	hasCtime map[uint64]bool // by device
}

// A File is a file on disk that entries were made from.
type File struct {
	Label string
	Stamp stamp.Stamp
	// Plain says that the file has one entry, whose bytes are exactly the file's.
	Plain bool
	// First and End are the range of its entries in the list of all entries.
	First, End int
}

// A Source is the cache of one folder or archive. A nil Source finds and keeps nothing.
type Source struct {
	cache *Cache
	path  string // of its file in the cache
	seal  string // see [write]

	known   map[string]*File // by label
	entries []naming.Entry   // the entries of the files in known
	kept    []File           // to be saved; their ranges refer to the list passed to Save
	learned bool             // kept has a file that known lacks
}

// Open loads the cache of a source. The key must cover everything that the entries depend on, apart from the files'
// content. A new key gets a cache file of its own, while a new version replaces the file saved under the key.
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

// build identifies this executable, since any change to the program may change the entries.
var build = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	path, _ := os.Executable()
	program, err := os.Stat(path)
	if err != nil || info == nil {
		return rand.Text()
	}
	return fmt.Sprint(info, program.Size(), program.ModTime().UnixNano())
})

// Find returns the cached file for a label if the file at path still has the same stamp, or else nil. It follows a
// link at path only with follow. It is safe for concurrent use, even during [Source.Keep].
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

// Entries returns the entries of a file that [Source.Find] returned.
func (s *Source) Entries(f *File) []naming.Entry { return s.entries[f.First:f.End] }

// Keep marks a file to be saved, provided that any later change will show in its stamp. The stamp must have been taken
// before the file was read.
func (s *Source) Keep(f File, path string) {
	// Distrust a ctime in whole seconds: such a file system is old, or invents its times.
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

// Save writes the cache files. It takes all the entries of this read, and does not change them.
func (c *Cache) Save(entries []*naming.Entry) {
	for _, s := range c.sources {
		// Do not cache a file with an unreadable entry, since the error may be temporary.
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

// Forget deletes the cache files of the opened sources.
func (c *Cache) Forget() {
	for _, s := range c.sources {
		_ = os.Remove(s.path)
	}
}
