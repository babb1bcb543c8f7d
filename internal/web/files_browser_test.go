package web

import (
	"fmt"
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

func TestBrowserComesBackToItsPageOfFiles(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	files := map[string]string{}
	for i := range 120 {
		files[fmt.Sprintf("a%03d.in", i+1)], files[fmt.Sprintf("b%03d.in", i+1)] = boards, maze
	}
	f.solve("b", store.Policy{}, files)
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/files?batch=b&q=.in&kind=game")
		tab.Follow("[rel=next]")
		reads(tab, "#count", "51–100 of 120 files")
		tab.Look("files")
		tab.Follow(".files a")
		tab.Follow("#picture [rel=next]")
		tab.Follow("#back")
		reads(tab, "#count", "51–100 of 120 files")
		tab.Holds(`document.querySelector("[name=q]").value == ".in" && document.querySelector("[name=kind]").value == "game"`)
		tab.Follow("[rel=prev]")
		reads(tab, "#count", "1–50 of 120 files")
		reads(tab, ".files tr:first-child .name", "a001.in")
	}, bothWays...)
}

func TestBrowserFindsNamesAsPeopleTypeThem(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	const composed, decomposed, windows = "caf\u00e9.txt", "re\u0301sume\u0301.txt", `week\1.in`
	f.solve("b", store.Policy{}, map[string]string{composed: maze, decomposed: maze, windows: maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/batch?name=b")
		for typed, want := range map[string]string{"CAF\u00c9": composed, "r\u00e9sum\u00e9": decomposed, `week\1`: "1.in", "week/1": "1.in", "*.in": "1.in"} {
			tab.Type("[name=q]", typed)
			tab.Follow("[role=search] button")
			reads(tab, "#count", "1 file")
			tab.Sees(".files .name", want)
		}
	}, bothWays...)
}

func TestBrowserCountsAfreshForASavedLink(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	add := func(batch, prefix string, n int) {
		files := map[string]string{}
		for i := range n {
			files[fmt.Sprintf("%s%03d.in", prefix, i)] = maze
		}
		f.enqueue(batch, store.Policy{}, files)
	}
	browser.On(t, func(tab *browser.Tab) {
		add(tab.Screen.Name, "m", 120)
		tab.Visit(f.url + "/files?q=.in&batch=" + tab.Screen.Name)
		tab.Follow("[rel=next]")
		reads(tab, "#count", "51–100 of 120 files")
		saved := browser.Value[string](tab, `location.href`)
		add(tab.Screen.Name, "a", 7)
		tab.Visit(saved)
		reads(tab, "#count", "58–107 of 127 files")
	}, browser.NoScript, browser.Firefox)
}

func TestBrowserFiltersInPlainWords(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"sum.in": "1 2 3\n", "cut.in": "2 2\n/\\\n", "fine.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		for _, page := range []string{"/batch?name=b", "/files?batch=b"} {
			tab.Visit(f.url + page)
			tab.Holds(`!/\b(ours|(?<!-)others)\b/.test(document.querySelector("main").textContent)`)
		}
		for words, want := range map[string]string{"invalid, failed or mismatched, without other puzzles": "cut.in", "inputs of other puzzles": "sum.in"} {
			tab.Pick("[name=only]", words)
			tab.Follow("[role=search] button")
			reads(tab, ".files .name", want)
			tab.Look("filter")
		}
	}, bothWays...)
}

func TestBrowserGoesBackToTheFormOfThatPage(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": boards, "b.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/files?batch=b&q=.in")
		tab.Type("[name=q]", "b.")
		tab.Pick("[name=kind]", "maze")
		tab.Follow("[role=search] button")
		reads(tab, ".files .name", "b.in")
		tab.Back()
		reads(tab, ".files .name", "a.in b.in")
		fieldHolds(tab, "[name=q]", ".in")
		fieldHolds(tab, "[name=kind]", "")

		tab.Follow(".files a")
		tab.Type(".controls [name=case]", "2")
		tab.Follow("#picture .controls button")
		tab.Back()
		tab.Sees("#picture h2", "Board 1")
		fieldHolds(tab, ".controls [name=case]", "1")
	}, browser.Phone, browser.Firefox) // without a script, Chromium shows the page just as it was left
}

func fieldHolds(tab *browser.Tab, selector, want string) {
	tab.Helper()
	tab.Await(fmt.Sprintf(`document.querySelector(%q).value == %q`, selector, want))
}
