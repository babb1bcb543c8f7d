package cli_test

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestHostileNamesStayText(t *testing.T) {
	t.Parallel()
	const maze, escapeName = "2 1\n//\n0 0\n", "\x1b[2J\r\n.in"
	root := t.TempDir()
	names := []string{escapeName, "\xb2\xe2.in", "\u202eni.in", "=1+1.in", "../../up.in", root + "/absolute.in", "same.in", "same.in"}
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	add := func(name, body string) {
		test.Check(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(body)), Format: tar.FormatGNU}))
		_, err := w.Write([]byte(body))
		test.Check(t, err)
	}
	for _, name := range names {
		add(name, maze)
	}
	add("\a.in", "2 1\n/\x1b\n")
	add("\a.cpp", "")
	add("\a.zip", "not a zip")
	add("same.ans", "\x1b[2J\xff\x00")
	test.Check(t, w.Close())

	in, out := newInstallation(t), filepath.Join(root, "a", "b", "out")
	run := in.command(t, &archive, "run", "-", "--name", "b").start()
	printed := run.exits(1) + run.stderr.String()
	for _, args := range [][]string{
		{"status", "b"}, {"results"}, {"results", "--format", "json"}, {"show", "b", escapeName}, {"show", "b", `\x07.in`},
		{"show", "b", "same.in"}, {"results", "b", "--out", out},
	} {
		printed += in.output(t, args...)
	}
	harmful := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !utf8.ValidString(printed) || strings.ContainsFunc(printed, harmful) {
		t.Errorf("the output is not plain text: %q", printed)
	}
	contains(t, printed, `\x1b[2J\x0d\x0a.in`, `\xb2\xe2.in`, `same.in\#2`)
	contains(t, in.output(t, "results", "--format", "csv"), `'=1+1.in`)

	written := 0
	test.Check(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if written++; !strings.HasPrefix(path, "a/b/out/") {
				t.Errorf("%s is outside the output folder", path)
			}
		}
		return err
	}))
	if written != len(names) {
		t.Errorf("%d answer files for %d inputs", written, len(names))
	}
}
