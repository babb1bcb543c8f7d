package source_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/internal/test"
)

const (
	maze       = "2 2\n/\\\n\\/\n0 0\n"
	otherMaze  = "2 2\n//\n//\n0 0\n" // of the same size
	mazeAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
)

// A noted is an entry with its bytes, and without the fields that locate them.
type noted struct {
	Entry naming.Entry
	Data  string
}

// nights reads sources again and again, each time long after their last change.
type nights struct {
	*testing.T
	dir string // of the cache
}

func newNights(t *testing.T) nights { return nights{t, filepath.Join(t.TempDir(), "cache")} }

func (n nights) cache() *cache.Cache {
	return &cache.Cache{Dir: n.dir, Began: time.Now().Add(time.Hour)}
}

// read checks that the cache changes no entry, and returns the paths of the inputs and answers that came from it.
func (n nights) read(spec source.Spec, c *cache.Cache) (spared []string) {
	n.Helper()
	want, _ := n.list(spec, nil)
	got, spared := n.list(spec, c)
	if !reflect.DeepEqual(want, got) {
		n.Fatalf("entries of %q (-read +cached):\n%s", spec.Paths, cmp.Diff(want, got))
	}
	// c pretends that an hour has passed, so wait for the next tick of the file system's clock.
	probe := filepath.Join(filepath.Dir(n.dir), "probe")
	now := func() time.Time {
		test.Check(n, os.WriteFile(probe, []byte("x"), 0o600))
		return test.Must(os.Stat(probe)).ModTime()
	}
	began := now()
	test.Await(n, "a tick", func() bool { return now().After(began) })
	return spared
}

func (n nights) list(spec source.Spec, c *cache.Cache) (all []noted, spared []string) {
	list := test.Must(source.Read(n.Context(), spec, source.ReadOptions{Cache: c}))
	defer list.Close()
	stored := slices.DeleteFunc(slices.Clone(list.Entries), func(e *naming.Entry) bool { return e.Sum == [32]byte{} })
	test.Check(n, list.Fetch(n.Context(), slices.Values(stored)))
	for _, e := range list.Entries {
		one := noted{Entry: *e}
		if one.Entry.Offset = 0; e.Sum != [32]byte{} {
			if one.Data = string(test.Must(list.Bytes(e))); e.Offset < -1 {
				spared = append(spared, e.Path)
			}
		}
		all = append(all, one)
	}
	return all, spared
}

func (n nights) expect(spec source.Spec, spared ...string) {
	n.Helper()
	if got := n.read(spec, n.cache()); !slices.Equal(got, spared) {
		n.Errorf("%q came from the cache, want %q", got, spared)
	}
}

// overwrite keeps the file's inode and its time of modification.
func overwrite(path, body string) {
	was := test.Must(os.Stat(path)).ModTime()
	test.MustDo(errors.Join(os.WriteFile(path, []byte(body), 0o644), os.Chtimes(path, was, was)))
}

func TestOnlyWhatHasChangedIsReadAgain(t *testing.T) {
	t.Parallel()
	swap := func(path, body string) {
		was := test.Must(os.Stat(path)).ModTime()
		test.MustDo(errors.Join(os.WriteFile(path+".new", []byte(body), 0o644), os.Chtimes(path+".new", was, was), os.Rename(path+".new", path)))
	}
	for name, edit := range map[string]func(path, body string){"same size and mtime": overwrite, "swapped by a rename": swap} {
		t.Run(name, func(t *testing.T) {
			n := newNights(t)
			dir := dirOf(t, plain("1.in", maze), plain("2.in", maze), plain("a.tar", tarOf(plain("3.in", maze))), plain("b/4.in.gz", gzipOf(maze)))
			n.expect(paths(dir))
			n.expect(paths(dir), "1.in", "2.in", "a.tar/3.in", "b/4.in.gz")
			edit(dir+"/1.in", otherMaze)
			edit(dir+"/a.tar", tarOf(plain("3.in", otherMaze)))
			n.expect(paths(dir), "2.in", "b/4.in.gz")
			n.expect(paths(dir), "1.in", "2.in", "a.tar/3.in", "b/4.in.gz")

			n.expect(paths(dir + "/a.tar"))
			n.expect(paths(dir+"/a.tar"), "3.in")
			edit(dir+"/a.tar", tarOf(plain("3.in", maze)))
			n.expect(paths(dir + "/a.tar"))
		})
	}
}

func TestFolderThatIsSwappedIsReadAgain(t *testing.T) {
	t.Parallel()
	n, dir := newNights(t), dirOf(t, plain("now/1.in", maze), plain("next/1.in", otherMaze))
	then := time.Now().Add(-time.Hour)
	test.MustDo(errors.Join(os.Chtimes(dir+"/now/1.in", then, then), os.Chtimes(dir+"/next/1.in", then, then)))
	n.expect(paths(dir + "/now"))
	test.MustDo(errors.Join(os.Rename(dir+"/now", dir+"/past"), os.Rename(dir+"/next", dir+"/now")))
	n.expect(paths(dir + "/now"))
}

