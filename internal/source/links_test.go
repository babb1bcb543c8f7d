package source_test

import (
	"archive/tar"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/source"
)

// withoutHardLinks replaces each hard link with a copy of its target, which looks the same to a walk.
func withoutHardLinks(files []file) []file {
	files = slices.Clone(files)
	for i, link := range files {
		if link.kind == tar.TypeLink {
			files[i] = files[slices.IndexFunc(files, func(f file) bool { return f.name == link.body })]
			files[i].name = link.name
		}
	}
	return files
}

// everySource returns the same files as every kind of source. The labels in a nested archive start with "inner/".
func everySource(t *testing.T, files []file) map[string]source.Spec {
	symlinksOnly := withoutHardLinks(files)
	dir := dirOf(t, symlinksOnly...)
	specs := map[string]source.Spec{
		"folder": paths(dir), "DirFS": {FS: os.DirFS(dir), Paths: []string{"."}}, "MapFS": {FS: mapOf(symlinksOnly...), Paths: []string{"."}},
	}
	tarball := tarOf(files...)
	for name, data := range map[string]string{
		"tar": tarball, "tar.gz": gzipOf(tarball), "zip": zipWith(stored, symlinksOnly...), "7z": sevenZipOf(symlinksOnly...), "rar": rar5.of(files...),
	} {
		specs[name+" file"] = onDisk(t, "a", data)
		specs[name+" piped"] = onStdin(data)
		specs[name+" uploaded"] = uploaded(false, plain("a", data))
		specs[name+" nested"] = onStdin(zipWith(stored, plain("inner", data)))
	}
	return specs
}

func TestLinksResolveAlikeInEverySource(t *testing.T) {
	t.Parallel()
	const loop, dangling = " ! is a symlink loop", " ! is a symlink to a file that does not exist"
	one := plain("t/1.in", "one")
	for name, c := range map[string]struct {
		files   []file
		exclude []string
		want    []string // besides one
	}{
		"before and after the target": {
			files: []file{symlink("a/1.in", "../t/1.in"), one, symlink("t/2.in", "./1.in"), hardLink("3.in", "t/1.in")},
			want:  []string{"a/1.in = one", "t/2.in = one", "3.in = one"},
		},
		"far into a stream": {
			files: []file{plain("a.pdf", strings.Repeat("x", 6<<20)), one, hardLink("2.ans", "t/1.in")},
			want:  []string{"a.pdf - document", "2.ans = one"},
		},
		"chains": {
			files: []file{symlink("a.in", "b.in"), symlink("b.in", ".c"), symlink(".c", "t/1.in"), one},
			want:  []string{"a.in = one", "b.in = one", ".c - hidden file"},
		},
		"hard link to a symlink": {
			files: []file{one, plain("u/1.in", "other"), symlink("t/2.in", "1.in"), hardLink("u/2.in", "t/2.in")},
			want:  []string{"u/1.in = other", "t/2.in = one", "u/2.in = other"},
		},
		"dangling": {
			files: []file{one, symlink("t/1.ans", "gone"), symlink("a.in", "t/1.ans"), symlink("b.in", "gone/../t/1.in"), symlink("c.cpp", "gone")},
			want:  []string{"t/1.ans" + dangling, "a.in" + dangling, "b.in" + dangling, "c.cpp - program code"},
		},
		"loops of files": {
			files: []file{one, symlink("self", "self"), symlink("ping", "pong"), symlink("pong", "ping")},
			want:  []string{"self" + loop, "ping" + loop, "pong" + loop},
		},
		"to clutter, and named like it": {
			files: []file{one, plain(".store/x", "x"), symlink("a.in", ".store/x"), symlink("b", ".store"), symlink("c.cpp", "t/1.in")},
			want:  []string{".store/x - hidden file", "a.in = x", "b/x = x", "c.cpp - program code"},
		},
		"to an archive": {
			files: []file{one, plain("z/a.tgz", gzipOf(tarOf(plain("1.in", "x"), hardLink("2.in", "1.in")))), symlink("b", "z/a.tgz"), symlink("c", "z")},
			want:  []string{"z/a.tgz/1.in = x", "z/a.tgz/2.in = x", "b/1.in = x", "b/2.in = x", "c/a.tgz/1.in = x", "c/a.tgz/2.in = x"},
		},
		"to a folder": {
			files: []file{symlink("a", "t/"), one, plain("t/d/2.in", "two"), plain("t/d.in", "d"), plain("t2.in", "2"), symlink("t/3.in", "d/2.in"), hardLink("t/4.in", "t2.in")},
			want: []string{
				"t/d/2.in = two", "t/d.in = d", "t2.in = 2", "t/3.in = two", "t/4.in = 2",
				"a/1.in = one", "a/d/2.in = two", "a/d.in = d", "a/3.in = two", "a/4.in = 2",
			},
		},
		"through a folder": {
			files: []file{one, plain("t/d/2.in", "two"), symlink(".d", "t/d"), symlink("a.in", ".d/2.in"), symlink("b.in", ".d/../1.in")},
			want:  []string{"t/d/2.in = two", ".d - hidden file", "a.in = two", "b.in = one"},
		},
		"loops of folders": {
			files: []file{one, symlink("here", "."), symlink("t/d/up", ".."), symlink("a", "t/d")},
			want:  []string{"here" + loop, "t/d/up" + loop, "a/up/1.in = one", "a/up/d" + loop},
		},
		"folders that link to each other": {
			files: []file{one, symlink("t/u", "../u"), symlink("u/t", "../t")},
			want:  []string{"t/u/t" + loop, "u/t/1.in = one", "u/t/u" + loop},
		},
		"clutter and excludes in a linked folder": {
			files:   []file{one, plain("t/a.cpp", "x"), plain("t/.git/x", "x"), symlink("v1.c", "t"), symlink("old", "t"), symlink("b", "t")},
			exclude: []string{"old", "**/b/*.in"},
			want: []string{
				"t/a.cpp - program code", "t/.git/x - hidden file", "v1.c/1.in = one", "v1.c/a.cpp - program code", "v1.c/.git/x - hidden file",
				"old - excluded", "b/1.in - excluded", "b/a.cpp - program code", "b/.git/x - hidden file",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := slices.Sorted(slices.Values(append(c.want, "t/1.in = one")))
			for kind, spec := range everySource(t, c.files) {
				spec.Rules = excluding(c.exclude...)
				var got []string
				for _, e := range walk(t, spec) {
					line, _, _ := strings.Cut(lineOf(e), ";")
					got = append(got, strings.TrimPrefix(line, "inner/"))
				}
				slices.Sort(got)
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%s (-want +got):\n%s", kind, diff)
				}
			}
		})
	}
}

