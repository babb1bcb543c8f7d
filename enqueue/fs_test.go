package enqueue_test

import (
	"archive/zip"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
)

//go:embed testdata/embedded
var embedded embed.FS

func fileSystemsOf(t *testing.T, files []file) []fs.FS {
	inMemory, zipped := fstest.MapFS{}, zipOf(files...)
	for _, f := range files {
		inMemory[f.name] = &fstest.MapFile{Data: []byte(f.body)}
	}
	return []fs.FS{inMemory, os.DirFS(string(folderOf(t, files...))), test.Must(zip.NewReader(strings.NewReader(zipped), int64(len(zipped))))}
}

func TestFSGivesTheRowsOfTheDisk(t *testing.T) {
	const rows = `SELECT concat_ws(' ', path, version, sha256, expected_path, missing) FROM files WHERE batch = $1
		UNION ALL SELECT concat_ws(' ', path, reason) FROM skipped WHERE batch = $1`
	site := newIdleSite(t)
	files := []file{
		{"a/gone.in", open}, {"a/1.in", ring}, {"a/1.ans", ringAnswer}, {"a/.hidden", ring}, {"a/main.cpp", garbage}, {"a/2.in.gz", gzipOf(open)},
		{"b/all.zip", zipOf(file{"3.in", board}, file{"3.out", boardAnswer})}, {"b/cut.zip", zipOf(file{"4.in", ring})[:50]},
		{"p/data/invalid_input/5.in", garbage}, {"p/data/secret/6.in", ring},
	}
	for i, options := range []enqueue.Options{
		{Paths: []string{"."}, Sync: true}, {Paths: []string{"a/1.in"}}, {Paths: []string{"a", "b/all.zip"}, Exclude: []string{"*.gz"}},
		{Paths: []string{"p/data"}}, {Paths: []string{"a"}, Root: ".", Include: []string{"1.*"}, Sync: true},
	} {
		for _, files := range [][]file{files, files[1:]} {
			dir, s, fromDisk := folderOf(t, files...), site.forBatch(t, fmt.Sprint(i)), options
			fromDisk.Name, fromDisk.Paths, fromDisk.FS = s.batch, nil, nil
			for _, path := range options.Paths {
				fromDisk.Paths = append(fromDisk.Paths, dir.path(path))
			}
			if options.Root != "" {
				fromDisk.Root = dir.path(options.Root)
			}
			summary, want := s.enqueue(fromDisk), s.query(rows)
			for _, options.FS = range fileSystemsOf(t, files) {
				options.Name = fmt.Sprintf("%d in a %T", i, options.FS)
				s.batch = options.Name
				s.same(s.batch, summary.Tally, s.enqueue(options).Tally)
				s.expect(rows, want...)
			}
		}
	}
}

func TestFSHasNoOrigin(t *testing.T) {
	s := newIdleSite(t)
	for _, want := range []string{"fs", "fs-2"} {
		s.same("batch", want, s.enqueue(enqueue.Options{FS: embedded}).Batch)
	}
	s.batch = s.enqueue(enqueue.Options{FS: embedded, Paths: []string{"testdata/embedded/1.in"}}).Batch
	s.same("batch", "1.in", s.batch)
	s.expectFiles("1.in v1 queued 1.ans")
	s.expect(`SELECT sources[1] FROM runs WHERE batch = $1`, "fs:testdata/embedded/1.in")
}

func TestFSCannotBeWatched(t *testing.T) {
	if err := (enqueue.WatchOptions{Options: enqueue.Options{FS: embedded}}).Validate(); err == nil {
		t.Error("Validate gave no error")
	}
}
