package enqueue_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// runAll enqueues each group of names in turn, and returns the summary of the last.
func (s *site) runAll(dir folder, groups string) (last enqueue.Summary) {
	s.Helper()
	for group := range strings.SplitSeq(groups, ";") {
		options := s.options()
		for name := range strings.FieldsSeq(group) {
			if options.Sync = options.Sync || name == "--sync"; name != "--sync" {
				options.Paths = append(options.Paths, dir.path(name))
			}
		}
		last = s.enqueue(options)
	}
	s.settle()
	return last
}

func TestSourceKeepsItsPaths(t *testing.T) {
	site := newSite(t)
	dir := folderOf(t, file{"d/a.zip", zipOf(file{"1.in", ring})}, file{"d/b.zip", zipOf(file{"2.in", open})}, file{"e/c.zip", zipOf(file{"3.in", ring})},
		file{"t/1.in", ring}, file{"t/1.ans", ringAnswer}, file{"t/2.in", ring}, file{"t/sub/3.in", ring}, file{"u/1.in", open}, file{"u/1.ans", openAnswer})
	for groups, want := range map[string]string{
		"d/a.zip; d/a.zip d/b.zip":                          "1.in b.zip/2.in",
		"d/a.zip d/b.zip; d/a.zip":                          "a.zip/1.in b.zip/2.in",
		"d/a.zip; d/a.zip d/b.zip; d/a.zip; d/b.zip":        "1.in b.zip/2.in",
		"d/a.zip; d/a.zip d/b.zip; d/a.zip d/b.zip e/c.zip": "1.in b.zip/2.in e/c.zip/3.in",
		"d/a.zip d/b.zip; d/a.zip --sync":                   "a.zip/1.in",
		// One edition replaces another, and the later keeps its paths.
		"d/a.zip; d/b.zip":                  "1.in? 2.in",
		"d/a.zip; d/b.zip; d/a.zip d/b.zip": "1.in? 2.in a.zip/1.in",
		"d/a.zip d/b.zip; e/c.zip; d/a.zip": "a.zip/1.in b.zip/2.in? 3.in",

		"t; t/1.in t/2.in":        "1.in 2.in sub/3.in",
		"t; t/1.in":               "1.in 2.in sub/3.in",
		"t; t/sub":                "1.in 2.in sub/3.in",
		"t; t/1.in t/2.in --sync": "1.in 2.in",
		"t/1.in t/2.in; t/sub/3.in; d/a.zip d/b.zip": "1.in 2.in sub/3.in a.zip/1.in b.zip/2.in",
		"u; t/2.in":                    "1.in 2.in",
		"t/1.in; t/2.in":               "1.in 2.in",
		"t/1.in t/2.in; u/1.in t/1.in": "1.in 2.in u/1.in",
		"t/1.in u/1.in; t":             "t/1.in t/2.in t/sub/3.in u/1.in",
	} {
		t.Run(groups, func(t *testing.T) {
			s := site.forBatch(t, groups)
			s.runAll(dir, groups)
			s.expectPaths(want)
			s.expect(`SELECT path FROM history WHERE batch = $1 AND version > 1`)
		})
	}
}

func TestSourcesThatWouldSharePathsAreRefused(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"a.zip", zipOf(file{"t/1.in", ring}, file{"2.in", ring})}, file{"t/1.in", open})
	s.same("summary", "1 changed, 1 unchanged, 1 unreadable", brief(s.runAll(dir, "a.zip; a.zip t")))
	s.expect(`SELECT path || ' ' || (reason LIKE '%--root%') FROM skipped WHERE batch = $1`, "a.zip/t/1.in true")
}

func TestFileThatIsNotNamedIsMissingOnlyIfItIsGone(t *testing.T) {
	s := newSite(t)
	archive := zipOf(file{"4.in", ring}, file{"5.in", ring})
	dir := folderOf(t, file{"t/1.in", ring}, file{"t/2.in", ring}, file{"t/3.in", ring}, file{"t/z.zip", archive}, file{"t/odd.ans", ringAnswer}, file{"t/cut.zip", archive[:60]})
	s.runAll(dir, "t")
	dir.remove("t/3.in")
	summary := s.runAll(dir, "t/1.in")
	s.expectPaths("1.in 2.in 3.in? z.zip/4.in z.zip/5.in")
	s.same("faults of this run and of earlier ones", []int{0, 2}, []int{len(summary.Faults), len(summary.OldFaults)})
	s.expect(`SELECT concat_ws(' ', unreadable, unpaired) FROM batches WHERE name = $1`, "1 1")

	dir.remove("t/odd.ans", "t/cut.zip")
	dir.write(file{"t/z.zip", zipOf(file{"4.in", ring})})
	options := s.options()
	options.Root, options.List = dir.path("t"), strings.NewReader(dir.path("t/z.zip"))
	test.Must(enqueue.Run(t.Context(), s.db, options))
	s.expectPaths("1.in 2.in 3.in? z.zip/4.in z.zip/5.in?")
	s.expect(`SELECT concat_ws(' ', unreadable, unpaired) FROM batches WHERE name = $1`, "0 0")
}

func TestListAndPipedPuzzleLeaveTheOtherFiles(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"t/1.in", ring}, file{"2.in", ring})
	s.runAll(dir, "t")
	for _, options := range []enqueue.Options{{List: strings.NewReader(dir.path("2.in"))}, {Paths: []string{"-"}, Stdin: strings.NewReader(ring)}} {
		options.Name = s.batch
		s.same("summary", "", strings.Join(test.Must(enqueue.Run(t.Context(), s.db, options)).MissingPaths, " "))
	}
}

func TestExpectedAnswerThatIsNotLookedForStays(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"t/in/1.txt", ring}, file{"t/out/1.txt", openAnswer}, file{"t/odd.ans", boardAnswer})
	s.same("the inputs alone", "1 unchanged", brief(s.runAll(dir, "t; t/in")))
	dir.write(file{"t/in/1.txt", open})
	options := s.options(dir.path("t/in"))
	options.Exclude = []string{"odd.ans"}
	summary := s.enqueue(options)
	s.same("faults", []store.Skip{{Path: "in/1.txt", Reason: "changed input whose expected answer was not read", Advice: "add out/1.txt to the command"}},
		slices.Concat(summary.Faults, summary.OldFaults))
	s.runAll(dir, "t/in t/out")
	s.expectFiles("in/1.txt v2 match out/1.txt")
}

func TestOlderCopyOfTheTestsHidesNoLostAnswer(t *testing.T) {
	site := newSite(t)
	tests := []file{{"1.in", ring}, {"1.ans", ringAnswer}}
	dir := folderOf(t, file{"old/1.in", ring}, file{"old/1.ans", ringAnswer}, file{"old.zip", zipOf(tests...)}, file{"new/1.in", ring})
	for _, groups := range []string{"old; new/1.in", "old.zip; new/1.in", "old; new"} {
		s := site.forBatch(t, groups)
		s.runAll(dir, groups)
		s.expectFiles("1.in v2 unchecked")
	}
}
