package store_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// gist has what a brief listing promises of a file.
func gist(f store.File) string {
	var values []int32
	if f.Result != nil {
		values = f.Result.Values
	}
	return fmt.Sprint(f.Batch, f.Path, f.Version, f.Current, f.Missing, f.Kind, f.Size, f.State, f.Cases, f.Warnings, f.Deviations,
		f.Unexamined, f.Verdict, f.Difference, f.Error, f.Cause, f.OtherProblem, f.Result != nil, values)
}

func (f *fixture) expectBriefAsFull(filter store.Filter) {
	f.Helper()
	list := func() (gists []string) {
		for _, file := range all(f, f.db.Files(f.Context(), filter)) {
			gists = append(gists, gist(file))
		}
		return gists
	}
	filter.Results = true
	want := list()
	filter = catalog.Brief(filter)
	if got := list(); len(want) == 0 || !slices.Equal(got, want) {
		f.Errorf("%+v chooses %d files", filter, len(want))
		equal(f, "the brief listing", got, want)
	}
}

func TestBriefListingOfEverySortOfFile(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"changed.in": noCycle, "missing.in": oneCycle})
	f.enqueue("b", hopeless, tree{"failed.in": oneCycle})
	f.solve("b", tree{
		"changed.in": oneCycle, "board.in": openBoard, "invalid.in": cutShort, "no-cases.in": "0 0\n", "no-pairs.in": "1 1\nX\n0 0 0 0\n0 0\n",
		"rows.in": strings.TrimSuffix(oneCycle, "0 0\n") + noCycle, "warned.in": strings.TrimSuffix(oneCycle, "0 0\n"),
		"match.in": oneCycle, "match.ans": oneCycleAnswer, "mismatch.in": oneCycle, "mismatch.ans": noCycleAnswer,
		"loose.in": strings.ReplaceAll(oneCycle, "\n", "\r\n"), "loose.ans": strings.ToUpper(oneCycleAnswer),
	})
	f.enqueue("b", store.Policy{}, tree{"queued.in": oneCycle})
	for _, filter := range []store.Filter{{}, {Limit: 3}, {Problems: true}, {Problems: true, Strict: true}, {Kind: "game"}, {Missing: true}} {
		f.expectBriefAsFull(filter)
	}
	connect(t, f.url, `update _puzzleq.pack set solver_version = '1' where solver_version is not null`)
	f.expectBriefAsFull(store.Filter{})
}

func TestBriefListingAcrossPagesInNoOrder(t *testing.T) {
	f := newFixture(t)
	files := tree{}
	for i := range 10_001 {
		files[fmt.Sprintf("%05d.in", i)] = []string{oneCycle, openBoard, noCycle, fullBoard, oneCycle, cutShort, noCycle}[i%7]
	}
	paths := slices.Sorted(maps.Keys(files))
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	f.addChunks(store.Policy{}, files, slices.Chunk(paths, 4000))
	f.drain()
	for _, filter := range []store.Filter{{}, {After: "00000.in"}, {Glob: "*7.in"}, {Glob: "*77.in"}} {
		f.expectBriefAsFull(filter)
	}

	// The second page is the first during which another is read.
	for _, stopAt := range []string{"00000.in", "02000.in"} {
		for file, err := range f.db.Files(t.Context(), catalog.Brief(store.Filter{})) {
			if test.Check(t, err); file.Path == stopAt {
				break
			}
		}
	}
	var last error
	for file, err := range f.db.Files(t.Context(), catalog.Brief(store.Filter{Results: true})) {
		if last = err; file.Path == "00000.in" {
			f.prune("b")
		}
	}
	if !errors.Is(last, store.ErrNotFound) {
		t.Errorf("the listing of a pruned batch ended with %v", last)
	}
}

func TestBriefListingLeavesOutLargeResults(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"a.in": oneCycle, "b.in": large(2 << 20), "c.in": large(0)})
	var have []bool
	for _, file := range all(f, f.db.Files(t.Context(), catalog.Brief(store.Filter{Results: true}))) {
		have = append(have, file.Result != nil)
	}
	equal(t, "which have a result", have, []bool{true, false, true})
}
