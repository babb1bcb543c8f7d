package web

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

var (
	everyScreen = []browser.Screen{browser.Desktop, browser.Phone, browser.NoScript, browser.Firefox}
	// bothWays is narrow with scripts and wide without, which covers each layout and each way of working once, and then Firefox.
	bothWays = []browser.Screen{browser.Phone, browser.NoScript, browser.Firefox}
)

func TestBrowserGoesFromTheFrontPageToAMismatch(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{Token: "secret"})
	f.solve("../week 1", store.Policy{}, map[string]string{"/a.in": boards, "/a.ans": wrongAnswer})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url)
		tab.Type("[name=token]", "secret")
		tab.Follow("button.primary")
		tab.Look("front")
		tab.Follow(".batches .title")
		tab.Look("batch")
		tab.Follow(".tiles .mismatch")
		tab.Follow(".files a")
		tab.Sees(".answers .differs[aria-current]", "3 segments")
		tab.Look("mismatch")
	}, everyScreen...)
}

func TestBrowserFollowsARetriedFile(t *testing.T) {
	browser.Parallel(t)
	browser.On(t, func(tab *browser.Tab) {
		f := newFixture(tab.T, Options{})
		f.solve("../week 1", hopeless, map[string]string{"../slow #1.in": maze})
		tab.Visit(f.url)
		tab.Follow(".batches .failed[href]")
		tab.Follow(".files a")
		tab.Follow("#retry")
		tab.Sees("#feedback", "Queued 1 file again.")
		f.startWorker()
		// Nothing reloads the page: it has to notice by itself.
		tab.Sees("h1", "solved")
		tab.Await(`document.querySelector("#picture img").naturalWidth > 0`)
		tab.Follow(".brand")
		tab.Sees("main", "Files in progress")
	}, browser.Desktop, browser.Firefox)
}
