package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
	"github.com/puzzleq/puzzleq/internal/test"
)

func stampOf(path string) stamp.Stamp {
	file := test.Must(os.Open(path))
	defer file.Close()
	return stamp.OfOpen(int(file.Fd()))
}

func newFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "1.in")
	test.Check(t, os.WriteFile(path, []byte("edited"), 0o600))
	return path
}

// save caches one file, with an entry that does not match the file's present bytes.
func save(c *Cache, version, path string) {
	c.Open("key", version).Keep(File{Label: "1.in", Stamp: stampOf(path), Plain: true, End: 1}, path)
	c.Save([]*naming.Entry{{Path: "1.in", Size: 6, Note: naming.NoteOf("")}})
}

func isFound(dir, version, path string) bool {
	return (&Cache{Dir: dir}).Open("key", version).Find("1.in", path, false) != nil
}

// An edit within the same clock tick as the read does not change the file's stamp.
func TestEditInTheSameTickAsTheReadingIsSeen(t *testing.T) {
	path := newFile(t)
	changed := time.Unix(0, stampOf(path).Changed)
	for age, trusted := range map[time.Duration]bool{-time.Hour: false, 0: false, 2 * time.Second: false, MinAge: true} {
		dir := t.TempDir()
		if save(&Cache{Dir: dir, Began: changed.Add(age)}, "", path); isFound(dir, "", path) != trusted {
			t.Errorf("a file that was read at the age of %v is trusted: %t", age, !trusted)
		}
	}
}

func TestEachPartOfAStampCounts(t *testing.T) {
	path := newFile(t)
	for part, change := range map[string]func(*stamp.Stamp){
		"": func(*stamp.Stamp) {}, "size": func(s *stamp.Stamp) { s.Size++ }, "mtime": func(s *stamp.Stamp) { s.Modified++ },
		"ctime": func(s *stamp.Stamp) { s.Changed-- }, "inode": func(s *stamp.Stamp) { s.ID.Inode++ }, "device": func(s *stamp.Stamp) { s.ID.Device++ },
	} {
		c, was := &Cache{Dir: t.TempDir(), Began: time.Now().Add(time.Hour)}, stampOf(path)
		change(&was)
		c.Open("key", "").Keep(File{Label: "1.in", Stamp: was}, path)
		if c.Save(nil); isFound(c.Dir, "", path) != (part == "") {
			t.Errorf("with another %q, the file is found: %t", part, part != "")
		}
	}
}

func TestFileOfAnotherVersionIsIgnored(t *testing.T) {
	path, dir := newFile(t), t.TempDir()
	save(&Cache{Dir: dir, Began: time.Now().Add(time.Hour)}, "1", path)
	if !isFound(dir, "1", path) || isFound(dir, "2", path) {
		t.Error("the version of the source does not count")
	}
	defer func(own func() string) { build = own }(build)
	if build = func() string { return "another" }; isFound(dir, "1", path) {
		t.Error("the build does not count")
	}
}

func TestFileSystemWithoutARealCtimeIsNotTrusted(t *testing.T) {
	path := newFile(t)
	inSeconds := stampOf(path)
	inSeconds.Changed -= inSeconds.Changed % int64(time.Second)
	// A file system with no reliable ctime, like FAT or a network: /dev on macOS, and /proc on Linux.
	foreign := map[string]string{"linux": "/proc/version", "darwin": os.DevNull}[runtime.GOOS]
	for path, s := range map[string]stamp.Stamp{path: inSeconds, foreign: stampOf(foreign)} {
		c := &Cache{Dir: t.TempDir(), Began: time.Now().Add(time.Hour)}
		c.Open("key", "").Keep(File{Label: "1.in", Stamp: s}, path)
		if c.Save(nil); len(test.Must(os.ReadDir(c.Dir))) > 0 {
			t.Errorf("%s was kept", path)
		}
	}
}

func TestCacheIsPrivateAndBounded(t *testing.T) {
	path, dir, now := newFile(t), filepath.Join(t.TempDir(), "cache"), time.Now().Add(time.Hour)
	save(&Cache{Dir: dir, Began: now}, "", path)
	own := test.Must(filepath.Glob(dir + "/*"))[0]
	if test.Must(os.Stat(dir)).Mode().Perm() != 0o700 || test.Must(os.Stat(own)).Mode().Perm() != 0o600 {
		t.Error("other users can read it")
	}
	add := func(name string, size int64, idle time.Duration) {
		path := filepath.Join(dir, name)
		test.Check(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, size), os.Chtimes(path, now, now.Add(-idle))))
	}
	expect := func(others ...string) {
		t.Helper()
		if save(&Cache{Dir: dir, Began: now}, "", path); !isFound(dir, "", path) {
			t.Error("the file in use is gone")
		}
		if got := test.Must(fs.Glob(os.DirFS(dir), "other*")); !slices.Equal(got, others) {
			t.Errorf("%q are left, want %q", got, others)
		}
	}
	test.Check(t, os.Chtimes(own, now, now.Add(-2*maxIdle)))
	add("other-idle", 1, maxIdle+time.Hour)
	add("other-weekly", 1, 7*24*time.Hour)
	expect("other-weekly")
	add("other-large", maxBytes, 24*time.Hour)
	expect("other-large")
}
