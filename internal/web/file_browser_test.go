package web

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

// boardAnswers is the right answer to n times board.
func boardAnswers(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("Board #%d:\nPair 1: 4 segments.\nPair 2: 3 segments.\nPair 3: impossible.\n\n", i+1)
	}
	return text
}

func reads(tab *browser.Tab, selector, want string) {
	tab.Helper()
	if got := tab.Text(selector); got != want {
		tab.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

func TestBrowserStepsThroughTheDifferences(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	expected := strings.NewReplacer(
		"#1:\nPair 1: 4 segments.\n", "#1:\n",
		"#20:\nPair 1: 4 segments.\nPair 2: 3", "#20:\nPair 1: 4 segments.\nPair 2: 9",
	).Replace(boardAnswers(20))
	f.solve("b", store.Policy{}, map[string]string{"a.in": strings.Repeat(board, 20) + "0 0\n", "a.ans": expected})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/file?batch=b&path=a.in")
		tab.Sees(".differences", "Difference 1 of 2")
		reads(tab, ".differs", "no such line Pair 1: 4 segments.")
		tab.Follow("#next-difference")
		tab.Sees(".differences", "Difference 2 of 2")
		tab.Sees("#picture h2", "Board 20, pair 2")
		reads(tab, ".differs", "Pair 2: 9 segments. Pair 2: 3 segments.")
		tab.InView(".differs")
		tab.InView(".differences .place")
		reads(tab, ".differences .place", "board 20, pair 2")
		tab.Sees("#difference", "Difference 2: board 20, pair 2")
		tab.Look("difference")
		tab.Follow("#previous-difference")
		tab.Sees("#picture h2", "Board 1, pair 1")
	}, bothWays...)
}

func TestBrowserNamesOnePlaceInBannerTableAndPicture(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	const short, one, three = "2 1\nXX\n1 1 2 1\n0 0 0 0\n3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n", "Pair 1: 1 segments.", "Pair 1: 3 segments."
	const first, second, none = "Pair 1: 4 segments.", "Pair 2: 3 segments.", "There are no cycles."
	cases := map[string]struct{ input, expected, banner, picture, rows string }{
		"numbers": {short, "Board #1:\n" + three + "\n\nBoard #2:\n" + one, "board 1, pair 1: expected 3", "Board 1, pair 1", three + " " + one + " " + one + " " + three},
		"heading": {boards, strings.Replace(boardAnswers(2), "Board #2:", "", 1), "board 2: ", "Board 2, pair 1", "no such line Board #2:"},
		"swapped": {
			boards, strings.Replace(boardAnswers(2), "#2:\n"+first+"\n"+second, "#2:\n"+second+"\n"+first, 1),
			"board 2, pair 1: ", "Board 2, pair 1", second + " " + first + " " + first + " " + second,
		},
		"stray": {boards, strings.Replace(boardAnswers(2), "Board #2:", "<next>\nBoard #2:", 1), "board 1: ", "Board 1, pair 1", "<next> no such line"},
		"zero":  {"1 1\n/\n1 1\n/\n0 0\n", "Maze #0:\n" + none + "\nMaze #1:\n" + none, "maze 1: ", "Maze 1", "Maze #0: Maze #1: Maze #1: Maze #2:"},
	}
	files := map[string]string{}
	for name, c := range cases {
		files[name+".in"], files[name+".ans"] = c.input, c.expected
	}
	f.solve("b", store.Policy{}, files)
	browser.On(t, func(tab *browser.Tab) {
		for name, c := range cases {
			tab.Visit(f.url + "/file?batch=b&path=" + name + ".in")
			tab.Sees("#difference", "First difference: "+c.banner)
			reads(tab, "#picture h2", c.picture)
			reads(tab, ".differs", c.rows)
			tab.Look("mismatch-" + name)
		}
	}, browser.Desktop, browser.Phone, browser.Firefox)
}

