package enqueue_test

import (
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// manyProblems has files of ours, whole and broken, among those of other puzzles.
var manyProblems = []file{
	{"ours/1.in", ring}, {"ours/1.ans", ringAnswer},
	{"ours/cut.in", "2 2\n/\\\n"},
	{"ours/garbage.in", garbage}, {"ours/garbage.ans", ringAnswer},
	{"ours/none.in", "0 0\n"}, {"ours/none.ans", ""},
	{"points/1.in", "3\n0 0\n7 1\n2 9\n"}, {"points/1.ans", "12\n"},
	{"points/2.in", "9 4 1 8 2\n6 2 5\n0 0\n"},
	{"points/3.in", "0 0\n"}, {"points/3.ans", "0\n"},
	{"walls/1.in", "3 2\n.#.\n...\n0 0\n"}, {"walls/1.ans", "YES\n"},
}

var ourRows = []string{
	"ours/1.in v1 match ours/1.ans", "ours/cut.in v1 invalid", "ours/garbage.in v1 invalid ours/garbage.ans", "ours/none.in v1 match ours/none.ans",
}

var skippedOthers = []string{
	"points/1.in: another problem's input", "points/2.in: another problem's input", "points/3.in: another problem's input",
	"walls/1.in: another problem's input",
	"points/1.ans: another problem's answer", "points/3.ans: another problem's answer", "walls/1.ans: another problem's answer",
}

func TestOtherProblemsAreCountedApart(t *testing.T) {
	s := newSite(t)
	s.inEveryForm(enqueue.Options{}, manyProblems, "8 new, 6 answers, 3 others", slices.Concat(ourRows, []string{
		"points/1.in v1 invalid points/1.ans", "points/2.in v1 invalid", "points/3.in v1 mismatch points/3.ans", "walls/1.in v1 invalid walls/1.ans",
	})...)

	s.runTar(manyProblems...)
	paths := func(filter store.Filter) (paths []string) {
		filter.Batch = s.batch
		for f, err := range s.db.Files(t.Context(), filter) {
			paths = append(paths, test.Must(f, err).Path)
		}
		return paths
	}
	s.same("others", []string{"points/1.in", "points/2.in", "walls/1.in"}, paths(store.Filter{Others: true}))
	s.same("our problems", []string{"ours/cut.in", "ours/garbage.in", "points/3.in"}, paths(store.Filter{Ours: true, Problems: true}))
}

func TestSkipOthersStoresNothingOfThem(t *testing.T) {
	s := newSite(t)
	s.inEveryForm(enqueue.Options{SkipOthers: true}, manyProblems, "4 new, 3 answers, 7 skipped", slices.Concat(ourRows, skippedOthers)...)
	s.expect(`SELECT path FROM history WHERE batch <> $1 AND path NOT LIKE 'ours/%'`)
}

func TestSkipOthersOnABatchThatHasThem(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, manyProblems...)
	s.run(dir, "8 new, 6 answers, 3 others")

	options := s.options(string(dir))
	options.SkipOthers = true
	s.same("summary", "4 unchanged, 3 answers, 7 skipped, 4 removed", brief(s.enqueue(options)))
	s.settle()
	s.expectFiles(slices.Concat(ourRows, skippedOthers)...)
	s.same("second summary", "4 unchanged, 3 answers, 7 skipped", brief(s.enqueue(options)))

	s.run(dir, "4 new, 4 unchanged, 6 answers, 3 others")
	s.expect(`SELECT concat_ws(' ', version, is_current, other_problem) FROM history WHERE batch = $1 AND path = 'walls/1.in'`, "1 f t", "2 t t")
}

func TestAnswerShowsWhoseAnInputIs(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"1.in", garbage})
	s.run(dir, "1 new, 1 others")
	dir.write(file{"1.ans", ringAnswer})
	s.run(dir, "1 changed, 1 answers")
	dir.write(file{"1.ans", "42\n"})
	s.run(dir, "1 changed, 1 answers, 1 others")
	s.expect(`SELECT concat_ws(' ', version, other_problem) FROM history WHERE batch = $1`, "1 t", "2 f", "3 t")
}

func TestGarbageBesideAnyAnswerOfOursIsKept(t *testing.T) {
	newSite(t).inEveryForm(enqueue.Options{SkipOthers: true}, []file{
		{"1.in", garbage}, {"1.ans", "6\n"}, {"1.out", ringAnswer},
		{"2.in", garbage}, {"2.sol", ringAnswer}, {"2.ok", openAnswer},
	}, "2 new, 1 answers, 3 skipped, 2 unpaired",
		"1.in v1 invalid 1.ans", "1.out: its input has a better-named answer",
		"2.in v1 invalid", "2.sol: one of several answers that fit its input", "2.ok: one of several answers that fit its input")
}
