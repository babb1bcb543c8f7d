package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/store"
)

func TestMismatchOpensOnItsFirstDifference(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": boards, "a.ans": wrongAnswer})
	const file = "/file?batch=b&path=a.in"
	page := f.page(file).says("First difference: board 2, pair 2")
	if marked := page.all(`<mark>([^<]*)`); !slices.Equal(marked, []string{"Pair 2: 2 segments."}) {
		t.Errorf("marked as different: %q", marked)
	}
	draws := func(page response, title string) { t.Helper(); f.page(page.first(pictureLink)).says(title) }
	draws(page, "Board 2, pair 2")
	draws(f.page(page.first(nextLink)), "Board 2, pair 3")
	draws(f.page(f.page(file+"&case=2").first(`rel="prev" href="([^"]*)`)), "Board 1, pair 3")
	draws(f.page(file+"&case=1&pair=99"), "Board 1, pair 3")
	draws(f.page(file+"&window=2,2,2x2"), "olumns 2")
	draws(f.page(file+"&window=big").says("Bad window"), "Board 2, pair 2")

	f.get(file + "&case=3").is(http.StatusNotFound).says("the file has 2 cases")
	f.get(file + "&case=x").is(http.StatusBadRequest)
	f.get("/file/picture?batch=b&path=a.in&pair=4").is(http.StatusNotFound).says("case 1 has 3 pairs")
	f.get("/file/picture?batch=b&path=a.in&window=9,9,1x1").is(http.StatusBadRequest).says("off the grid")
	if got := f.page("/file/expected?batch=b&path=a.in").body; got != wrongAnswer {
		t.Errorf("the expected answer is %q", got)
	}
	if got := f.page("/file/answer?batch=b&path=a.in").body; got != strings.Replace(wrongAnswer, "2 seg", "3 seg", 1) {
		t.Errorf("the actual answer is %q", got)
	}
}

func TestPageReadsAnswersAsTheVerdictDoes(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	wide := strings.Join(strings.Split(wrongAnswer, ""), "\x00")
	for name, expected := range map[string]string{
		"marked":        "\xff\xfe" + wide + "\x00",
		"little-endian": wide + "\x00",
		"big-endian":    "\x00" + wide,
		"ctrl-z":        "\xff\xfe" + wide + "\x00\x1a",
	} {
		f.solve(name, store.Policy{}, map[string]string{"a.in": boards, "a.ans": expected})
		page := f.page("/file?path=a.in&batch=" + name).says("First difference: board 2, pair 2")
		if marked := page.all(`<mark>([^<]*)`); !slices.Equal(marked, []string{"Pair 2: 2 segments."}) {
			t.Errorf("%s: marked as different: %q", name, marked)
		}
	}
}

func TestVersionsWarningsAndOddFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": "2 2\r\n/\\\r\n\\?\r\n", "empty.in": "", "none.in": "0 0\n", "bare.in": "1 1\nX\n0 0 0 0\n0 0\n"})
	f.solve("b", store.Policy{}, map[string]string{"a.in": strings.TrimSuffix(maze, "0 0\n")})
	f.page("/file?batch=b&path=a.in").says("Warning: line", "Version 2 current", "Version 1", "No expected answer", "Deviations from the contest’s format", `line 3, column 1: the file ends without "0 0" About`)
	old := f.page("/file?batch=b&path=a.in&version=1").says("has been replaced", "Invalid: line 3, column 2")
	if fault := old.first(`<mark>([^<]*)`); fault != "?" {
		t.Errorf("marked %q", fault)
	}
	if input := f.page(old.first(`href="(/file/input[^"]*)`)).body; input != "2 2\r\n/\\\r\n\\?\r\n" {
		t.Errorf("the old input is %q", input)
	}
	f.page("/file?batch=b&path=empty.in").says("Invalid:")
	f.page("/file?batch=b&path=none.in").says("This file has no cases.", "exactly the contest’s")
	f.page(f.page("/file?batch=b&path=bare.in").first(pictureLink)).says("Board 1")
	for _, target := range []string{
		"/file?batch=b&path=a.in&version=3", "/file?batch=b&path=%00", "/file/expected?batch=b&path=a.in",
		"/file/picture?batch=b&path=empty.in", "/file/answer?batch=b&path=empty.in", "/static/none", "/batch/b",
	} {
		f.get(target).is(http.StatusNotFound)
	}
}

func TestEditOfAnExpectedAnswer(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": maze})
	for _, step := range []struct{ expected, want string }{
		{"", "Version 1 has no such file."},
		{mazeAnswer, "3 lines added, 0 removed."},
		{strings.ReplaceAll(mazeAnswer, "\n", "\r\n"), "Only its encoding or its line ends changed."},
		{mazeAnswer + strings.Repeat(" ", maxCompared), "It has changed, and is too large to compare here."},
	} {
		f.solve("b", store.Policy{}, map[string]string{"a.in": maze, "a.ans": step.expected})
		f.page("/file?batch=b&path=a.in").says("The input is unchanged. Expected answer "+step.want, "Answers The answers are unchanged.")
	}
}
