package enqueue_test

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

// Two puzzle files, each with its right answer.
const (
	ring       = "2 2\n/\\\n\\/\n0 0\n"
	ringAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	open       = "2 1\n//\n0 0\n"
	openAnswer = "Maze #1:\nThere are no cycles.\n\n"

	board       = "3 1\nX X\n1 1 3 1\n0 0 0 0\n0 0\n"
	boardAnswer = "Board #1:\nPair 1: 1 segments.\n\n"
	// garbage is nothing like a puzzle or an answer.
	garbage = "lorem ipsum\n"
)

type file struct{ name, body string }

func addToTar(w *tar.Writer, files ...file) {
	for _, f := range files {
		test.MustDo(w.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.body)), Mode: 0o644, Format: tar.FormatGNU}))
		test.Must(io.WriteString(w, f.body))
	}
	test.MustDo(w.Flush())
}

func tarOf(files ...file) string {
	var out strings.Builder
	w := tar.NewWriter(&out)
	addToTar(w, files...)
	test.MustDo(w.Close())
	return out.String()
}

func zipOf(files ...file) string { return zipWithFlags(0, files...) }

func zipWithFlags(flags uint16, files ...file) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, f := range files {
		test.Must(io.WriteString(test.Must(w.CreateHeader(&zip.FileHeader{Name: f.name, Flags: flags})), f.body))
	}
	test.MustDo(w.Close())
	return out.String()
}

func gzipOf(data string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	test.Must(io.WriteString(w, data))
	test.MustDo(w.Close())
	return out.String()
}

// A folder is a source on disk that a test edits between runs.
type folder string

func folderOf(t *testing.T, files ...file) folder {
	dir := folder(t.TempDir())
	dir.write(files...)
	return dir
}

func (dir folder) path(name string) string { return filepath.Join(string(dir), name) }

func (dir folder) write(files ...file) {
	for _, f := range files {
		test.MustDo(os.MkdirAll(filepath.Dir(dir.path(f.name)), 0o755))
		test.MustDo(os.WriteFile(dir.path(f.name), []byte(f.body), 0o644))
	}
}

func (dir folder) remove(names ...string) {
	for _, name := range names {
		test.MustDo(os.Remove(dir.path(name)))
	}
}

func (dir folder) rename(from, to string) { test.MustDo(os.Rename(dir.path(from), dir.path(to))) }
