package store_test

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A model is what each path of a batch should be.
type model map[string]store.File

// mixedBatch stores files in every state but running, some with an older version.
func (f *fixture) mixedBatch(name string) model {
	want := model{}
	add := func(files tree, i int, input, answer string, file store.File) {
		stem := fmt.Sprintf("%c/%04d", "aB_"[i%3], i)
		if files[stem+".in"], want[stem+".in"] = input, file; answer != "" {
			files[stem+".ans"] = answer
		}
	}
	solved := func(kind solver.Kind, verdict store.Verdict, warnings ...string) store.File {
		return store.File{Kind: kind, State: store.Solved, Verdict: verdict, Warnings: warnings, Deviations: warnings}
	}
	files := tree{}
	for i := range 150 {
		switch i % 25 {
		case 0:
			add(files, i, oneCycle, oneCycleAnswer, solved("maze", store.Match))
		case 1:
			add(files, i, oneCycle, noCycleAnswer, solved("maze", store.Mismatch))
		case 2:
			add(files, i, cutShort, "", store.File{Kind: "maze", State: store.Invalid})
		case 3:
			add(files, i, oneCycle+"the end", "", solved("maze", store.Unchecked, "text after"))
		case 5:
			add(files, i, oneCycle, oneCycleAnswer+" ", store.File{Kind: "maze", State: store.Solved, Verdict: store.Match, Deviations: []string{"a space"}})
		default:
			add(files, i, openBoard, "", solved("game", store.Unchecked))
		}
	}
	f.solve(name, files)
	edit := func(first int, file store.File) tree {
		files := tree{}
		for i := first; i < 160; i += 50 {
			add(files, i, fullBoard, "", file)
		}
		f.enqueue(name, hopeless, files)
		return files
	}
	edit(2, store.File{Kind: "game", State: store.Failed, Cause: store.Timeout})
	f.drain()
	edit(3, store.File{Kind: "game", State: store.Cancelled})
	queued := edit(4, store.File{Kind: "game", State: store.Queued})
	f.cancel(name)
	f.retry(name, enqueue.RetryOptions{Paths: slices.Collect(maps.Keys(queued))})
	return want
}

func (m model) choose(filter store.Filter) (paths []string) {
	sorted := slices.Sorted(maps.Keys(m))
	if filter.Before != "" {
		slices.Reverse(sorted)
	}
	for _, p := range sorted {
		file := m[p]
		problem := file.State == store.Invalid || file.State == store.Failed || file.Verdict == store.Mismatch || filter.Strict && len(file.Deviations) > 0
		globbed, _ := path.Match(filter.Glob, p)
		if slices.Contains([]store.State{"", file.State}, filter.State) && slices.Contains([]store.Verdict{"", file.Verdict}, filter.Verdict) &&
			slices.Contains([]store.Cause{"", file.Cause}, filter.Cause) && slices.Contains([]solver.Kind{"", file.Kind}, filter.Kind) &&
			(problem || !filter.Problems) && (len(file.Warnings) > 0 || !filter.Warned) && (globbed || filter.Glob == "") &&
			(len(file.Deviations) > 0 || !filter.Deviating) && strings.Contains(strings.ToLower(p), strings.ToLower(filter.Search)) && p > filter.After &&
			(p < filter.Before || filter.Before == "") && (len(paths) < filter.Limit || filter.Limit == 0) {
			paths = append(paths, p)
		}
	}
	return paths
}

func (f *fixture) paths(filter store.Filter) (paths []string) {
	f.Helper()
	for _, file := range all(f, f.db.Files(f.Context(), filter)) {
		paths = append(paths, file.Path)
		if (file.Result != nil) != (filter.Results && file.State == store.Solved) {
			f.Errorf("%+v: %s is %s with result %v", filter, file.Path, file.State, file.Result)
		}
	}
	return paths
}

