package source_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestDirectory(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, plain("b/1.in", "one"), symlink("a.in", "b/1.in"), symlink("b/up", ".."), symlink("c", "b"),
		symlink("dangling.in", "gone"), symlink("self.in", "self.in"), symlink(".root", "/"))
	test.Check(t, syscall.Mkfifo(filepath.Join(dir, "pipe.in"), 0o644))
	expect(t, paths(dir), ".root - hidden file", "a.in = one", "b/1.in = one", "b/up ! is a symlink loop", "c/1.in = one", "c/up ! is a symlink loop",
		"dangling.in ! is a symlink to a file that does not exist", "pipe.in - not a regular file", "self.in ! is a symlink loop")
}

func TestUnreadableFiles(t *testing.T) {
	t.Parallel()
	// Permissions do not stop root, but removal after the listing does.
	dir := dirOf(t, plain("1.in", ""), plain("2.in", ""), plain("3/a.in", ""), plain("4.in", ""))
	var got []string
	test.Check(t, source.Walk(t.Context(), paths(dir), func(e source.File) error {
		got = append(got, fmt.Sprint(e.Path, " ", errors.Is(e.Err, fs.ErrNotExist)))
		return errors.Join(os.RemoveAll(dir+"/2.in"), os.RemoveAll(dir+"/3"))
	}))
	if want := "[1.in false 2.in true 3 true 4.in false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	failing := io.MultiReader(strings.NewReader(noise(1000)), iotest.ErrReader(&fs.PathError{Err: syscall.EIO}))
	expect(t, source.Spec{Paths: []string{"-"}, Stdin: failing}, "stdin ! cannot be read: input/output error")
}

func TestFIFOInAFilesPlaceDoesNotBlock(t *testing.T) {
	t.Parallel()
	for _, files := range [][]file{manyFiles(), {plain("1.in", "x"), plain("699.in", "x")}} {
		dir := dirOf(t, files...)
		fifo := filepath.Join(t.TempDir(), "fifo")
		test.Check(t, syscall.Mkfifo(fifo, 0o644))
		writer := test.Must(os.OpenFile(fifo, os.O_RDWR, 0)) // which keeps a read from ending
		defer writer.Close()
		var last source.File
		test.Check(t, source.Walk(t.Context(), paths(dir), func(e source.File) (err error) {
			if last.Path == "" {
				err = os.Rename(fifo, dir+"/699.in")
			}
			last = e
			return err
		}))
		if last.Skip != source.SkipSpecial {
			t.Errorf("got %+v", last)
		}
	}
}

