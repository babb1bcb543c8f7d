package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/store"
)

func (f *fixture) pruneVersions() int64 {
	return test.Must(f.db.PruneVersions(f.Context(), f.batch("b"), time.Microsecond))
}

func TestPruneVersionsLeavesWhatAFreshBatchHas(t *testing.T) {
	slow(t)
	f := newFixture(t)
	f.solve("other", tree{"shared.in": large(0)})
	last := tree{"a.in": large(1), "a.ans": oneCycleAnswer, "g.in": openBoard}
	f.solve("b", last)
	f.pruneVersions()
	f.retry("b", enqueue.RetryOptions{All: true, Policy: hopeless})
	f.drain()
	f.retry("b", enqueue.RetryOptions{})
	f.solve("b", tree{"a.in": large(0), "a.ans": noCycleAnswer, "g.in": fullBoard})
	f.solve("b", tree{"a.in": large(2), "g.in": cutShort})
	f.solve("b", last)

	equal(t, "old versions", test.Must(f.db.OldVersions(t.Context(), f.batch("b"), time.Microsecond)), 8)
	equal(t, "pruned", f.pruneVersions(), 8)
	f.expectInputs("b", tree{"a.in": large(1), "g.in": openBoard})
	f.expectInputs("other", tree{"shared.in": large(0)})

	fresh := &fixture{t, test.Must(store.Open(t.Context(), testenv.DatabaseURL(t))), ""}
	defer fresh.db.Close()
	fresh.solve("other", tree{"shared.in": large(0)})
	fresh.solve("b", last)
	isRuns := func(line string) bool { return strings.HasPrefix(line, "run ") }
	equal(t, "rows", slices.DeleteFunc(f.census(), isRuns), slices.DeleteFunc(fresh.census(), isRuns))
}

func TestPruneVersionsTakesSmallFilesOutOfTheirBundles(t *testing.T) {
	f := newFixture(t)
	rng := rand.New(rand.NewPCG(1, 1))
	first, second := tree{}, tree{}
	for i := range 40 {
		path := fmt.Sprint(i, ".in")
		first[path] = string(workload.Maze(rng, 40, 40)) + "0 0\n"
		if second[path] = oneCycle; i%10 == 0 {
			second[path] = first[path]
		}
	}
	stored := func() int { return test.Must(strconv.Atoi(f.rows(`select sum(length(body)) from _puzzleq.blob`)[0])) }
	f.enqueue("b", store.Policy{}, first)
	f.enqueue("twin", store.Policy{}, first)
	f.solve("b", second)
	whole := stored()

	f.pruneVersions()
	equal(t, "bytes while another batch has them", stored(), whole)
	f.expectInputs("twin", first)
	f.prune("twin")
	f.pruneVersions()
	if left := stored(); left > whole/4 {
		t.Errorf("%d of %d bytes are left", left, whole)
	}
	f.expectInputs("b", second)

	// The same bundle again must not find the thinned one.
	f.enqueue("again", store.Policy{}, first)
	f.expectInputs("again", first)
}

func TestPruneVersionsSparesWhatAWorkerHasYetToSolve(t *testing.T) {
	f := newFixture(t)
	f.enqueue("b", store.Policy{}, tree{"a.in": large(0)})
	f.enqueue("b", store.Policy{}, tree{"a.in": large(1)})
	equal(t, "pruned while queued", f.pruneVersions(), 0)
	f.drain()
	f.retry("b", enqueue.RetryOptions{All: true})
	equal(t, "pruned once solved", f.pruneVersions(), 2)
	f.drain()
	f.expect(`select version, state from history`, "3 solved")
}

func TestPruneVersionsBesideProducersAndWorkers(t *testing.T) {
	slow(t)
	f := newFixture(t)
	night := func(n int) tree {
		return tree{"big.in": large(n % 2), "big.ans": []string{oneCycleAnswer, noCycleAnswer}[n/2%2], "small.in": fmt.Sprint(oneCycle, strings.Repeat("\n", n%3))}
	}
	f.solve("b", night(0))
	var ended atomic.Bool
	var pruning errgroup.Group
	pruning.Go(func() (err error) {
		for batch := f.batch("b"); err == nil && !ended.Load(); {
			_, err = f.db.PruneVersions(t.Context(), batch, time.Microsecond)
		}
		return err
	})
	for n := 1; n <= 6; n++ {
		f.solve("b", night(n))
		f.expectInputs("b", tree{"big.in": night(n)["big.in"], "small.in": night(n)["small.in"]})
		f.expect(`select version, verdict from files order by path`, fmt.Sprint(n+1, []string{" match", " mismatch"}[n/2%2]), fmt.Sprint(n+1, " unchecked"))
	}
	ended.Store(true)
	test.Check(t, pruning.Wait())
}

// Each reader has listed both files, and read the result of the first, when the second is pruned.
func TestReadingBesideAPruneGivesWhatIsLeft(t *testing.T) {
	slow(t)
	edited := tree{"a.in": noCycle, "b.in": noCycle}
	for name, test := range map[string]struct {
		filter store.Filter
		want   []string
		err    error
	}{
		"the current files": {store.Filter{}, []string{"a.in 1", "b.in 2"}, nil},
		"a run":             {store.Filter{Run: 1}, []string{"a.in 1"}, nil},
		"a time":            {store.Filter{AsOf: time.Unix(1, 0)}, []string{"a.in 1"}, store.ErrPruned},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.solve("b", tree{"a.in": huge, "b.in": huge})
			if test.filter.Batch, test.filter.Results = "b", true; !test.filter.AsOf.IsZero() {
				test.filter.AsOf = f.now()
			}
			var got []string
			var last error
			for file, err := range f.db.Files(t.Context(), test.filter) {
				if last = err; err == nil {
					got = append(got, fmt.Sprint(file.Path, " ", file.Version))
				}
				if file.Path == "a.in" {
					f.solve("b", edited)
					f.pruneVersions()
				}
			}
			if equal(t, "files", got, test.want); !errors.Is(last, test.err) {
				t.Errorf("the listing ended with %v", last)
			}
		})
	}
	t.Run("a diff", func(t *testing.T) {
		f := newFixture(t)
		f.solve("b", tree{"a.in": huge, "b.in": huge})
		f.solve("b", tree{"a.in": noCycle, "b.in": noCycle, "c.in": noCycle})
		var got []string
		for d, err := range f.db.Diff(t.Context(), "b", "") {
			test.Check(t, err)
			got = append(got, d.Path)
			f.pruneVersions()
		}
		equal(t, "paths", got, []string{"a.in", "c.in"})
	})
}
