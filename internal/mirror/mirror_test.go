package mirror_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/internal/test"
)

// run writes each label as its own answer, checks that all of them survive,
// and returns their paths.
func run(t *testing.T, dir string, labels ...string) []string {
	t.Helper()
	d, err := mirror.Open(dir)
	test.Check(t, err)
	var paths []string
	for _, label := range labels {
		path := test.Must(d.ClaimAnswer(label))
		test.Check(t, d.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, label)
			return err
		}))
		if !filepath.IsLocal(path) || slices.ContainsFunc(paths, func(p string) bool { return strings.EqualFold(p, path) }) {
			t.Fatalf("%q went to %q, after %q", label, path, paths)
		}
		paths = append(paths, path)
	}
	test.Check(t, d.Close())
	for i, path := range paths {
		expectContent(t, filepath.Join(dir, mirror.FileName(path)), labels[i])
	}
	return paths
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func countFiles(t *testing.T, dir string) (count int) {
	t.Helper()
	test.Check(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			count++
		}
		return err
	}))
	return count
}

func TestNames(t *testing.T) {
	t.Parallel()
	var labels, want []string
	for _, c := range [][2]string{
		{"a/1.in", "a/1.ans"}, {"01", "01.ans"}, {"2.in.gz", "2.ans"}, {"test.07", "test.07.ans"}, {"a.zip/1.in", "a.zip/1.ans"},
		{"../a.in", "__/a.ans"}, {"/a.in", "a.ans"}, {"..", "__.ans"}, {`..\\..\\b.in`, `__\\__\\b.ans`}, {"3.in.lz4", "3.ans"},
		{"1.in", "1.ans"}, {"1.IN", "1~2.ans"}, {"1.txt", "1~3.ans"}, {`1.in\#2`, "1~4.ans"}, {"1~2.in", "1~2~2.ans"},
		{"x.in", "x.ans"}, {"X.in", "X~2.ans"}, {"x.ans/1.in", "x.ans~2/1.ans"}, {"y.ans/1.in", "y.ans/1.ans"}, {"y.in", "y~2.ans"},
	} {
		labels, want = append(labels, c[0]), append(want, c[1])
	}
	dir := filepath.Join(t.TempDir(), "new", "out")
	for range 2 {
		if diff := cmp.Diff(want, run(t, dir, labels...)); diff != "" {
			t.Errorf("paths (-want +got):\n%s", diff)
		}
	}
}

func TestFileNameHasItsOwnBytes(t *testing.T) {
	t.Parallel()
	gbk := strings.Repeat("\xc3\xd4", 50)
	for name, want := range map[string]string{
		gbk + "/\x95\\.in": gbk + "/\x95\\.in", `a\xff.in`: `a\xff.in`, "é\u0085.in": "é\u0085.in", "a\n\x00.in": `a\x0a\x00.in`,
	} {
		if got := mirror.FileName(mirror.Safe(label.Escape(name))); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestAnyLabelsStayInsideAndDistinct(t *testing.T) {
	t.Parallel()
	part := rapid.SampledFrom([]string{"a", "A", "/", "/", "..", ".", ".in", ".ans", "~2", "\x00", "\xff", `\`, strings.Repeat("\xb5", 100), strings.Repeat("é", 200), strings.Repeat("deep/", 130)})
	name := rapid.Map(rapid.SliceOfN(part, 0, 5), func(parts []string) string { return label.Escape(strings.Join(parts, "")) })
	for seed := range 25 {
		labels := rapid.SliceOfN(name, 4, 12).Example(seed)
		parent := t.TempDir()
		first := run(t, parent+"/out", labels...)
		if again := run(t, parent+"/out", labels...); !slices.Equal(first, again) || countFiles(t, parent) != len(labels) {
			t.Fatalf("seed %d: %q, and then %q", seed, first, again)
		}
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	t.Parallel()
	dir, outside := t.TempDir(), t.TempDir()
	victim := filepath.Join(outside, "1.ans")
	test.Check(t, errors.Join(os.WriteFile(victim, []byte("kept"), 0o644),
		os.Symlink(outside, dir+"/away"), os.Symlink(".", dir+"/here"), os.Symlink(victim, dir+"/1.ans"), os.Link(victim, dir+"/2.ans")))
	run(t, dir, "away/1.in", "1.in", "here/1.in", "2.in")
	expectContent(t, victim, "kept")
}

func TestFailedWriteKeepsTheEarlierFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run(t, dir, "1.in")
	d, err := mirror.Open(dir)
	test.Check(t, err)
	defer d.Close()
	err = d.Write(test.Must(d.ClaimAnswer("1.txt")), func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		expectContent(t, dir+"/1.ans", "1.in")
		return errors.Join(err, io.ErrNoProgress)
	})
	if !errors.Is(err, io.ErrNoProgress) || countFiles(t, dir) != 1 {
		t.Errorf("got %v and %d files", err, countFiles(t, dir))
	}
	expectContent(t, dir+"/1.ans", "1.in")
	run(t, dir, "1.txt")
}

func TestOpenRefusesAFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if _, err := mirror.Open(filepath.Join(dir, run(t, dir, "1.in")[0])); err == nil {
		t.Error("no error")
	}
}

func TestPrivateFileStaysPrivate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	test.Check(t, os.WriteFile(dir+"/1.ans", nil, 0o600))
	run(t, dir, "1.in")
	if mode := test.Must(os.Stat(dir + "/1.ans")).Mode(); mode != 0o600 {
		t.Errorf("the mode is %v", mode)
	}
}
