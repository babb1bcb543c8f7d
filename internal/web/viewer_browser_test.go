package web

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/store"
)

const largeMaze = "/file?batch=b&path=large.in&token=secret"

// withLargeMaze serves a maze of 600 x 600 cells.
func withLargeMaze(t *testing.T) *fixture {
	f := newFixture(t, Options{Token: "secret"})
	f.solve("b", store.Policy{}, map[string]string{"large.in": string(workload.Maze(rand.New(rand.NewPCG(1, 2)), 600, 600)) + "0 0\n"})
	return f
}

const (
	shownWindow = `document.querySelector(".sheet").dataset.window`
	atRest      = `!document.querySelector("[aria-busy]") && document.querySelector(".sheet img").naturalWidth > 0`
)

func windowOf(tab *browser.Tab) draw.Window {
	return test.Must(draw.ParseWindow(browser.Value[string](tab, shownWindow)))
}

// reaches waits for a window with each number at most slack from that of want.
func reaches(tab *browser.Tab, want string, slack int) {
	tab.Helper()
	tab.Await(fmt.Sprintf(`%s && %s.split(/[,x]/).every((n, i) => Math.abs(n - %q.split(/[,x]/)[i]) <= %d)`, atRest, shownWindow, want, slack))
}

// use presses a control of the viewer, which loads a page only where there is no script.
func use(tab *browser.Tab, selector string) {
	tab.Helper()
	if tab.Screen.NoScript {
		tab.Follow(selector)
	} else {
		tab.Tap(tab.Middle(selector))
	}
}

func paneWidth(tab *browser.Tab) float64 {
	return browser.Value[float64](tab, `document.querySelector(".pane").offsetWidth`)
}

func TestBrowserFindsTheLongestCycle(t *testing.T) {
	browser.Parallel(t)
	f := withLargeMaze(t)
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + largeMaze)
		tab.Sees(".legend", "longest cycle")
		tab.Misses(".notes", "The longest cycle spans")
		tab.Holds(`document.querySelector(".notes").offsetHeight >= 16`)
		tab.Look("large-maze")
		cycle := windowOf(tab)

		use(tab, `[title="Whole grid"]`)
		reaches(tab, "1,1,600x600", 0)
		use(tab, `[title="Zoom in"]`)
		reaches(tab, "151,151,300x300", 0)
		if tab.Screen.NoScript {
			use(tab, `[title="Move up"]`)
			reaches(tab, "151,1,300x300", 0)
		}
		use(tab, `[title="Go to: Longest cycle"]`)
		reaches(tab, cycle.String(), 0)

		// The overview's first quarter ends at cell 150.
		quarter := tab.Middle("[name=overview]").Plus(-36, -36)
		if tab.Screen.NoScript {
			tab.Leave(func() { tab.Tap(quarter) })
		} else {
			tab.Tap(quarter)
		}
		cycle.X, cycle.Y = 150-cycle.Width/2, 150-cycle.Height/2
		reaches(tab, cycle.String(), 8)
		tab.Holds(`parseFloat(document.querySelector(".frame rect").getAttribute("y")) < 5`)
	}, everyScreen...)
}

func TestBrowserMovesByMouseAndKeys(t *testing.T) {
	browser.Parallel(t)
	f := withLargeMaze(t)
	tab := browser.Open(t, browser.Desktop)
	tab.Visit(f.url + largeMaze + "&window=201,201,40x40")
	tab.Wheel(tab.Middle(".pane"), 50)
	tab.Await(`scrollY >= 50`)
	reaches(tab, "201,201,40x40", 0)

	middle, quarter := tab.Middle(".pane"), paneWidth(tab)/4
	tab.Drag(browser.Stroke{From: middle, To: middle.Plus(quarter, -quarter)})
	reaches(tab, "191,211,40x40", 0)
	tab.Wheel(middle.Plus(-quarter, -quarter), -240)
	reaches(tab, "196,216,20x20", 0)
	tab.Do(chromedp.KeyEvent("-" + kb.ArrowRight + kb.ArrowUp + kb.ArrowUp + "+"))
	reaches(tab, "206,196,20x20", 0)
	tab.Sees(".notes", "columns 206-225")

	tab.Await(`new URL(location).searchParams.get("window") == "206,196,20x20"`)
	tab.Leave(func() { tab.Run(`location.reload()`) })
	reaches(tab, "206,196,20x20", 0)

	tab.Run(`fetch("/logout", {method: "POST"}).then(() => window.loggedOut = true)`)
	tab.Await(`window.loggedOut`)
	use(tab, `[title="Zoom out"]`)
	tab.Sees(".stage .failure", "Your login has ended.")
	reaches(tab, "206,196,20x20", 0)
	tab.Look("login-ended")
}

func TestBrowserMovesByTouch(t *testing.T) {
	browser.Parallel(t)
	f := withLargeMaze(t)
	tab := browser.Open(t, browser.Phone)
	tab.Visit(f.url + largeMaze + "&window=201,201,40x40")
	middle, quarter := tab.Middle(".pane"), paneWidth(tab)/4
	stroke := func(fromX, toX, toY float64) browser.Stroke {
		return browser.Stroke{From: middle.Plus(fromX*quarter, 0), To: middle.Plus(toX*quarter, toY*quarter)}
	}
	tab.Swipe(stroke(-0.5, -1, 0), stroke(0.5, 1, 0))
	reaches(tab, "211,211,20x20", 1)
	tab.Tap(middle)
	tab.Await(`document.activeElement.matches(".stage")`)
	tab.Swipe(stroke(0, 1, -1))
	reaches(tab, "206,216,20x20", 1)

	// After a tap beside the drawing, the same swipe is the page's.
	tab.Tap(tab.Middle("#picture h2"))
	tab.Await(`!document.activeElement.matches(".stage")`)
	middle = tab.Middle(".pane")
	before := windowOf(tab)
	tab.Run(`window.scrolled = scrollY`)
	tab.Swipe(stroke(0, 0, -1))
	tab.Await(`scrollY > window.scrolled`)
	reaches(tab, before.String(), 0)
}

func TestBrowserKeepsThePairButNotTheWindowInAnotherCase(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": boards})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/file?batch=b&path=a.in&case=1&pair=3&window=2,2,2x2")
		use(tab, `[title="Zoom out"]`)
		reaches(tab, "1,1,4x4", 0)
		tab.Type(".controls [name=case]", "2")
		if !tab.Screen.NoScript {
			fieldHolds(tab, ".controls [name=window]", "")
		}
		tab.Follow("#picture .controls button")
		tab.Sees("#picture h2", "Board 2, pair 3")
		reaches(tab, "1,1,5x4", 0)
		if !tab.Screen.NoScript {
			tab.Await(`location.search.endsWith("&case=2&pair=3")`)
		}
	}, browser.Desktop, browser.NoScript, browser.Firefox)
}

func TestBrowserMovesADrawingThatComesLate(t *testing.T) {
	browser.Parallel(t)
	browser.On(t, func(tab *browser.Tab) {
		f := newFixture(tab.T, Options{})
		f.enqueue("b", store.Policy{}, map[string]string{"a.in": walled(300)})
		tab.Visit(f.url + "/file?batch=b&path=a.in")
		tab.Run(`window.stayed = true`)
		f.solve("other", store.Policy{}, map[string]string{"a.in": maze}) // the worker takes both batches
		use(tab, `[title="Go to: B"]`)
		reaches(tab, "269,269,32x32", 0)
		tab.Holds(`window.stayed`)
	}, browser.Desktop, browser.Firefox)
}
