package web

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

func TestBrowserFeedsSteersAndDeletesABatch(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, openSite)
	browser.On(t, func(tab *browser.Tab) {
		batch := " <b>& " + tab.Screen.Name // a field of a form would lose its first space
		f.enqueue(batch, store.Policy{}, map[string]string{"1.in": maze})
		tab.Visit(f.url + link("/batch", "name", batch))
		tab.Click("#more-files summary")
		tab.Choose("#chosen", saved(t, "2.in", boards))
		tab.Look("add-files")
		tab.Follow("#upload .primary")
		reads(tab, ".files .name", "1.in 2.in")

		tab.Follow("#pause")
		tab.Pick("#priority", "high")
		tab.Follow(".priority button")
		reads(tab, "h1 .badge", "unfinished paused high priority")
		fieldHolds(tab, "#priority", "high")
		tab.Look("priority")

		tab.Follow("#ask-to-delete")
		tab.Sees("main", "Delete <b>& "+tab.Screen.Name+"?", "2 files")
		tab.Look("delete")
		tab.Follow("#keep")
		tab.Follow("#ask-to-delete")
		tab.Follow("#delete")
		tab.Sees("main", "The batch was deleted.", "No batches yet.")
	}, bothWays...)
}

func TestBrowserAddsWhatIsDroppedOnABatch(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, openSite)
	f.enqueue("b", store.Policy{}, map[string]string{"1.in": maze})
	tab := browser.Open(t, browser.Desktop)
	tab.Visit(f.url + "/batch?name=b")
	tab.Pick("#priority", "low")
	f.drain()
	tab.Sees("h1", "b finished")
	fieldHolds(tab, "#priority", "low") // an update leaves a choice that is not yet set
	tab.Drop("h1", t.TempDir())
	tab.Sees("#refusal", "A folder cannot be uploaded")
	tab.Leave(func() { tab.Drop("h1", saved(t, "2.in", boards)) })
	reads(tab, ".files .name", "1.in 2.in")
}
