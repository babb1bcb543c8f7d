package enqueue_test

import (
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestEditsBetweenRuns(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		name    string
		edit    func(folder)
		summary string
		want    []string
	}{
		{"input changed", func(d folder) { d.write(file{"a.in", open}) },
			"1 changed, 1 unchanged, 1 answers", []string{"a.in v2 mismatch a.out", "b.in v1 unchecked"}},
		{"answer changed", func(d folder) { d.write(file{"a.out", openAnswer}) },
			"1 changed, 1 unchanged, 1 answers", []string{"a.in v2 mismatch a.out", "b.in v1 unchecked"}},
		{"both changed", func(d folder) { d.write(file{"a.in", open}, file{"a.out", openAnswer}) },
			"1 changed, 1 unchanged, 1 answers", []string{"a.in v2 match a.out", "b.in v1 unchecked"}},
		{"answer added", func(d folder) { d.write(file{"b.ans", openAnswer}) },
			"1 changed, 1 unchanged, 2 answers", []string{"a.in v1 match a.out", "b.in v2 match b.ans"}},
		{"answer deleted", func(d folder) { d.remove("a.out") },
			"1 changed, 1 unchanged", []string{"a.in v2 unchecked", "b.in v1 unchecked"}},
		{"answer renamed", func(d folder) { d.rename("a.out", "a.ans") },
			"2 unchanged, 1 answers", []string{"a.in v1 match a.ans", "b.in v1 unchecked"}},
		{"input left", func(d folder) { d.remove("a.in") },
			"1 unchanged, 1 skipped, 1 left, 1 unpaired", []string{"a.in v1 match a.out", "b.in v1 unchecked", "a.out: answer without an input"}},
		{"pair left", func(d folder) { d.remove("a.in", "a.out") },
			"1 unchanged, 1 left", []string{"a.in v1 match a.out", "b.in v1 unchecked"}},
		{"input left and its answer changed", func(d folder) { d.remove("a.in"); d.write(file{"a.out", openAnswer}) },
			"1 unchanged, 1 skipped, 1 left, 1 unpaired", []string{"a.in v1 match a.out", "b.in v1 unchecked", "a.out: answer without an input"}},
		{"input renamed in case only", func(d folder) { d.rename("a.in", "A.IN") },
			"1 new, 1 unchanged, 1 answers, 1 left", []string{"a.in v1 match a.out", "A.IN v1 match a.out", "b.in v1 unchecked"}},
		{"input compressed", func(d folder) { d.write(file{"a.in.gz", gzipOf(ring)}) },
			"1 new, 2 unchanged, 1 answers", []string{"a.in v1 match a.out", "a.in.gz v1 match a.out", "b.in v1 unchecked"}},
		{"answer unreadable", func(d folder) { d.remove("a.out"); test.MustDo(os.Symlink("nowhere", d.path("a.out"))) },
			"2 unchanged, 1 unreadable", []string{"a.in v1 match a.out", "b.in v1 unchecked", "a.out: unreadable"}},
		{"answer unreadable, and a better name added", func(d folder) {
			d.remove("a.out")
			test.MustDo(os.Symlink("nowhere", d.path("a.out")))
			d.write(file{"a.ans", openAnswer})
		}, "1 changed, 1 unchanged, 1 answers, 1 unreadable", []string{"a.in v2 mismatch a.ans", "b.in v1 unchecked", "a.out: unreadable"}},
		{"answer deleted beside something unreadable", func(d folder) { d.remove("a.out"); d.write(file{"a", "Rar!\x1a\x07\x00"}) },
			"1 changed, 1 unchanged, 1 unreadable", []string{"a.in v2 unchecked", "b.in v1 unchecked", "a: unreadable"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := s.forBatch(t, c.name)
			dir := folderOf(t, file{"a.in", ring}, file{"a.out", ringAnswer}, file{"b.in", open})
			s.run(dir, "2 new, 1 answers")
			c.edit(dir)
			s.run(dir, c.summary)
			s.expectFiles(c.want...)
			s.expect(`SELECT verdict FROM history WHERE batch = $1 AND path = 'a.in' AND version = 1`, "match")

			again := s.enqueue(s.options(string(dir)))
			s.same("new and changed in a third run", int64(0), again.New+again.Changed)
		})
	}
}

func TestDeletedAnswersDoNotComeBack(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"1.out", openAnswer}, file{"2.ans", openAnswer}, file{"03.a", ""})
	s.run(dir, "1 new, 1 answers, 3 skipped, 1 unpaired")
	dir.remove("1.ans", "1.out", "2.ans", "03.a")
	dir.write(file{"2.in", ring}, file{"03", garbage})
	s.run(dir, "1 new, 1 changed, 1 skipped")
	s.expect(`SELECT path || ' ' || verdict FROM files WHERE batch = $1`, "1.in unchecked", "2.in unchecked")
}

