package store_test

import (
	"archive/tar"
	"bytes"
	"context"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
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

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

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
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		// A failure here sticks, and Close reports it.
		_ = w.WriteHeader(&tar.Header{Name: path, Size: int64(len(files[path])), Format: tar.FormatGNU})
		_, _ = w.Write([]byte(files[path]))
	}
	if err := w.Close(); err != nil {
		return err
	}
	_, err := enqueue.Run(f.Context(), f.db, enqueue.Options{
		Paths: []string{"-"}, Stdin: &archive, Name: batch, Policy: policy, RedisURL: testenv.RedisURL(f.T),
	})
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

// addFullPacks stores inputs in batch b, 4,000 to a pack. Package enqueue also cuts packs by the clock.
func (f *fixture) addFullPacks(policy store.Policy, inputs tree) {
	f.Helper()
	f.addChunks(policy, inputs, slices.Chunk(slices.Sorted(maps.Keys(inputs)), 4000))
}

func (f *fixture) addChunks(policy store.Policy, inputs tree, chunks iter.Seq[[]string]) {
	f.Helper()
	scan, err := f.db.BeginScan(f.Context(), store.ScanOptions{Name: "b", Exact: true, Policy: policy})
	test.Check(f, err)
	defer scan.Close()
	for paths := range chunks {
		_, err := scan.Add(f.Context(), chunkOf(inputs, paths))
		test.Check(f, err)
	}
	_, err = scan.Seal(f.Context(), func([]store.Ticket) {})
	test.Check(f, err)
}

func chunkOf(inputs tree, paths []string) (chunk store.Chunk) {
	for _, path := range paths {
		chunk.Inputs = append(chunk.Inputs, store.Input{Path: path, Key: path, Data: []byte(inputs[path]), Size: int64(len(inputs[path]))})
	}
	return chunk
}

func (f *fixture) solve(batch string, files tree) {
	f.Helper()
	f.enqueue(batch, store.Policy{}, files)
	f.drain()
}

func (f *fixture) batch(name string) store.Batch {
	f.Helper()
	batch, err := f.db.Batch(f.Context(), name)
	test.Check(f, err)
	return batch
}

// query returns each row as its cells joined by spaces, with - for NULL.
func (f *fixture) query(statement string) (rows []string, err error) {
	err = f.db.Query(f.Context(), statement, func([]string) error { return nil }, func(cells []store.Cell) error {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			if texts[i] = cell.Text; cell.Type == store.NullCell {
				texts[i] = "-"
			}
		}
		rows = append(rows, strings.Join(texts, " "))
		return nil
	})
	return rows, err
}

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
