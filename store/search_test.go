package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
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
		"k/s": {`back\\slash.in`}, "BACK/*.in": {`back\\slash.in`}, "back/": {`back\\slash.in`}, "k//s": nil,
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
		f.retry("b", enqueue.RetryOptions{All: true})
		f.expectPaths(model{"a.in": edit.file, "b.in": {Kind: "maze"}},
			store.Filter{Search: "A."}, store.Filter{Kind: "maze"}, store.Filter{Kind: "game"})
	}
}

func TestFailuresAreCountedByCause(t *testing.T) {
	f := newFixture(t)
	f.enqueue("b", hopeless, tree{"a.in": oneCycle, "b.in": oneCycle, "c.in": oneCycle, "d.in": oneCycle})
	f.drain()
	connect(t, f.url, `update _puzzleq.outcome set error = 'of ' || problem_path, cause = case problem_path when 'a.in' then 'panic' else cause end`)
	expect := func(want ...store.FailureCount) {
		t.Helper()
		got, err := f.db.Failures(t.Context(), "")
		test.Check(t, err)
		equal(t, "failures", got, want)
	}
	count := func(cause store.Cause, files int64, path string) store.FailureCount {
		return store.FailureCount{Batch: "b", Cause: cause, Files: files, FirstPath: path, FirstReason: "of " + path}
	}
	expect(count(store.Timeout, 3, "b.in"), count(store.Panic, 1, "a.in"))
	timedOut := store.File{State: store.Failed, Cause: store.Timeout}
	f.expectPaths(model{"a.in": {State: store.Failed, Cause: store.Panic}, "b.in": timedOut, "c.in": timedOut, "d.in": timedOut},
		store.Filter{Search: ".in", Cause: store.Timeout}, store.Filter{Search: ".in", Cause: store.Panic}, store.Filter{Search: ".in", Cause: store.Crash})
	f.solve("b", tree{"b.in": noCycle})
	expect(count(store.Timeout, 2, "c.in"), count(store.Panic, 1, "a.in"))
	f.retry("b", enqueue.RetryOptions{Cause: store.Timeout})
	expect(count(store.Panic, 1, "a.in"))
}