func TestFileThatWasReadWhileItWasYoungIsReadAgain(t *testing.T) {
	t.Parallel()
	n, began := newNights(t), time.Now()
	spec := paths(dirOf(t, plain("1.in", maze)))
	n.read(spec, &cache.Cache{Dir: n.dir, Began: began})
	n.expect(spec)
}

func TestEntriesThatDependOnOtherFilesAreNotTakenFromTheCache(t *testing.T) {
	t.Parallel()
	zipped, volumes := zipOf(plain("1.in", maze)), rar5.volumes(30, plain("1.in", maze), plain("2.in", maze))
	n, dir := newNights(t), dirOf(t, plain("s.zip.001", zipped[:50]), plain("s.zip.002", zipped[50:]), plain("sub/1.ans", "secret"),
		plain("r.part1.rar", volumes[0]), plain("r.part2.rar", volumes[1]), plain("t.zip", maze), plain("t.ans", mazeAnswer))
	away := t.TempDir() + "/away"
	for _, change := range []func() error{
		func() error { return nil },
		func() error { return errors.Join(os.Remove(dir+"/s.zip.002"), os.Remove(dir+"/r.part2.rar")) },
		func() error { return errors.Join(os.Rename(dir+"/sub", away), os.Symlink(away, dir+"/sub")) },
		func() error { return os.WriteFile(away+"/1.ans", []byte("another secret"), 0o644) },
		func() error { return errors.Join(os.Remove(dir+"/sub"), os.Rename(away, dir+"/sub")) },
	} {
		test.Check(t, change())
		n.read(paths(dir), n.cache())
		n.read(paths(dir+"/t.zip"), n.cache()) // it is no archive, and brings its answer along
	}
}

func TestArchiveWithAFaultIsReadAgain(t *testing.T) {
	t.Parallel()
	n, spec := newNights(t), onDisk(t, "a.tar", tarOf(plain("1.in", maze), plain("2.in", maze))[:1540])
	n.expect(spec)
	n.expect(spec)
}

func TestEachSourceHasItsOwnCache(t *testing.T) {
	t.Parallel()
	small, large := zipOf(plain("1.in", maze)), tarOf(plain("1.in", maze), plain("notes.pdf", noise(64<<10)))
	n, dir := newNights(t), dirOf(t, plain("a.tar", large), plain("b/1.in", maze), plain("c.tar", large), plain("d.zip", small))
	n.expect(paths(dir+"/a.tar", dir+"/b", dir+"/d.zip"))
	n.expect(paths(dir+"/a.tar", dir+"/b", dir+"/c.tar", dir+"/d.zip"), "a.tar/1.in", "b/1.in")
}

func TestBytesAreFoundWhereAPathLeavesALinkedFolder(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, plain("real/bin/x", ""), symlink("link", "real/bin"),
		plain("real/t/1.in", maze), plain("real/t/2.in.gz", gzipOf(maze)), plain("real/t/3.in", strings.Repeat("1 1\n/\n", 11_000)))
	n, spec := newNights(t), paths(dir+"/link/../t")
	n.expect(spec)
	n.expect(spec, "1.in", "2.in.gz", "3.in")
}

func TestLackOfRoomIsNotBlamedOnACachedFile(t *testing.T) {
	inner := zipWith(stored, plain("notes.pdf", noise(5<<20)), plain("1.in", maze))
	n, spec := newNights(t), onDisk(t, "outer.tar", tarOf(plain("inner.zip", inner)))
	n.expect(spec)
	t.Setenv("TMPDIR", n.dir+"/none")
	list := test.Must(source.Read(t.Context(), spec, source.ReadOptions{Cache: n.cache()}))
	defer list.Close()
	if err := list.Fetch(t.Context(), slices.Values(list.Entries[1:])); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("got %v, want an error that names TMPDIR", err)
	}
}

func TestCacheThatCannotBeUsedMeansReadingEverything(t *testing.T) {
	t.Parallel()
	n, spec := newNights(t), paths(dirOf(t, plain("1.in", maze), plain("1.ans", mazeAnswer)))
	n.expect(spec)
	saved := test.Must(filepath.Glob(n.dir + "/*"))[0]
	whole := test.Must(os.ReadFile(saved))
	for at := 0; at < len(whole); at += 37 {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			test.Check(t, os.WriteFile(saved, damaged, 0o600))
			n.expect(spec)
		}
	}
	n.expect(spec, "1.ans", "1.in")

	for what, c := range map[string]*cache.Cache{"reread": {Dir: n.dir, Reread: true}, "unwritable": {Dir: saved + "/below"}} {
		if c.Began = n.cache().Began; n.read(spec, c) != nil {
			t.Errorf("%s: the cache was used", what)
		}
	}
	n.expect(spec, "1.ans", "1.in")
}

