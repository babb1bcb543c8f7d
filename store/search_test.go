package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func (f *fixture) expectPaths(want model, filters ...store.Filter) {
	f.Helper()
	for _, filter := range filters {
		filter.Batch = "b"
		equal(f, fmt.Sprintf("%+v", filter), f.paths(filter), want.choose(filter))
	}
}

// Here a search matches many paths, and another filter turns more than a page of them down.
func TestSearchWithAnotherFilter(t *testing.T) {
	t.Parallel()
	files := map[string]store.File{
		oneCycle: {Kind: "maze", State: store.Solved, Verdict: store.Unchecked},
		cutShort: {Kind: "maze", State: store.Invalid},
	}
	for name, c := range map[string]struct {
		few, most string
		filter    store.Filter
	}{
		"problems": {oneCycle, cutShort, store.Filter{Problems: true}},
		"verdicts": {cutShort, oneCycle, store.Filter{Verdict: store.Unchecked}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			inputs, want := tree{}, model{}
			for i := range 22_300 {
				path, data := fmt.Sprintf("Set/%05d.in", i), c.most
				if i < 2100 || i == 22_222 {
					data = c.few
				}
				inputs[path], want[path] = data, files[data]
			}
			f.solve("b", inputs)
			for _, narrow := range []store.Filter{
				{Search: "set/0", Limit: 5}, {Kind: "maze", Limit: 5}, {Kind: "game"}, {Search: "222"}, {Search: "nSet"},
				{Search: "T/2", After: "Set/20299.in"}, {Search: "T/2", After: "Set/20298.in"}, {Search: ".in", Glob: "Set/2222?.in"},
			} {
				f.expectPaths(want, narrow)
				narrow.Problems, narrow.Verdict = c.filter.Problems, c.filter.Verdict
				f.expectPaths(want, narrow)
			}
		})
	}
}

func TestSearchTakesWhatPeopleType(t *testing.T) {
	f := newFixture(t)
	const composed, decomposed, twoAccents = "caf\u00e9.in", "the\u0301/1.in", "e\u0301\u0323.in"
	files := tree{}
	for _, name := range []string{
		composed, decomposed, twoAccents, "Straße.in", "한글.in", `back\slash.in`, "dir/a.in", "a.input", "x[1].in", "x1.in", "why?*.in",
		"Week1/a.in", "old/week2/b.in", "week10/a.in", "week3/deep/c.in", "maze/m.in", "amaze/m.in", strings.Repeat("a", 200) + ".txt",
	} {
		files[name] = oneCycle
	}
	f.enqueue("b", store.Policy{}, files)
	for typed, want := range map[string][]string{
		"CAF\u00c9": {composed}, "cafe\u0301": {composed}, "TH\u00c9": {decomposed}, "the": {decomposed},
		"\u1eb9\u0301": {twoAccents}, "e\u0301\u0323": {twoAccents}, "\u00e9": {composed, decomposed},
		"STRASSE": {"Straße.in"}, "caf?.in": {composed}, "th?/*": {decomposed}, "?글.in": {"한글.in"},
		`k\s`: {`back\\slash.in`}, `k\\s`: {`back\\slash.in`}, "back?slash.*": {`back\\slash.in`}, `*k\s*`: {`back\\slash.in`},
		`dir\a.in`: {"dir/a.in"}, `DIR\*.in`: {"dir/a.in"},
		"a*.in": {"Week1/a.in", "dir/a.in", "week10/a.in"}, "*.input": {"a.input"}, "*.inp": nil,
		"week?/*.in": {"Week1/a.in", "old/week2/b.in"}, "week?/": {"Week1/a.in", "old/week2/b.in", "week3/deep/c.in"},
		"week?/**/?.in": {"Week1/a.in", "old/week2/b.in", "week3/deep/c.in"}, "maze/*": {"maze/m.in"}, "./maze/**": {"maze/m.in"},
		"x[1].in": {"x[1].in"}, "x[1]*n": {"x[1].in"}, "[1": {"x[1].in"}, "y?*.": {"why?*.in"},
		"[]": nil, "[z-a]": nil, "{": nil, "%": nil, "_": nil, strings.Repeat("*a", 50) + "*b*": nil,
	} {
		equal(t, typed, f.paths(store.Filter{Batch: "b", Search: typed}), want)
	}
}

