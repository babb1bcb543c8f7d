package store_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func (f *fixture) changedPaths(diffs iter.Seq2[store.FileDiff, error]) (paths []string) {
	f.Helper()
	for d, err := range diffs {
		test.Check(f, err)
		paths = append(paths, d.Path)
	}
	return paths
}

func (f *fixture) now() (now time.Time) {
	test.Check(f, connect(f.T, f.url, ``).QueryRow(f.Context(), `select now()`).Scan(&now))
	return now
}

func TestDiffOfEqualBytes(t *testing.T) {
	f := newFixture(t)
	shared := tree{"same.in": oneCycle, "invalid.in": cutShort, "mismatch.in": oneCycle, "mismatch.ans": noCycleAnswer}
	for _, batch := range []string{"a", "b"} {
		f.solve(batch, shared)
	}
	f.solve("a", tree{"checked.in": oneCycle, "failed.in": oneCycle, "queued.in": oneCycle, "wrong.in": oneCycle, "wrong.ans": oneCycleAnswer})
	f.solve("a", tree{"solver.in": oneCycle})
	f.solve("b", tree{"checked.in": oneCycle, "checked.ans": oneCycleAnswer, "solver.in": oneCycle, "wrong.in": oneCycle, "wrong.ans": noCycleAnswer})
	f.enqueue("b", hopeless, tree{"failed.in": oneCycle})
	f.drain()
	f.enqueue("b", store.Policy{}, tree{"queued.in": oneCycle})
	connect(t, f.url, `with f as (select * from _puzzleq.file where path = 'solver.in' order by batch_id limit 1),
		p as (update _puzzleq.pack set solver_version = 'other' where id = (select pack_id from f))
		update _puzzleq.outcome set word = word + (1::bigint << 48) where file_id = (select id from f)`)
	want := []string{"checked.in", "failed.in", "queued.in", "solver.in", "wrong.in"}
	equal(t, "from a to b", f.changedPaths(f.db.Diff(t.Context(), "a", "b")), want)
	equal(t, "from b to a", f.changedPaths(f.db.Diff(t.Context(), "b", "a")), want)
}

func TestDiffOfEqualBytesOverTime(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"same.in": oneCycle, "invalid.in": cutShort, "checked.in": oneCycle, "fixed.in": oneCycle, "fixed.ans": noCycleAnswer})
	f.enqueue("b", hopeless, tree{"failed.in": oneCycle})
	f.drain()
	f.enqueue("b", store.Policy{}, tree{"queued.in": oneCycle})
	then := f.now()
	equal(t, "at once", f.changedPaths(f.db.DiffSince(t.Context(), "b", then)), nil)

	test.Must(f.db.Retry(t.Context(), "b", store.RetryOptions{}, nil))
	f.solve("b", tree{"checked.in": oneCycle, "checked.ans": oneCycleAnswer, "fixed.in": oneCycle, "fixed.ans": oneCycleAnswer})
	equal(t, "since then", f.changedPaths(f.db.DiffSince(t.Context(), "b", then)), []string{"checked.in", "failed.in", "fixed.in", "queued.in"})
	equal(t, "by version", f.changedPaths(f.db.Diff(t.Context(), "b", "")), []string{"checked.in", "failed.in", "fixed.in", "queued.in"})
	equal(t, "since now", f.changedPaths(f.db.DiffSince(t.Context(), "b", f.now())), nil)
}

// The first stretch has few suspects. The long one that follows has too many, and ends early.
func TestDiffAcrossStretches(t *testing.T) {
	f := newFixture(t)
	f.solve("a", tree{"00000.in": oneCycle})
	f.solve("b", tree{"00000.in": oneCycle})
	lacking := []int{1, 19_999, 20_000}
	const shared, files = 20_010, 60_020
	connect(t, f.url, fmt.Sprintf(`
		insert into _puzzleq.file (id, path, size, pack_id, batch_id, version, scan, blob_offset, kind_forced, sha256)
		select 1e6 * batch_id + n, to_char(n, 'FM00000') || '.in', size, pack_id, batch_id, 1, 1, 0, false, sha256
		from _puzzleq.file, generate_series(1, %d - 1) n
		where batch_id = (select id from _puzzleq.batch where name = 'a') or n < %d and n not in (%d, %d, %d)`,
		files, shared, lacking[0], lacking[1], lacking[2]))
	var want []string
	for n := range files {
		if n >= shared || slices.Contains(lacking, n) {
			want = append(want, fmt.Sprintf("%05d.in", n))
		}
	}
	if got := f.changedPaths(f.db.Diff(t.Context(), "a", "b")); !slices.Equal(got, want) {
		t.Errorf("%d paths differ, want %d", len(got), len(want))
	}

	var last error
	for d, err := range f.db.Diff(t.Context(), "a", "b") {
		if last = err; d.Path == want[0] {
			f.prune("b")
		}
	}
	if !errors.Is(last, store.ErrNotFound) {
		t.Errorf("the diff with a pruned batch ended with %v", last)
	}
}
