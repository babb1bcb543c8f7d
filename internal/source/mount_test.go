package source_test

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func mapOf(files ...file) fstest.MapFS {
	m := fstest.MapFS{}
	for _, f := range files {
		if m[f.name] = (&fstest.MapFile{Data: []byte(f.body)}); f.kind == tar.TypeSymlink {
			m[f.name].Mode = fs.ModeSymlink
		}
	}
	return m
}

func zipFSOf(files ...file) fs.FS {
	data := zipOf(files...)
	return test.Must(zip.NewReader(strings.NewReader(data), int64(len(data))))
}

func linesOf(t *testing.T, spec source.Spec, list string) (lines []string) {
	if list != "" {
		spec.List = strings.NewReader(list)
	}
	test.Check(t, spec.Validate())
	for _, e := range walk(t, spec) {
		lines = append(lines, fmt.Sprintf("%s %.20q %d %t %t %q %v", e.Path, e.Data, e.Size, e.Direct, e.Root, e.Skip, e.Err))
	}
	return lines
}

func TestFSWalksLikeTheDisk(t *testing.T) {
	whole := zipOf(plain("1.in", "in parts"), plain("inner.tgz", gzipOf(tarOf(plain("2.in", "nested")))))
	files := []file{
		plain("t/a/1.in", "one"), plain("t/b/2.in.gz", gzipOf("two")), plain("t/solid.7z", fixture("solid.7z")),
		plain("t/s.zip.001", whole[:90]), plain("t/s.zip.002", whole[90:]), plain("t/lacks.zip.001", whole[:90]),
		plain("t/far.tar", tarOf(plain("big", strings.Repeat("x", 5<<20)), plain("1.in", "far"), symlink("2.in", "1.in"))),
		symlink("t/link.in", "a/1.in"), symlink("t/c", "a"), symlink("t/a/up", ".."), symlink("t/b/3.in", "../c/up/c/1.in"),
		symlink("t/self", "self"), symlink("t/ping", "pong"), symlink("t/pong", "ping"), symlink("t/dangling", "none"),
	}
	for i := range 100 {
		files = append(files, plain(fmt.Sprintf("t/many/%d.in", i), "many"))
	}
	dir := dirOf(t, files...)
	for _, c := range []struct{ paths, root, list string }{
		{paths: "."}, {paths: "t/"}, {paths: "./t/a/1.in"}, {paths: "t/a t/b t/a/1.in"}, {paths: "t/c"}, {paths: "t/self t/dangling"},
		{paths: "t/s.zip.001"}, {paths: "t/s.zip.002"}, {paths: "t/a", root: "."}, {paths: "t/c/1.in", root: "t/a"},
		{list: "t/a/1.in\nt/b\nt/none\n"}, {list: "t/a/1.in\nt/b\n", root: "t/a"},
	} {
		t.Chdir(dir)
		spec := source.Spec{Paths: strings.Fields(c.paths), Root: c.root}
		want := linesOf(t, spec, c.list)
		t.Chdir(t.TempDir())
		for _, spec.FS = range []fs.FS{mapOf(files...), os.DirFS(dir), zipFSOf(files...)} {
			if diff := cmp.Diff(want, linesOf(t, spec, c.list)); diff != "" {
				t.Errorf("%+v in a %T (-disk +FS):\n%s", c, spec.FS, diff)
			}
		}
	}
}

func TestFSNeverReachesTheDisk(t *testing.T) {
	dir := dirOf(t, plain("1.in", "on disk"))
	t.Chdir(dir)
	files := mapOf(symlink("absolute", dir+"/1.in"), symlink("above", "../1.in"))
	for _, path := range []string{"1.in", dir, "../1.in", ""} {
		if err := (source.Spec{FS: files, Paths: []string{path}}).Validate(); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: %v", path, err)
		}
	}
	expect(t, source.Spec{FS: files, Paths: []string{"."}}, "above ! is a symlink to a file that does not exist", "absolute ! is a symlink to a file that does not exist")
	expect(t, source.Spec{FS: files, List: strings.NewReader("1.in\n" + dir)}, "1.in ! cannot be read: no such", dir+" ! cannot be read: no such")
}

// bareFS has no method but Open, and refuses what is named locked.
type bareFS struct{ files fs.FS }

func (b bareFS) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "locked") {
		return nil, fs.ErrPermission
	}
	return b.files.Open(name)
}

func TestBareFS(t *testing.T) {
	files := mapOf(plain("1.in", "one"), symlink("2.in", "1.in"), symlink("a", "."), plain("locked.in", ""), plain("locked/1.in", ""))
	expect(t, source.Spec{FS: bareFS{files}, Paths: []string{"."}}, "1.in = one", "2.in = one", "a ! is a link to a folder",
		"locked ! cannot be read: permission denied", "locked.in ! cannot be read: permission denied")
}