func TestSearchFollowsVersions(t *testing.T) {
	f := newFixture(t)
	for _, edit := range []struct {
		data string
		file store.File
	}{{oneCycle, store.File{Kind: "maze"}}, {openBoard, store.File{Kind: "game"}}, {fullBoard, store.File{Kind: "game"}}, {noCycle, store.File{Kind: "maze"}}} {
		f.solve("b", tree{"a.in": edit.data, "b.in": oneCycle})
		_, err := f.db.Retry(t.Context(), "b", store.RetryOptions{All: true}, nil)
		test.Check(t, err)
		f.expectPaths(model{"a.in": edit.file, "b.in": {Kind: "maze"}},
			store.Filter{Search: "A."}, store.Filter{Kind: "maze"}, store.Filter{Kind: "game"})
	}
}

// A sweep starts from the outcomes where few pass, and from the files elsewhere.
func TestVerdictsAreFoundWhicheverIsRarer(t *testing.T) {
	f := newFixture(t)
	files, want := tree{}, model{}
	for i := range 5 {
		path := fmt.Sprintf("%d.in", i)
		files[path], want[path] = oneCycle, store.File{Verdict: store.Unchecked}
	}
	for i := range 5 {
		files[fmt.Sprintf("%d.ans", i)], want[fmt.Sprintf("%d.in", i)] = oneCycleAnswer, store.File{Verdict: store.Match}
		f.solve("b", files)
		f.solve(fmt.Sprint("fresh", i), files)
		for _, verdict := range []store.Verdict{store.Match, store.Unchecked} {
			filter := store.Filter{Batch: fmt.Sprint("fresh", i), Verdict: verdict}
			equal(t, fmt.Sprintf("%+v", filter), f.paths(filter), want.choose(filter))
			f.expectPaths(want, filter)
		}
	}
}

func TestFailuresAreCountedByCause(t *testing.T) {
	f := newFixture(t)
	f.addFullPacks(store.Policy{MaxAttempts: 1}, tree{"a.in": oneCycle, "b.in": oneCycle, "c.in": oneCycle, "d.in": oneCycle})
	claim := f.claimOldest()
	_, err := claim.Jobs(t.Context())
	test.Check(t, err)
	_, _, err = claim.Record(t.Context(), []store.Try{
		{Cause: store.Panic, Message: "one"}, {Cause: store.Timeout, Message: "two"},
		{Cause: store.Timeout, Message: "three"}, {Cause: store.Timeout, Message: "four"},
	})
	test.Check(t, err)
	expect := func(want ...store.FailureCount) {
		t.Helper()
		got, err := f.db.Failures(t.Context(), "")
		test.Check(t, err)
		equal(t, "failures", got, want)
	}
	count := func(cause store.Cause, files int64, path, reason string) store.FailureCount {
		return store.FailureCount{Batch: "b", Cause: cause, Files: files, FirstPath: path, FirstReason: reason}
	}
	expect(count(store.Timeout, 3, "b.in", "two"), count(store.Panic, 1, "a.in", "one"))
	timedOut := store.File{State: store.Failed, Cause: store.Timeout}
	f.expectPaths(model{"a.in": {State: store.Failed, Cause: store.Panic}, "b.in": timedOut, "c.in": timedOut, "d.in": timedOut},
		store.Filter{Search: ".in", Cause: store.Timeout}, store.Filter{Search: ".in", Cause: store.Panic}, store.Filter{Search: ".in", Cause: store.Crash})
	f.solve("b", tree{"b.in": noCycle})
	expect(count(store.Timeout, 2, "c.in", "three"), count(store.Panic, 1, "a.in", "one"))
	_, err = f.db.Retry(t.Context(), "b", store.RetryOptions{Cause: store.Timeout}, nil)
	test.Check(t, err)
	expect(count(store.Panic, 1, "a.in", "one"))
}
