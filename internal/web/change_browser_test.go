package web

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

// pressTwice sends a form again before its answer is shown, as a double click does where no script prevents it.
func pressTwice(f *fixture, tab *browser.Tab, button string) {
	tab.Helper()
	f.press(browser.Value[string](tab, `document.querySelector("`+button+`").form.getAttribute("action")`))
	// So the second press comes at once, however slow the machine.
	f.exec(`UPDATE _puzzleq.run SET finished_at = now() + interval '1 hour' WHERE id = (SELECT max(id) FROM _puzzleq.run)`)
	tab.Follow(button)
}

func doubleClickOn(tab *browser.Tab, button string) {
	tab.Helper()
	x, y := tab.Centre(button)
	tab.Leave(func() { tab.Do(chromedp.MouseClickXY(x, y)) })
	// The second click lands on the next page, which has another button there.
	tab.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

func TestBrowserSaysWhatAButtonDid(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	browser.On(t, func(tab *browser.Tab) {
		batch, press := tab.Screen.Name, doubleClickOn
		if tab.Screen.NoScript || tab.Screen.InFirefox {
			press = func(tab *browser.Tab, button string) { pressTwice(f, tab, button) }
		}
		f.enqueue(batch, store.Policy{}, map[string]string{"1.in": maze, "2.in": maze})
		tab.Visit(f.url + "/batch?name=" + batch)
		press(tab, "#cancel")
		tab.Sees("#feedback", "Cancelled 2 files.")
		reads(tab, "h1 .badge", "cancelled")
		tab.Look("cancelled")
		press(tab, "#retry")
		tab.Sees("#feedback", "Queued 2 files again.")

		f.cancel(batch, "1.in")
		if tab.Screen.NoScript {
			tab.Leave(func() { tab.Run(`location.reload()`) })
		}
		tab.Misses("#feedback", "Queued")
		tab.Sees(".tiles", "1 queued", "1 cancelled")
	}, bothWays...)
}

func TestBrowserDropsANoticeOnceItsFilesAreSolved(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", hopeless, map[string]string{"1.in": maze})
	tab := browser.Open(t, browser.Desktop)
	tab.Visit(f.url + "/batch?name=b")
	tab.Follow("#retry")
	f.exec(`UPDATE _puzzleq.run SET started_at = started_at - interval '1 hour', finished_at = finished_at - interval '1 hour'`)
	tab.Sees(".runs", "1 hour ago")
	tab.Sees("#feedback", "Queued 1 file again.")
	f.drain()
	tab.Misses("#feedback", "Queued")
}