func TestAnswersBeyondABreakAreKept(t *testing.T) {
	s := newSite(t)
	whole := tarOf(file{"1.in", ring}, file{"1.ans", ringAnswer})
	dir := folderOf(t, file{"x.tar", whole})
	for name, source := range map[string]folder{"alone": folder(dir.path("x.tar")), "in a folder": dir} {
		s := s.forBatch(t, name)
		dir.write(file{"x.tar", whole})
		s.run(source, "1 new, 1 answers")
		dir.write(file{"x.tar", whole[:1100]})
		s.run(source, "1 unchanged, 1 unreadable")
		s.expect(`SELECT verdict FROM history WHERE batch = $1`, "match")
	}
}

func TestAnswersBeyondABreakInAListAreKept(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"1.in", ring}, file{"1.ans", ringAnswer})
	first, second := dir.path("1.in")+"\n", dir.path("1.ans")+"\n"
	for _, list := range []io.Reader{
		strings.NewReader(first + second),
		io.MultiReader(strings.NewReader(first), iotest.ErrReader(io.ErrUnexpectedEOF)),
	} {
		test.Must(enqueue.Run(t.Context(), s.db, enqueue.Options{List: list, Name: s.batch, RedisURL: s.redis}))
		s.settle()
		s.expect(`SELECT verdict FROM history WHERE batch = $1`, "match")
		// Otherwise the broken list would find it beside its input.
		test.MustDo(os.RemoveAll(dir.path("1.ans")))
	}
}

func TestNewInputIsNeverJudgedAgainstTheOldAnswer(t *testing.T) {
	s := newSite(t)
	edited := []file{{"1.in", open}, {"1.ans", openAnswer}}
	for name, run := range map[string]func(*site){
		"the answer comes late": func(s *site) {
			w, finish := s.stream(s.Context())
			addToTar(w, edited[0])
			// The worker has time for another batch meanwhile.
			s.forBatch(s.T, "other").runTar(edited[0])
			addToTar(w, edited[1])
			test.Must(finish())
		},
		"the source breaks off before the answer": func(s *site) {
			options := s.options("-")
			options.Stdin = strings.NewReader(tarOf(edited...)[:1100])
			s.same("summary", "1 skipped, 1 unreadable, 1 left", brief(s.enqueue(options)))
			s.expectFiles("1.in v1 match 1.ans", "1.in: changed input whose expected answer was not read", "stdin: unreadable")
			s.runTar(edited...)
		},
	} {
		s := s.forBatch(t, name)
		s.runTar(file{"1.in", ring}, file{"1.ans", ringAnswer})
		run(s)
		s.settle()
		s.expectFiles("1.in v2 match 1.ans")
		s.expect(`SELECT verdict FROM history WHERE batch = $1 UNION ALL SELECT verdict FROM _puzzleq.phase`, "match", "match")
	}
}

func TestRoleDependsOnTheSourcesAlone(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"01", garbage}, file{"01.a", ringAnswer}, file{"02", ring})
	s.run(dir, "2 new, 1 answers")
	dir.remove("01.a")
	for _, s := range []*site{s, s.forBatch(t, "new")} {
		options := s.options(string(dir))
		options.Sync = true
		s.enqueue(options)
		s.settle()
		s.expectFiles("01: not a puzzle file", "02 v1 unchecked")
	}
}

func TestABrokenSourceLeavesTheHistoryOfOthersAlone(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"t/1.in", ring}, file{"t/1.out", openAnswer}, file{"bad.tar", tarOf(file{"2.in", ring})[:515]})
	for range 2 {
		s.enqueue(s.options(dir.path("t"), dir.path("bad.tar")))
		s.settle()
		dir.write(file{"t/1.ans", ringAnswer})
	}
	s.expect(`SELECT concat_ws(' ', path, version, verdict) FROM history WHERE batch = $1`, "t/1.in 1 mismatch", "t/1.in 2 match")
}

func TestAnUnreadableAnswerOutranksAWorseName(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"1.out", openAnswer})
	s.run(dir, "1 new, 1 answers, 1 skipped")
	dir.remove("1.ans")
	test.MustDo(os.Symlink("nowhere", dir.path("1.ans")))
	s.run(dir, "1 unchanged, 1 answers, 1 unreadable")
	s.expectFiles("1.in v1 match 1.ans", "1.ans: unreadable")
}