func TestFilesAgreeWithAModel(t *testing.T) {
	f := newFixture(t)
	f.solve("other", tree{"a/0000.in": cutShort})
	want := f.mixedBatch("b")
	filters := []store.Filter{
		{}, {Problems: true}, {Warned: true}, {Kind: "maze"}, {Cause: store.Timeout}, {Cause: store.Panic},
		{Verdict: store.Match}, {Verdict: store.Mismatch}, {Verdict: store.Unchecked},
		{Problems: true, State: store.Solved}, {Problems: true, Kind: "game"}, {Warned: true, Verdict: store.Match},
		{Deviating: true}, {Strict: true}, {Problems: true, Strict: true}, {Problems: true, Strict: true, Verdict: store.Match},
	}
	for _, state := range store.States() {
		filters = append(filters, store.Filter{State: state})
	}
	for _, filter := range filters {
		for _, narrow := range []store.Filter{
			{}, {After: "B/0100.in"}, {Before: "_/0050.in", Limit: 3, Results: true}, {Search: "b/00", Limit: 4}, {Glob: "[aB]/*[0-3].in"},
		} {
			filter.Batch, filter.After, filter.Before, filter.Limit = "b", narrow.After, narrow.Before, narrow.Limit
			filter.Results, filter.Search, filter.Glob = narrow.Results, narrow.Search, narrow.Glob
			if got, want := f.paths(filter), want.choose(filter); !slices.Equal(got, want) {
				equal(t, fmt.Sprintf("%+v", filter), got, want)
			}
		}
	}
	invalid := want.choose(store.Filter{State: store.Invalid})
	equal(t, "every batch", f.paths(store.Filter{State: store.Invalid}), append(invalid, "a/0000.in"))

	for _, state := range store.States() {
		count := fmt.Sprint(len(want.choose(store.Filter{State: state})))
		f.expect(fmt.Sprintf(`select %s, (select count(*) from files where batch = name and state = '%[1]s') from batches where name = 'b'`, state),
			count+" "+count)
	}
}

func TestAllBatchesListAsEachAlone(t *testing.T) {
	slow(t)
	f := newFixture(t)
	many := tree{}
	for i := range 1500 {
		many[fmt.Sprintf("%04d.in", i)] = cutShort
	}
	// Pages end inside the large batches, and the names are not in the order of the ids.
	f.solve("e", tree{"0001.in": large(0), "0001.ans": noCycleAnswer, "0002.in": oneCycle})
	f.solve("d", many)
	f.solve("c", tree{"0000.in": large(1), "1400.in": oneCycle})
	f.solve("b", many)
	f.solve("a", tree{"0700.in": oneCycle, "0700.ans": oneCycleAnswer, "0701.in": large(2)})
	for _, filter := range []store.Filter{
		{Results: true, Data: true}, {Problems: true, Differences: true}, {Problems: true, Strict: true}, {After: "0100.in"}, {Before: "1450.in"},
		{After: "0001.in", Before: "1401.in", Problems: true}, {Search: "00.in"}, {Glob: "*.in", Limit: 2500}, {AsOf: time.Now()}, {Run: 3},
	} {
		var want []store.File
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			one := filter
			one.Batch = name
			want = append(want, all(f, f.db.Files(t.Context(), one))...)
		}
		if filter.Limit > 0 {
			want = want[:filter.Limit]
		}
		if got := all(f, f.db.Files(t.Context(), filter)); len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: the %d files of all batches differ from the %d of each", filter, len(got), len(want))
		}
	}
}

func TestUnknownValueInAFilterIsAnError(t *testing.T) {
	f := newFixture(t)
	for _, filter := range []store.Filter{{State: "done"}, {Verdict: "wrong"}, {Cause: "slow"}, {Kind: "Maze"}, {State: "\x00"}} {
		if err := firstError(f.db.Files(t.Context(), filter)); !errors.Is(err, store.ErrBadFilter) || !strings.Contains(err.Error(), "choose one of") {
			t.Errorf("%+v gives %v", filter, err)
		}
	}
}

func TestFilesAcrossPages(t *testing.T) {
	slow(t)
	f := newFixture(t)
	inputs, want := tree{}, model{}
	for i := range 2300 {
		path := fmt.Sprintf("%04d.in", i)
		if inputs[path], want[path] = cutShort, (store.File{State: store.Invalid}); i%100 == 0 {
			inputs[path], want[path] = oneCycle, store.File{State: store.Solved}
		}
	}
	f.solve("b", inputs)
	for _, filter := range []store.Filter{
		{Results: true}, {Limit: 2001}, {After: "0299.in"}, {Before: "2250.in"}, {After: "0100.in", Before: "0200.in"},
		{Problems: true}, {Problems: true, Before: "2250.in"}, {State: store.Solved}, {State: store.Queued},
		{Search: ".in"}, {Search: "2222"}, {Search: "none"}, {Search: "99.", Limit: 22}, {Search: "00", Before: "3", Problems: true},
	} {
		f.expectPaths(want, filter)
	}
}