func TestEntriesTellTheirFile(t *testing.T) {
	split := zipOf(plain("1.in", "x"))
	files := []file{
		plain("t/1.ans", "x"), plain("t/1.in", "x"), plain("t/2.in.gz", gzipOf("x")), symlink("t/3.in", "1.in"), symlink("t/4.in", "gone"),
		plain("t/5.in", "too large"), plain("t/a.cpp", "x"), plain("t/b.tar", tarOf(plain("1.in", "x"), hardLink("2.in", "1.in"))),
		plain("t/c.zip.001", split[:50]), plain("t/c.zip.002", split[50:]),
	}
	t.Chdir(dirOf(t, files...))
	origins := func(spec source.Spec) (got []string) {
		spec.MaxFileSize = 5
		for _, e := range walk(t, spec) {
			got = append(got, fmt.Sprint(strings.TrimPrefix(e.OnDisk, "./"), " ", e.Plain))
		}
		return got
	}
	for want, spec := range map[string]source.Spec{
		"t/1.ans true,t/1.in true,t/2.in.gz false,t/3.in true,t/4.in false,t/5.in false,t/a.cpp false," +
			"t/b.tar false,t/b.tar false,t/c.zip.001 false,t/c.zip.002 false": paths("./t/"),
		"t//1.in true,t//1.ans true":          paths("./t//1.in"),
		"t/1.ans true,gone false,t/1.in true": {List: strings.NewReader("./t/1.ans\n./gone")},
	} {
		if got := strings.Join(origins(spec), ","); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, spec := range []source.Spec{onStdin("x"), uploaded(false, files[1]), {FS: os.DirFS("."), Paths: []string{"t/3.in"}}} {
		if got := origins(spec); len(got) != 1 || got[0] != " false" {
			t.Errorf("%+v: got %q", spec, got)
		}
	}
}

func TestSeveralSourcesKeepTheirPrefixes(t *testing.T) {
	dir := dirOf(t, plain("a/1.in", "a"), plain("x/b/1.in", "b"), plain("c.zip", zipOf(plain("1.in", "c"))), plain("d.in", "d"))
	t.Chdir(dir)
	spec := paths("./a/", dir+"/x/b", "c.zip", "-", "d.in", "a/1.in", "a")
	spec.Stdin = strings.NewReader(tarOf(plain("1.in", "s")))
	expect(t, spec, "a/1.in = a", "x/b/1.in = b", "c.zip/1.in = c", "stdin/1.in = s", "d.in = d")
}

func TestList(t *testing.T) {
	dir := dirOf(t, plain("a/1.in", "one"), plain("a/README.md", ""), plain(".git/x.in", "x"), plain("new\nline.in", "two"), plain("z.zip", zipOf(plain("1.in", "z"))))
	t.Chdir(dir)
	list := func(text string) source.Spec { return source.Spec{List: strings.NewReader(text)} }
	expect(t, list("\ufeff./a/1.in\r\n\r\na\na/README.md\n"+dir+"/a/1.in\n.git/x.in\ngone.in\nz.zip"),
		"a/1.in = one", "a/README.md - document", ".git/x.in - hidden file", "gone.in ! cannot be read: no such file", "z.zip/1.in = z")
	expect(t, list(".\n./a\n./a/1.in\n"), ".git/x.in - hidden file", "a/1.in = one", "a/README.md - document", `new\x0aline.in = two`, "z.zip/1.in = z")
	expect(t, list(dir+"/.git/x.in"), dir+"/.git/x.in = x")
	expect(t, list("a/1.in\x00z.zip\x00"), "list ! holds NUL bytes")
	expect(t, list(strings.Repeat("n", 100_000)), "list ! holds a line too long")
	expect(t, source.Spec{List: strings.NewReader("new\nline.in\x00a/1.in\x00"), Null: true}, `new\x0aline.in = two`, "a/1.in = one")
	expect(t, source.Spec{List: io.MultiReader(strings.NewReader("a/1.in\na"), iotest.ErrReader(io.ErrUnexpectedEOF))}, "a/1.in = one", "list ! is truncated")
}

func TestAnswersBesideNamedFiles(t *testing.T) {
	t.Chdir(dirOf(t, plain("a/1.in", "i"), plain("a/1.ANS", "o"), plain("a/2.in", "j"), plain("a/2.ans", "p"), plain("a/1.out/x.in", "x"),
		plain("b/in/1.txt", "k"), plain("b/out/1.txt", "q"), plain("b/out/2.txt", "r"), plain("c/1.in", "l"), symlink("c/1.ans", "gone")))
	expect(t, paths("a/1.in"), "1.in = i", "1.ANS = o")
	expect(t, paths("a/2.in", "a/2.ans", "a/1.in"), "2.in = j", "2.ans = p", "1.in = i", "1.ANS = o")
	expect(t, paths("a/1.in", "b/in/1.txt"), "a/1.in = i", "b/in/1.txt = k", "a/1.ANS = o", "b/out/1.txt = q")
	expect(t, paths("b/in/1.txt"), "1.txt = k")
	expect(t, paths("c/1.in"), "1.in = l", "1.ans ! is a symlink to a file that does not exist")
	expect(t, source.Spec{Paths: []string{"a/1.in"}, Rules: excluding("*.ans")}, "1.in = i", "1.ANS - excluded")
	expect(t, source.Spec{List: strings.NewReader("./a/2.in\nb/in/1.txt\na/1.in\na/2.ans\n")},
		"a/2.in = j", "b/in/1.txt = k", "a/1.in = i", "a/2.ans = p", "a/1.ANS = o", "b/out/1.txt = q")
}

func TestDirectFIFOIsAStream(t *testing.T) {
	t.Parallel()
	fifo := filepath.Join(t.TempDir(), "pipe")
	test.Check(t, syscall.Mkfifo(fifo, 0o644))
	written := make(chan error)
	go func() { written <- os.WriteFile(fifo, []byte(zipOf(plain("1.in", "x"))), 0o644) }()
	expect(t, paths(fifo), "1.in = x")
	test.Check(t, <-written)
}

func TestStdinRedirectedFromAFile(t *testing.T) {
	t.Parallel()
	stdin := test.Must(os.Open(onDisk(t, "a", "already read"+zipOf(plain("1.in", "x"))).Paths[0]))
	defer stdin.Close()
	test.Must(stdin.Seek(int64(len("already read")), io.SeekStart))
	expect(t, source.Spec{Paths: []string{"-"}, Stdin: stdin}, "1.in = x")
}

func TestVisitErrorEndsTheWalk(t *testing.T) {
	t.Parallel()
	inner := plain("a.zip", zipOf(pair...))
	calls := 0
	err := source.Walk(t.Context(), paths(dirOf(t, plain("a.tar", tarOf(inner, inner)), plain("b.in", ""))), func(source.File) error {
		calls++
		return io.EOF
	})
	if !errors.Is(err, io.EOF) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

// stuckReader cancels the walk from inside a read that outlasts it.
type stuckReader struct {
	cancel  func()
	release <-chan struct{}
}

func (r stuckReader) Read([]byte) (int, error) {
	r.cancel()
	<-r.release
	return 0, io.EOF
}

func TestCancelWhileBlocked(t *testing.T) {
	t.Parallel()
	for _, specOf := range []func(io.Reader) source.Spec{
		func(r io.Reader) source.Spec { return source.Spec{Paths: []string{"-"}, Stdin: r, Rules: excluding()} },
		func(r io.Reader) source.Spec { return source.Spec{List: r, Rules: excluding()} },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		err := source.Walk(ctx, specOf(stuckReader{cancel, t.Context().Done()}), func(e source.File) error {
			return fmt.Errorf("unexpected entry %+v", e)
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
