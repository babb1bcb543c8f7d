package enqueue_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
)

// toolLayouts are inputs with their expected answers, as judges and contest tools name them.
var toolLayouts = [][2]string{
	{"themis/Test01/maze.inp", "themis/Test01/maze.out"},
	{"uva/705.txt", "uva/705.ans"},
	{"ejudge/001.dat", "ejudge/001.ans"},
	{"ejudge2/001.dat", "ejudge2/001.res"},
	{"groups/in/g1/1.txt", "groups/out/g1/1.txt"},
	{"groups/in/g2/1.txt", "groups/out/g2/1.txt"},
	{"cms/input/g1/input1.txt", "cms/output/g1/output1.txt"},
	{"polygon/example.01", "polygon/example.01.a"},
	{"dmoj/maze.in.1", "dmoj/maze.out.1"},
	{"usaco/I.1", "usaco/O.1"},
	{"hustoj/test1.in", "hustoj/test1.out"},
	{"oj/test/sample-1.in", "oj/test/sample-1.out"},
	{"editor/maze_1.in", "editor/maze_1.ans"},
	{"own/1.input", "own/1.expected"},
	{"gold/1.in", "gold/1.gold"},
	{"unknown/1.in", "unknown/1.unheard"},
	{"letters/1.i", "letters/1.o"},
	{"udebug/input.txt", "udebug/accepted_output.txt"},
}

func TestLayoutsOfContestTools(t *testing.T) {
	var files []file
	var want []string
	for _, names := range toolLayouts {
		files = append(files, file{names[0], ring}, file{names[1], openAnswer})
		want = append(want, names[0]+" v1 mismatch "+names[1])
	}
	s := newSite(t)
	s.inEveryForm(enqueue.Options{}, files, fmt.Sprintf("%d new, %[1]d answers", len(toolLayouts)), want...)

	dir := folderOf(t, files...)
	var inputs []string
	for _, names := range toolLayouts {
		inputs = append(inputs, dir.path(names[0]))
	}
	s.enqueue(s.options(inputs...))
	s.settle()
	s.expectFiles(want...)
	s.checkAgrees(s.options(inputs...))
}

func TestTwoReadingsPairNothing(t *testing.T) {
	newSite(t).inEveryForm(enqueue.Options{}, []file{
		{"a/1.txt", ring}, {"a/1.dat", open}, {"a/1.ans", ringAnswer},
		{"b/1.dat", ring}, {"b/1.sol", ringAnswer}, {"b/1.ok", openAnswer},
		{"c/maze.dat", ring}, {"c/key.txt", ringAnswer},
		// Here the content leaves one reading.
		{"d/1.txt", ring}, {"d/1.dat", board}, {"d/1.ans", boardAnswer},
	}, "6 new, 1 answers, 4 skipped, 4 unpaired",
		"a/1.txt v1 unchecked", "a/1.dat v1 unchecked", "a/1.ans: answer that fits several inputs",
		"b/1.dat v1 unchecked", "b/1.sol: one of several answers that fit its input", "b/1.ok: one of several answers that fit its input",
		"c/maze.dat v1 unchecked", "c/key.txt: answer without an input",
		"d/1.txt v1 unchecked", "d/1.dat v1 match d/1.ans")
}

func TestOwnRuleComesFirst(t *testing.T) {
	rules := []string{"q/*.dat=key/r*.txt", "deep/**/*.q=keys/**/*.md"}
	files := []file{
		{"q/1.dat", ring}, {"key/r1.txt", openAnswer}, {"q/1.ans", ringAnswer},
		{"q/2.dat", garbage}, {"key/r2.txt", ringAnswer},
		{"q/3.dat", ring}, {"key/r3.txt", garbage},
		{"deep/a/b/4.q", ring}, {"keys/a/b/4.md", ringAnswer},
		{"5.in", ring}, {"5.ans", ringAnswer},
	}
	want := []string{
		"q/1.dat v1 mismatch key/r1.txt", "q/1.ans: its input has a better-named answer",
		"q/2.dat v1 invalid key/r2.txt", "q/3.dat v1 mismatch key/r3.txt",
		"deep/a/b/4.q v1 match keys/a/b/4.md", "5.in v1 match 5.ans",
	}
	s := newSite(t)
	s.inEveryForm(enqueue.Options{Answers: rules}, files, "5 new, 5 answers, 1 skipped", want...)

	dir := folderOf(t, files...)
	var log strings.Builder
	options := s.options(dir.path("q/1.dat"), dir.path("q/2.dat"), dir.path("q/3.dat"), dir.path("deep/a/b/4.q"), dir.path("5.in"))
	options.Answers, options.Logger = append(rules, "*.x=*.y"), slog.New(slog.NewTextHandler(&log, nil))
	s.enqueue(options)
	s.settle()
	s.expectFiles(want...)
	if strings.Count(log.String(), "found no expected answer") != strings.Count(log.String(), "*.x=*.y") || log.Len() == 0 {
		t.Errorf("only the last rule is idle, but the log has:\n%s", &log)
	}
}

func TestUpdatedTarIsJudgedAsWhenUnpacked(t *testing.T) {
	s := newSite(t)
	first := []file{{"1.in", ring}, {"1.ans", openAnswer}, {"2.in", open}, {"2.ans", ringAnswer}, {"3.dat", ring}, {"3.ans", openAnswer}}
	updated := slices.Concat(first, []file{{"1.ans", ringAnswer}, {"2.in", ring}, {"3.ans", ringAnswer}})
	s.runTar(first...)
	s.same("summary", "1 new, 2 changed, 1 unchanged, 3 answers, 2 skipped", brief(s.runTar(updated...)))
	s.expectFiles(`1.in v2 match 1.ans\#2`, "2.in v1 mismatch 2.ans", `2.in\#2 v1 match 2.ans`, `3.dat v2 match 3.ans\#2`,
		"1.ans: answer replaced later in its archive", "3.ans: answer replaced later in its archive")
}