func TestFileHasWhatTheViewHas(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"a.in": cutShort, "gone.in": noCycle})
	f.solve("b", tree{"a.in": oneCycle + "the end", "a.ans": noCycleAnswer})
	for _, file := range test.Must(f.db.Versions(t.Context(), "b", "a.in")) {
		got := []any{
			file.Current, file.Run, file.Reason, file.Kind, file.SHA256, file.Size, file.ExpectedPath, file.ExpectedSHA256, file.State, file.Verdict,
			file.Error, file.Cases, len(file.Warnings), len(file.Deviations), file.Difference, file.Attempts, file.SolverVersion, file.Worker,
			file.EnqueuedAt.UnixMicro(), file.FinishedAt.UnixMicro(), file.SupersededAt.IsZero(), file.RemovedAt.IsZero(),
		}
		f.expect(fmt.Sprint(`select concat_ws(' ', is_current::text, run, reason, kind, sha256, size, concat(expected_path), concat(expected_sha256),
			state, concat(verdict), concat(error), coalesce(cases, 0), cardinality(warnings), coalesce(cardinality(deviations), 0), concat(difference),
			attempts, solver_version, worker, (extract(epoch from enqueued_at) * 1e6)::bigint, (extract(epoch from finished_at) * 1e6)::bigint,
			(superseded_at is null)::text, (removed_at is null)::text) from history where path = 'a.in' and version = `, file.Version),
			strings.TrimSuffix(fmt.Sprintln(got...), "\n"))
	}
	equal(t, "missing", f.paths(store.Filter{Missing: true}), []string{"gone.in"})

	connect(t, f.url, `update _puzzleq.pack set solver_version = '1'; update _puzzleq.file set other_problem = true where version = 1`)
	equal(t, "unexamined", test.Must(f.db.File(t.Context(), "b", "gone.in", 0)).Unexamined, true)
	equal(t, "strict problems", f.paths(store.Filter{Problems: true, Strict: true}), []string{"a.in", "gone.in"})
	equal(t, "others of the first run", f.paths(store.Filter{Run: 1, Others: true}), []string{"a.in"})
	equal(t, "ours of the first run", f.paths(store.Filter{Run: 1, Ours: true}), []string{"gone.in"})
}

func TestGlobs(t *testing.T) {
	f := newFixture(t)
	files := tree{}
	for name := range strings.FieldsSeq(`a.in b.in -.in ].in é.in 5.in a+(b).in a,b.in d/a.in d/e/a.in d/e/ab.in dxa.in`) {
		files[name] = oneCycle
	}
	f.enqueue("b", store.Policy{}, files)
	for glob, want := range map[string]string{
		"a.in":           "a.in d/a.in d/e/a.in",
		"A.in":           "",
		"d/*":            "d/a.in",
		"d/**":           "d/a.in d/e/a.in d/e/ab.in",
		"d/**/a.in":      "d/a.in d/e/a.in",
		"**/e/?.in":      "d/e/a.in",
		"?.in":           "-.in 5.in ].in a.in b.in d/a.in d/e/a.in é.in",
		"d?a.in":         "dxa.in",
		"d[!y]a.in":      "dxa.in",
		"d[+-z]a.in":     "dxa.in",
		"**/d[!y]a.in":   "dxa.in",
		"**/d[+-z]a.in":  "dxa.in",
		"d**b.in":        "d/e/ab.in",
		"b.in*{,.gz}":    "b.in",
		"**/":            "",
		"a}":             "",
		"[!-a].in":       "5.in ].in b.in é.in",
		"[]b].in":        "].in b.in",
		"[b-].in":        "-.in b.in",
		"[b-c-e].in":     "-.in b.in",
		"[à-ü].in":       "é.in",
		"[[:digit:]].in": "",
		"{b,{5,é},}.in":  "5.in b.in é.in",
		"a+(b).in":       "a+(b).in",
		"a,b.in":         "a,b.in",
		`\d.in`:          "",
		"\xff*":          "",
	} {
		equal(t, glob, strings.Join(f.paths(store.Filter{Glob: glob}), " "), want)
	}
	for _, glob := range []string{"[", "[]", "[!", "[!]", "a[b", "{a,b", "[z-a]"} {
		if err := firstError(f.db.Files(t.Context(), store.Filter{Glob: glob})); !errors.Is(err, store.ErrBadGlob) {
			t.Errorf("%s: %v", glob, err)
		}
	}
}

// Each run's bundle of stored bytes has a share of every group of files, so the listing comes back to it again and again.
func TestDataOfFilesStoredByManyRuns(t *testing.T) {
	slow(t)
	const runs, files = 3, 1500
	f := newFixture(t)
	want := tree{"invalid.in": ""}
	for run := range runs {
		inputs := tree{"invalid.in": cutShort}
		for i := run; i < files; i += runs {
			path := fmt.Sprintf("%04d.in", i)
			inputs[path] = noCycle + path + strings.Repeat(" ", 7000)
			want[path] = inputs[path]
		}
		f.enqueue("b", store.Policy{}, inputs)
	}
	f.drain()

	got := tree{}
	for _, file := range all(t, f.db.Files(t.Context(), store.Filter{Batch: "b", Data: true})) {
		got[file.Path] = string(file.Data)
	}
	if !maps.Equal(got, want) {
		t.Error("the listing has other bytes than were stored")
	}
}
