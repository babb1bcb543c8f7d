package export_test

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// The layouts are tested in package enqueue, which reads each export back.
func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

const (
	ring, ringAnswer = "2 2\n/\\\n\\/\n0 0\n", "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	open, openAnswer = "2 1\n//\n0 0\n", "Maze #1:\nThere are no cycles.\n\n"
)

type tree map[string]string

// A site is a test installation with one batch, of 1.in and 2.in.
type site struct {
	*testing.T
	db         *store.Store
	url, redis string
}

func newSite(t *testing.T) site {
	t.Parallel()
	url := testenv.DatabaseURL(t)
	s := site{t, test.Must(store.Open(t.Context(), url)), url, testenv.RedisURL(t)}
	t.Cleanup(s.db.Close)
	s.solve(tree{"1.in": ring, "2.in": open})
	return s
}

func (s site) solve(files tree) {
	dir, source := s.TempDir(), fstest.MapFS{}
	for name, text := range files {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	test.Check(s, os.CopyFS(dir, source))
	test.Must(enqueue.Run(s.Context(), s.db, enqueue.Options{Paths: []string{dir}, Name: "b", RedisURL: s.redis}))
	test.Check(s, worker.Run(s.Context(), s.db, worker.Options{RedisURL: s.redis, Drain: true, Poll: 10 * time.Millisecond}))
}

func (s site) export(ctx context.Context, to export.Destination, asOf time.Time, done func(export.Entry)) error {
	return export.Run(ctx, s.db, to, export.Options{Filter: store.Filter{Batch: "b", AsOf: asOf}, Counted: func(int64) {}, Done: done})
}

func expectTree(t *testing.T, dir string, want tree) {
	t.Helper()
	got := tree{}
	test.Check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got[name] = string(test.Must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

func TestExportOfThePast(t *testing.T) {
	s := newSite(t)
	then := test.Must(s.db.Batch(t.Context(), "b")).ActiveAt
	s.solve(tree{"1.in": open, "1.out": ringAnswer, "2.in": open, "3.in": ring})
	dir := t.TempDir()
	test.Check(t, s.export(t.Context(), test.Must(export.ToPath(dir, false)), then, func(export.Entry) {}))
	expectTree(t, dir, tree{"1.in": ring, "1.ans": ringAnswer, "2.in": open, "2.ans": openAnswer})
}

func TestInterruptedExportLeavesNothing(t *testing.T) {
	s := newSite(t)
	dir := t.TempDir()
	test.Check(t, os.WriteFile(filepath.Join(dir, "old.zip"), []byte("last night's"), 0o644))
	var stream bytes.Buffer
	destinations := []export.Destination{export.ToStream(&stream)}
	for _, name := range []string{"folder", "old.zip", "new.tar.zst"} {
		destinations = append(destinations, test.Must(export.ToPath(filepath.Join(dir, name), true)))
	}
	for _, to := range destinations {
		ctx, cancel := context.WithCancel(t.Context())
		if err := s.export(ctx, to, time.Time{}, func(export.Entry) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v gave %v", to, err)
		}
	}
	expectTree(t, dir, tree{"old.zip": "last night's"})

	var err error
	for reader := tar.NewReader(&stream); err == nil; {
		_, err = reader.Next()
	}
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a reader of the stream met %v, and cannot tell that it broke off", err)
	}
}

func TestWhatAppearsMeanwhileIsNotReplaced(t *testing.T) {
	s := newSite(t)
	for dest, theirs := range map[string]string{"all.zip": "all.zip", "all": "all/1.in"} {
		dir := t.TempDir()
		err := s.export(t.Context(), test.Must(export.ToPath(filepath.Join(dir, dest), false)), time.Time{}, func(export.Entry) {
			test.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, theirs)), 0o755))
			test.Check(t, os.WriteFile(filepath.Join(dir, theirs), []byte("theirs"), 0o644))
		})
		if !errors.Is(err, export.ErrExists) {
			t.Errorf("%s gave %v", dest, err)
		}
		expectTree(t, dir, tree{theirs: "theirs"})
	}
}

func TestDamagedBytesAreLeftOut(t *testing.T) {
	s := newSite(t)
	conn := test.Must(pgx.Connect(t.Context(), s.url))
	defer conn.Close(t.Context())
	test.Must(conn.Exec(t.Context(), `UPDATE _puzzleq.blob SET body = substring(body FOR length(body) - 1)`))
	s.solve(tree{"3.in": ring + "\n"})
	dir := t.TempDir()
	var damaged []string
	test.Check(t, s.export(t.Context(), test.Must(export.ToPath(dir, false)), time.Time{}, func(e export.Entry) {
		if errors.Is(e.LeftOut, export.ErrDamaged) {
			damaged = append(damaged, e.File.Path)
		}
	}))
	expectTree(t, dir, tree{"3.in": ring + "\n", "3.ans": ringAnswer})
	if got := strings.Join(damaged, " "); got != "1.in 2.in" {
		t.Errorf("named as damaged: %s", got)
	}
}

func TestInputEditedMeanwhileIsNotReplaced(t *testing.T) {
	s := newSite(t)
	dir := t.TempDir()
	err := s.export(t.Context(), test.Must(export.ToPath(dir, true)), time.Time{}, func(export.Entry) {
		test.Check(t, os.WriteFile(filepath.Join(dir, "2.in"), []byte("edited"), 0o644))
	})
	if !errors.Is(err, export.ErrInTheWay) {
		t.Errorf("the export gave %v", err)
	}
	expectTree(t, dir, tree{"1.in": ring, "1.ans": ringAnswer, "2.in": "edited"})
}