func TestBrowserFollowsAMovedFileBack(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"old.in": maze})
	f.solve("b", store.Policy{}, map[string]string{"new.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/file?batch=b&path=new.in")
		tab.Sees(".versions", "The input was moved here from old.in.")
		tab.Follow(".versions a.path")
		tab.Sees("h1", "old.in")
	}, browser.Phone, browser.Firefox)
}

func TestBrowserShowsAnExpectedAnswerAsItWasRead(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{
		"line.in": boards, "line.ans": strings.Join(strings.Fields(wrongAnswer), " "),
		"wide.in": boards, "wide.ans": strings.Join(strings.Split(wrongAnswer, ""), "\x00") + "\x00",
	})
	browser.On(t, func(tab *browser.Tab) {
		for _, path := range []string{"line.in", "wide.in"} {
			tab.Visit(f.url + "/file?batch=b&path=" + path)
			reads(tab, ".answers td:first-child", strings.Join(strings.Fields(wrongAnswer), " "))
			reads(tab, ".differs", "Pair 2: 2 segments. Pair 2: 3 segments.")
		}
	}, browser.Desktop, browser.Phone, browser.Firefox)
}

func TestBrowserTellsVersionsApart(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": board + "0 0\n", "same.in": maze})
	f.solve("b", store.Policy{}, map[string]string{"a.in": strings.Replace(board, "2 3 3 4", "1 1 2 1", 1) + "0 0\n", "same.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/batch?name=b")
		tab.Sees(".runs", "2: enqueue 1 changed, 1 unchanged", "1: enqueue 2 added")
		tab.Follow(".runs a")
		tab.Sees("h1", "Files that run 2 changed")
		reads(tab, ".files .name", "a.in")
		tab.Look("run")
		tab.Follow(".files a")
		tab.Sees(".versions [aria-current]", "Version 2", "The input was edited.", "Run 2: enqueue")
		tab.Sees(".versions", "The file was added to the batch.", "Run 1: enqueue")
		reads(tab, ".removed .text", "2 3 3 4")
		reads(tab, ".added .text", "1 1 2 1")
		tab.Sees("#changes", "Case 1, pair 3: impossible", "1 segment")
		tab.Run(`document.getElementById("changes").scrollIntoView()`)
		tab.Look("versions")
	}, bothWays...)
}

func TestBrowserKeepsTheFaultInView(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	row := strings.Repeat("/", 400)
	f.solve("b", store.Policy{}, map[string]string{
		"long.in":   "400 2\n" + row + "\n" + row[:300] + "?" + row[301:] + "\n0 0\n",
		"warned.in": "2 1\nXX\n" + strings.Repeat("1 1 1 1\n", 20) + "0 0 0 0\n0 0\n",
	})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/file?batch=b&path=long.in")
		reads(tab, ".marked mark", "?")
		tab.InView(".marked mark")
		tab.Look("invalid")

		tab.Visit(f.url + "/file?batch=b&path=warned.in")
		tab.Sees("details summary", "20 warnings", "line 3")
		tab.Misses("details", "line 22")
		tab.InView("#picture h2")
		tab.Look("warnings")
		tab.Click("details summary")
		tab.Sees("details", "line 22")
	}, bothWays...)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	test.Must(w.Write([]byte(text)))
	test.MustDo(w.Close())
	return packed.String()
}

func TestBrowserSavesDownloadsUnderFittingNames(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"d/é 1.in.gz": gzipped(boards), "d/é 1.ans": wrongAnswer})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/files?batch=b")
		tab.Follow(".files a")
		for route, want := range map[string][2]string{
			"input": {"é 1.in", boards}, "expected": {"é 1.ans", wrongAnswer}, "answer": {"é 1.actual.ans", boardAnswers(2)},
		} {
			if name, content := tab.Download(`[href^="/file/` + route + `"]`); [2]string{name, content} != want {
				tab.Errorf("the %s is saved as %q with %q, want %q", route, name, content, want)
			}
		}
	}, browser.Desktop)
}
