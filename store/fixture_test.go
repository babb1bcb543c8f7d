package store_test

import (
	"context"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func TestMain(m *testing.M) { os.Exit(testenv.MainWithExamples(m)) }

const (
	oneCycle  = "2 2\n/\\\n\\/\n0 0\n"
	noCycle   = "2 2\n//\n//\n0 0\n"
	cutShort  = "2 2\n/\\\n"
	openBoard = "3 1\nX X\n1 1 3 1\n3 1 1 1\n0 0 0 0\n0 0\n"
	fullBoard = "3 1\nXXX\n1 1 2 1\n3 1 1 1\n0 0 0 0\n0 0\n"

	oneCycleAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	noCycleAnswer  = "Maze #1:\nThere are no cycles.\n\n"
)

// hopeless makes every file fail.
var hopeless = store.Policy{Timeout: time.Nanosecond, MaxAttempts: 1}

// A tree is the contents of files by path.
type tree map[string]string

func (files tree) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for path, data := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(data)}
	}
	return fsys
}

// A fixture is a store with a database of its own.
type fixture struct {
	*testing.T
	db  *store.Store
	url string
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	url := testenv.DatabaseURL(t)
	db, err := store.Open(t.Context(), url)
	test.Check(t, err)
	t.Cleanup(db.Close)
	return &fixture{t, db, url}
}

// slow leaves a test out under -short.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow")
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func all[T any](t testing.TB, items iter.Seq2[T, error]) (list []T) {
	t.Helper()
	for item, err := range items {
		test.Check(t, err)
		list = append(list, item)
	}
	return list
}

func (f *fixture) tryEnqueue(batch string, policy store.Policy, files tree) error {
	_, err := enqueue.Run(f.Context(), f.db, enqueue.Options{FS: files.fs(), Name: batch, Policy: policy, RedisURL: testenv.RedisURL(f.T)})
	return err
}

func (f *fixture) drain() {
	f.Helper()
	test.Check(f, worker.Run(f.Context(), f.db, worker.Options{RedisURL: testenv.RedisURL(f.T), Drain: true, Poll: 10 * time.Millisecond}))
}

func (f *fixture) enqueue(batch string, policy store.Policy, files tree) {
	f.Helper()
	test.Check(f, f.tryEnqueue(batch, policy, files))
}

func (f *fixture) solve(batch string, files tree) {
	f.Helper()
	f.enqueue(batch, store.Policy{}, files)
	f.drain()
}

func (f *fixture) retry(batch string, options enqueue.RetryOptions) {
	f.Helper()
	options.RedisURL = testenv.RedisURL(f.T)
	_, err := enqueue.Retry(f.Context(), f.db, batch, options)
	test.Check(f, err)
}

func (f *fixture) cancel(batch string, paths ...string) {
	f.Helper()
	_, _, err := enqueue.Cancel(f.Context(), f.db, batch, enqueue.CancelOptions{Paths: paths})
	test.Check(f, err)
}

func (f *fixture) batch(name string) store.Batch {
	f.Helper()
	batch, err := f.db.Batch(f.Context(), name)
	test.Check(f, err)
	return batch
}

// query returns each row as its cells joined by spaces, with - for NULL.
func (f *fixture) query(statement string) (rows []string, err error) {
	err = f.db.Query(f.Context(), statement, store.Receiver{Header: anyHeader, Row: func(cells []store.Cell) error {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			if texts[i] = cell.Text; cell.Type == store.NullCell {
				texts[i] = "-"
			}
		}
		rows = append(rows, strings.Join(texts, " "))
		return nil
	}})
	return rows, err
}

func anyHeader([]string) error { return nil }

func (f *fixture) rows(statement string) []string {
	f.Helper()
	rows, err := f.query(statement)
	test.Check(f, err)
	return rows
}

func (f *fixture) expect(statement string, want ...string) {
	f.Helper()
	equal(f, statement, f.rows(statement), want)
}

// await polls until a query gives the one row that is wanted.
func (f *fixture) await(statement, want string) {
	f.Helper()
	test.Await(f, want+" from "+statement, func() bool { return slices.Equal(f.rows(statement), []string{want}) })
}

// connect opens a connection that may write, and runs statements on it.
func connect(t *testing.T, url, statements string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	test.Check(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	_, err = conn.Exec(t.Context(), statements)
	test.Check(t, err)
	return conn
}

// firstError reads items up to an error.
func firstError[T any](items iter.Seq2[T, error]) error {
	for _, err := range items {
		if err != nil {
			return err
		}
	}
	return nil
}

// numbered returns files that are named by the numbers below n, but for the multiples of skip.
func numbered(n, skip int) tree {
	files := tree{}
	for i := range n {
		if i%skip != 0 {
			files[fmt.Sprintf("%05d.in", i)] = oneCycle
		}
	}
	return files
}

// large returns a file that is big enough for a blob of its own.
func large(n int) string { return oneCycle + strings.Repeat("\n", 9000+n) }

func (f *fixture) now() (now time.Time) {
	test.Check(f, connect(f.T, f.url, ``).QueryRow(f.Context(), `select now()`).Scan(&now))
	return now
}

// huge is a file whose result a listing reads by itself, and from the table of its kind.
var huge = strings.TrimSuffix(oneCycle, "0 0\n") + large(2<<20)
