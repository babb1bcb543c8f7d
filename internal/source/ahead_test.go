package source_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

// manyFiles returns more files than a walk reads ahead at once.
func manyFiles() []file {
	files := make([]file, 700)
	for i := range files {
		files[i] = plain(fmt.Sprintf("%03d.in", i), strings.Repeat("/", i))
	}
	return files
}

// asking is a guide that narrows nothing.
type asking func(path string) bool

func (asking) Folder(string, bool) ([]string, bool) { return nil, false }
func (a asking) File(path, _ string) bool           { return a(path) }

func TestReadingAheadChangesNoEntry(t *testing.T) {
	t.Parallel()
	split := zipOf(pair...)
	dir := dirOf(t, append(manyFiles(), plain("010.md", "x"), plain("020.zip", zipOf(pair...)), plain("030.in.gz", gzipOf("x")),
		plain("040.zip.001", split[:100]), plain("040.zip.002", split[100:]), plain("050.large", noise(100<<10)), plain("060\n.in", "x"),
		plain("070.zip", "\x00"), plain("080/1.in", "x"), symlink("690.link", "001.in"))...)
	for _, spec := range []source.Spec{
		paths(dir), paths(dir+"/300.in", dir, dir+"/400.in"),
		{Paths: []string{dir}, Rules: excluding("*7.in"), MaxFileSize: 600},
	} {
		ahead := walk(t, spec)
		spec.Guide = asking(func(string) bool { return true }) // a guide turns off reading ahead
		if diff := cmp.Diff(walk(t, spec), ahead, cmp.Comparer(func(a, b error) bool { return fmt.Sprint(a) == fmt.Sprint(b) })); diff != "" {
			t.Errorf("entries (-one by one +ahead):\n%s", diff)
		}
	}
}

func TestGuideIsAskedBeforeAFileIsRead(t *testing.T) {
	t.Parallel()
	spec := paths(dirOf(t, manyFiles()...))
	spec.Guide = asking(func(path string) bool {
		test.Check(t, os.WriteFile(path, []byte("new"), 0o644))
		return true
	})
	for _, e := range walk(t, spec) {
		if string(e.Data) != "new" {
			t.Fatalf("%s was read too early", e.Path)
		}
	}
}

func TestReadingAheadIsBoundedAndEndsWithTheWalk(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, manyFiles()...)
	var last source.File
	err := source.Walk(t.Context(), paths(dir), func(e source.File) error {
		if last = e; e.Err != nil {
			return io.EOF
		}
		return os.RemoveAll(dir + "/550.in")
	})
	if !errors.Is(err, io.EOF) || last.Path != "550.in" || !errors.Is(last.Err, os.ErrNotExist) {
		t.Errorf("ended with %v at %s (%v)", err, last.Path, last.Err)
	}
}