func TestFileThatChangesAfterItWasLookedUpIsNoticed(t *testing.T) {
	t.Parallel()
	for name, wrap := range map[string]func(string) string{"1.in": func(s string) string { return s }, "1.in.gz": gzipOf} {
		n, dir := newNights(t), dirOf(t, plain(name, wrap(maze)), plain("2.in", maze))
		n.expect(paths(dir))
		list := test.Must(source.Read(t.Context(), paths(dir), source.ReadOptions{Cache: n.cache()}))
		overwrite(dir+"/"+name, wrap(otherMaze))
		err := list.Fetch(t.Context(), slices.Values(list.Entries))
		if err == nil {
			_, err = list.Bytes(list.Entries[0])
		}
		if list.Close(); !errors.Is(err, source.ChangedError{File: dir + "/" + name}) {
			t.Errorf("%s: got %v", name, err)
		}
		n.expect(paths(dir)) // the cache may have been what was wrong
	}
}

// TestCacheChangesNoEntry edits files whose entries depend on other files, on links, or on how they are named.
func TestCacheChangesNoEntry(t *testing.T) {
	t.Parallel()
	const strict = "validator_flags: case_sensitive\n"
	zipped, volumes := zipOf(plain("1.in", maze), plain("1.in", otherMaze)), rar5.volumes(60, plain("1.in", maze), plain("1.ans", mazeAnswer))
	bodies := map[string][]string{
		"p/data/1.in": {maze, otherMaze, ""}, "p/data/1.ans": {mazeAnswer, "secret"}, "p/data/big.in": {strings.Repeat("1 1\n/\n", 11_000), maze},
		"p/problem.yaml": {strict, "name: p\n"}, "p/data/testdata.yaml": {strict}, "p/data/notes.txt": {"text"},
		"p/data/t.zip": {zipped, zipped[:100], zipOf(), maze, zipOf(plain("testdata.yaml", "x: y"), plain("in.tar", tarOf(plain("2.in", maze))))},
		"p/data/t.ans": {mazeAnswer}, "p/data/s.zip.001": {zipped[:100]}, "p/data/s.zip.002": {zipped[100:], "cut"},
		"p/data/r.part1.rar": volumes[:1], "p/data/r.part2.rar": {strings.Join(volumes[1:], "")}, "p/data/sub/2.ans": {"secret"}, "q/1.in": {maze},
	}
	names := slices.Sorted(maps.Keys(bodies))
	for seed := range uint64(6) {
		rng, n, dir := rand.New(rand.NewPCG(seed, 0)), newNights(t), dirOf(t, plain("p/data/t.zip", zipped), plain("p/data/q/2.in", maze), plain("q/1.in", maze), symlink(".again", "."))
		for i := range 40 * (seed % 2) { // enough to be read ahead
			test.Check(t, os.WriteFile(fmt.Sprintf("%s/p/data/0%d.in", dir, i), []byte(maze), 0o644))
		}
		data, spared := dir+"/p/data", 0
		specs := []source.Spec{
			paths(dir), paths(data), paths(data + "/t.zip"), paths(data+"/t.zip", dir+"/q"), paths(data+"/t.zip", data), paths(data, dir+"/q"),
			{Paths: []string{data, dir + "/q"}, Bases: []string{data, dir}}, {Paths: []string{data}, Root: dir}, {Paths: []string{data}, Kind: "game"},
			{Paths: []string{dir + "/.again/q"}, Root: dir + "/.again"}, {Paths: []string{dir + "/q", dir + "/.again/q"}, Root: dir + "/.again"},
			{Paths: []string{data}, Rules: naming.NewRules([]string{"big*"}, []string{"1.ans"})}, {Paths: []string{data}, MaxFileSize: 1000},
			{Paths: []string{data}, Rules: test.Must(naming.Rules{}.WithAnswers([]string{"*.in=notes.txt"}))},
		}
		for range 12 {
			for range 5 {
				name := names[rng.IntN(len(names))]
				path := dir + "/" + name
				switch _, err := os.Stat(path); {
				case err != nil || rng.IntN(2) == 0:
					test.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
					test.Check(t, os.WriteFile(path, []byte(bodies[name][rng.IntN(len(bodies[name]))]), 0o644))
				case rng.IntN(2) == 0:
					test.Check(t, os.Remove(path))
				default:
					// A link takes the place of the file, or of its folder, in which it keeps its stamp.
					if strings.Contains(name, "/sub/") {
						path = filepath.Dir(path)
					}
					away := t.TempDir() + "/away"
					test.Check(t, errors.Join(os.Rename(path, away), os.Symlink(away, path)))
				}
			}
			for _, spec := range specs {
				spared += len(n.read(spec, n.cache()))
			}
		}
		if spared == 0 {
			t.Errorf("seed %d: the cache was never used", seed)
		}
	}
}