func TestLinksNeverLeaveAnArchive(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, plain("1.in", "on disk"))
	files := []file{symlink("host.in", dir+"/1.in"), symlink("up.in", "../1.in"), symlink("folder", dir)}
	const noFile = " - " + source.SkipLinkNoFile
	expectArchive(t, zipOf(files...), "host.in"+noFile, "up.in"+noFile, "folder"+noFile)
	expectArchive(t, tarOf(hardLink("2.in", dir+"/1.in")), "2.in ! is a hard link to a file that its archive lacks")
	expectArchive(t, tarOf(plain("/t/1.in", "x"), symlink("a", "/t"), hardLink("2.in", "/t/1.in")), "/t/1.in = x", "a/1.in = x", "2.in = x")
}

func TestLinksToFoldersCountAsExpansion(t *testing.T) {
	t.Parallel()
	files := []file{plain("0/1.cpp", "")}
	for i := range 30 {
		files = append(files, symlink(fmt.Sprint(i+1, "/a"), fmt.Sprint("../", i)), symlink(fmt.Sprint(i+1, "/b"), fmt.Sprint("../", i)))
	}
	spec := onStdin(zipOf(files...))
	spec.MaxExpansion = 1
	got := walk(t, spec)
	if last := got[len(got)-1]; !strings.Contains(fmt.Sprint(last.Err), "--max-expansion") {
		t.Errorf("ended with %+v", last)
	}
}

func TestStreamThatBreaksOffKeepsItsWholeMembers(t *testing.T) {
	t.Parallel()
	files := []file{plain("1.in", "x"), hardLink("2.in", "1.in"), plain("3.pdf", noise(100<<10))}
	for _, data := range []string{tarOf(files...), gzipOf(tarOf(files...)), rar5.of(files...)} {
		data = data[:90<<10]
		expectArchive(t, data, "1.in = x", "3.pdf - document", "2.in = x", "stdin ! is truncated")
		failing := io.MultiReader(strings.NewReader(data), iotest.ErrReader(&fs.PathError{Err: io.ErrClosedPipe}))
		expect(t, source.Spec{Paths: []string{"-"}, Stdin: failing}, "1.in = x", "3.pdf - document", "2.in = x", "stdin ! cannot be read")
	}
}

func TestLinksToRepeatedNames(t *testing.T) {
	t.Parallel()
	expectArchive(t, tarOf(
		plain("./a.in", "old"), hardLink("b.in", "./a.in"), symlink("c.in", "a.in"),
		plain("a.in", "new"), hardLink("a.in", "a.in"), hardLink("d.in", "b.in"),
	), "a.in = old", `a.in\#2 = new`, "b.in = old", "d.in = old", "c.in = new", `a.in\#3 = new`)
	expectArchive(t, tarOf(plain("1.in", "old"), hardLink("2.in", "1.in"), plain("2.in", "new"), hardLink("3.in", "2.in")),
		"1.in = old", `2.in\#2 = new`, "2.in = old", "3.in = new")
}

func TestOnlyLinksNeedTheSpoolOfAStreamedTar(t *testing.T) {
	files := []file{plain("a.pdf", strings.Repeat("x", 5<<20)), plain("1.in", "x")}
	t.Setenv("TMPDIR", t.TempDir()+"/missing")
	expect(t, onStdin(tarOf(files...)), "a.pdf - document", "1.in = x")
	expect(t, onStdin(tarOf(append(files, hardLink("2.in", "1.in"))...)), "a.pdf - document", "1.in = x", "2.in ! needs a temporary file")
}

func TestSpecialMembers(t *testing.T) {
	t.Parallel()
	expectArchive(t, tarOf(file{"dir/", "", tar.TypeDir}, file{"pipe.in", "", tar.TypeFifo}, file{"disk.in", "", tar.TypeBlock}),
		"pipe.in - not a regular file", "disk.in - not a regular file")
}
