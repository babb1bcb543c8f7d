package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

// marksInView holds if each mark lies within the box of its patch.
const marksInView = `[...document.querySelectorAll(".patch mark")].every(e =>
	e.getBoundingClientRect().right <= e.closest(".patch").getBoundingClientRect().right && e.getBoundingClientRect().width > 0)`

func TestBrowserShowsEachChangeOfAGrid(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	const width, height = 300, 6
	before, after := fmt.Sprintln(width, height), fmt.Sprintln(width, height)
	for y := range height {
		row := []byte(strings.Repeat("/", width))
		row[y+10] = '\\' // so that no two rows are alike
		before += string(row) + "\n"
		row[1], row[75], row[250] = '\\', '\\', '\\'
		after += string(row) + "\n"
	}
	f.solve("b", store.Policy{}, map[string]string{"a.in": before + "0 0\n"})
	f.solve("b", store.Policy{}, map[string]string{"a.in": after + "0 0\n"})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/file?batch=b&path=a.in#input-changes")
		tab.Sees("#changes", "6 lines added, 6 removed.", "from column 231", "Changes 1–10")
		reads(tab, ".removed mark", strings.TrimSpace(strings.Repeat("/ ", 5*3)))
		reads(tab, ".added mark", strings.TrimSpace(strings.Repeat(`\ `, 5*3)))
		tab.Holds(marksInView)
		tab.Look("changes")
		tab.Follow("#changes .later")
		tab.Sees("#changes", "Changes 11–12")
		reads(tab, ".added .gutter", "7 + 7 +")
		tab.InView(".added mark")
		tab.Misses("#changes", "Later")
		tab.Follow("#changes .earlier")
		tab.Sees("#changes", "Changes 1–10")
	}, bothWays...)
}

func TestBrowserReachesEveryChangedAnswer(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": strings.Repeat(board, 12) + "0 0\n"})
	f.solve("b", store.Policy{}, map[string]string{"a.in": strings.Repeat(strings.Replace(board, "2 3 3 4", "1 1 2 1", 1), 12) + "0 0\n"})
	tab := browser.Open(t, browser.NoScript)
	tab.Visit(f.url + "/file?batch=b&path=a.in")
	tab.Misses("#changes", "Case 12")
	tab.Follow("#answer-changes + dd .later")
	tab.Sees("#changes", "Case 12, pair 3: impossible")
}

func TestBrowserListsManyVersionsInParts(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	for i := range 2*versionsPerSheet + 1 {
		_, err := enqueue.Run(t.Context(), f.db, enqueue.Options{
			Paths: []string{"-"}, Stdin: strings.NewReader(tarOf(map[string]string{"a.in": maze + strings.Repeat("\n", i)})), Name: "b",
		})
		test.Check(t, err)
	}
	browser.On(t, func(tab *browser.Tab) {
		const pager = `[aria-label="Versions"] `
		tab.Visit(f.url + "/file?batch=b&path=a.in")
		tab.Holds(fmt.Sprint(`document.querySelectorAll(".versions tbody tr").length == `, versionsPerSheet))
		tab.Sees(pager, "1–20 of 41 versions")
		tab.Follow(pager + ".later")
		tab.Misses("main", "no longer in its batch")
		tab.Sees(".versions tr:first-child", "Version 21", "The input was edited.", "Run 21")
		tab.Follow(".versions tr:last-child a")
		tab.Sees(".versions [aria-current]", "Version 2 ")
		tab.Sees("#changes", "What changed since version 1")
		tab.Centre(pager)
		tab.Look("many-versions")
		tab.Follow(pager + ".later")
		tab.Sees(".versions", "The file was added to the batch.")
	}, bothWays...)
}
