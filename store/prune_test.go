package store_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// census counts the rows of every private table, so that one added later is covered too.
func (f *fixture) census() []string {
	f.Helper()
	return f.rows(`
		select tablename, (xpath('//n/text()', query_to_xml('select count(*) n from _puzzleq.' || tablename, false, false, '')))[1]
		from pg_tables where schemaname = '_puzzleq' order by 1`)
}

func (f *fixture) prune(names ...string) {
	f.Helper()
	var batches []store.Batch
	for _, name := range names {
		batches = append(batches, f.batch(name))
	}
	test.Check(f, f.db.Prune(f.Context(), batches))
}

func (f *fixture) expectInputs(batch string, want tree) {
	f.Helper()
	got := tree{}
	for _, file := range all(f, f.db.Files(f.Context(), store.Filter{Batch: batch})) {
		data, err := f.db.Input(f.Context(), file)
		test.Check(f, err)
		got[file.Path] = string(data)
	}
	equal(f, "inputs of "+batch, got, want)
}

func TestPruneLeavesNothingButTheOtherBatch(t *testing.T) {
	f := newFixture(t)
	empty := f.census()
	kept := tree{"shared.in": large(0), "small.in": oneCycle}
	f.enqueue("gone", hopeless, tree{"early.in": oneCycle})
	f.solve("kept", kept)
	f.solve("gone", tree{
		"shared.in": large(0), "own.in": large(1), "g.in": openBoard, "bad.in": cutShort,
		"m.in": oneCycle, "m.ans": noCycleAnswer, "alone.ans": noCycleAnswer, "notes.pdf": "x", "notes": "x",
	})
	f.enqueue("gone", hopeless, tree{"m.in": noCycle, "late.in": oneCycle})
	f.drain()
	// The new pack's range of ids reaches over those of the other batch.
	f.retry("gone", enqueue.RetryOptions{})

	f.prune("gone")
	f.drain()
	f.expectInputs("kept", kept)
	f.expect(`select batch, path, longest from maze_history order by 2`, "kept shared.in 4", "kept small.in 4")
	f.expect(`select count(*) from _puzzleq.blob`, "2")
	f.prune("kept")
	equal(t, "rows", f.census(), empty)
}

func TestInterruptedPruneIsFinishedLater(t *testing.T) {
	slow(t)
	f := newFixture(t)
	empty := f.census()
	f.solve("b", tree{"a.in": oneCycle})
	// These take more than one transaction to delete.
	connect(t, f.url, `insert into _puzzleq.file (id, path, size, pack_id, batch_id, version, scan, blob_offset, kind_forced)
		select id + n, n, size, pack_id, batch_id, 1, 1, 0, false from _puzzleq.file, generate_series(1, 21000) n`)
	batch := f.batch("b")
	obstacle := connect(t, f.url, `begin; select from _puzzleq.file order by id desc limit 1 for update`)
	ctx, interrupt := context.WithCancel(t.Context())
	var pruning errgroup.Group
	pruning.Go(func() error { return f.db.Prune(ctx, []store.Batch{batch}) })
	f.await(`select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'`, "1")
	interrupt()
	if err := pruning.Wait(); !errors.Is(err, context.Canceled) {
		t.Fatalf("Prune: %v", err)
	}
	test.Check(t, obstacle.Close(t.Context()))

	// Earlier transactions have committed, and no view shows the rest.
	f.expect(`select count(*) between 1 and 10000 from _puzzleq.file`, "true")
	for _, view := range f.rows(`select viewname from pg_views where schemaname = 'public'`) {
		f.expect(`select count(*) from `+view, "0")
	}
	for range 3 {
		pruning.Go(func() error {
			if err := f.db.Prune(t.Context(), nil); err != nil {
				t.Error(err)
			}
			return nil
		})
	}
	_ = pruning.Wait() // still the first one's error
	equal(t, "rows", f.census(), empty)
}

func TestPruneOfManyBatchesLeavesNothing(t *testing.T) {
	slow(t)
	f := newFixture(t)
	empty := f.census()
	for i := range 40 {
		f.enqueue(fmt.Sprint(i), store.Policy{}, tree{"a.in": oneCycle, "notes.pdf": "x"})
	}
	// These take more than one transaction to delete.
	connect(t, f.url, `insert into _puzzleq.skip (batch_id, path, reason, unreadable)
		select batch_id, n, reason, false from _puzzleq.skip, generate_series(1, 700) n`)
	test.Check(t, f.db.Prune(t.Context(), test.Must(f.db.Batches(t.Context()))))
	equal(t, "rows", f.census(), empty)
}

func TestPruneKeepsBatchesInUse(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"again", "idle", "live"} {
		f.enqueue(name, store.Policy{}, tree{"a.in": oneCycle})
	}
	connect(t, f.url, `update _puzzleq.batch set producer = gen_random_uuid(), lease_until = 'infinity' where name = 'live'`)
	batches, err := f.db.Batches(t.Context())
	test.Check(t, err)
	f.enqueue("again", store.Policy{}, tree{"b.in": oneCycle})

	if err := f.db.Prune(t.Context(), batches); !errors.Is(err, store.ErrBusy) {
		t.Errorf("Prune: %v", err)
	}
	f.expect(`select name, files, queued from batches order by 1`, "again 2 2", "live 1 1")
	f.expect(`select count(*) from _puzzleq.file`, "3")
}

func TestPruneBesideAnEnqueueOfTheSameBytes(t *testing.T) {
	slow(t)
	f := newFixture(t)
	files := tree{"small.in": oneCycle}
	for i := range 5 {
		files[fmt.Sprint(i, ".in")] = large(i)
	}
	f.enqueue("0", store.Policy{}, files)
	// In the first round, the enqueue has found the blobs but not committed when prune begins.
	obstacle := connect(t, f.url, `begin; lock _puzzleq.file in share mode`)
	const waiting = `select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`
	for round := range 8 {
		old, name := f.batch(fmt.Sprint(round)), fmt.Sprint(round+1)
		var both errgroup.Group
		both.Go(func() error { return f.tryEnqueue(name, store.Policy{}, files) })
		if round == 0 {
			f.await(waiting, "1")
		}
		both.Go(func() error { return f.db.Prune(t.Context(), []store.Batch{old}) })
		if round == 0 {
			f.await(waiting, "2")
			test.Check(t, obstacle.Close(t.Context()))
		}
		test.Check(t, both.Wait())
		f.expectInputs(name, files)
	}
}

func TestSearchOfAPrunedBatchFails(t *testing.T) {
	slow(t)
	f := newFixture(t)
	f.enqueue("a", hopeless, numbered(2000, 2000)) // a whole page
	for _, filter := range []store.Filter{{Search: ".in"}, {Cause: store.Timeout}, {Search: ".in", Cause: store.Timeout}} {
		f.enqueue("b", hopeless, tree{"b.in": oneCycle})
		f.drain()
		filter.Limit = 3000 // so that no page is read ahead
		prune := sync.OnceFunc(func() { f.prune("b") })
		var last error
		for _, last = range f.db.Files(t.Context(), filter) {
			prune()
		}
		if !errors.Is(last, store.ErrNotFound) {
			t.Errorf("%+v: %v", filter, last)
		}
	}
}

func TestListingOutlastsABatchThatItHasFinished(t *testing.T) {
	slow(t)
	f := newFixture(t)
	f.enqueue("a", store.Policy{}, tree{"a.in": oneCycle})
	f.enqueue("b", store.Policy{}, numbered(4100, 4100))
	listed := 0
	for file, err := range f.db.Files(t.Context(), store.Filter{}) {
		if test.Check(t, err); file.Batch == "a" {
			f.prune("a")
		}
		listed++
	}
	equal(t, "files", listed, 4100)
}

func TestListingOfAPrunedBatchFails(t *testing.T) {
	slow(t)
	f := newFixture(t)
	for what, c := range map[string]struct {
		files   tree
		results bool
	}{
		"a later page":     {numbered(4100, 4100), false},
		"the next answers": {tree{"a.in": huge, "b.in": huge}, true},
	} {
		f.solve("b", c.files)
		var last error
		pruned := false
		for file, err := range f.db.Files(t.Context(), store.Filter{Batch: "b", Results: c.results}) {
			if last = err; file.Result != nil && len(file.Result.Values) == 0 {
				t.Errorf("%s came without its answers", file.Path)
			}
			if !pruned {
				f.prune("b")
				pruned = true
			}
		}
		if !errors.Is(last, store.ErrNotFound) {
			t.Errorf("%s: %v", what, last)
		}
	}
}
