package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
)

// A Tab is one visitor. Its own expressions are evaluated also where the page's scripts are off.
type Tab struct {
	*testing.T
	Ctx    context.Context
	Screen Screen
}

// Do runs steps, and ends the test if one fails.
func (t *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	test.Check(t.T, chromedp.Do(t.Ctx, steps...))
}

// Visit loads a page.
func (t *Tab) Visit(url string) {
	t.Helper()
	t.Do(chromedp.Navigate(url))
}

// Click clicks an element that does not lead to another page.
func (t *Tab) Click(selector string) {
	t.Helper()
	t.Do(chromedp.MouseClickXY(t.Centre(selector)))
}

// Follow clicks a link or a button, and waits for the page that it leads to.
func (t *Tab) Follow(selector string) {
	t.Helper()
	t.Leave(func() { t.Click(selector) })
}

// Leave waits for the page that act leads to.
func (t *Tab) Leave(act func()) {
	t.Helper()
	t.Run(`window.left = true`)
	act()
	t.Await(`!window.left && document.readyState == "complete"`)
}

// Type replaces what a field holds.
func (t *Tab) Type(selector, text string) {
	t.Helper()
	t.Run(element(selector) + `.value = ""`)
	t.Do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Centre scrolls to an element once it is there, and returns a point in its middle.
func (t *Tab) Centre(selector string) (x, y float64) {
	t.Helper()
	t.Await(element(selector) + `?.checkVisibility()`)
	at := Value[[2]float64](t, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element(selector)+`)`)
	return at[0], at[1]
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// Value evaluates an expression.
func Value[T any](t *Tab, expression string) T {
	t.Helper()
	value, err := chromedp.Run(t.Ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Run evaluates a statement.
func (t *Tab) Run(statement string) {
	t.Helper()
	Value[chromedp.Void](t, statement)
}

// Await waits for a condition, also while the page is being replaced.
func (t *Tab) Await(condition string) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(10*time.Millisecond + time.Since(began)/20) {
		holds, err := chromedp.Run(t.Ctx, chromedp.Evaluate[bool](`!!(`+condition+`)`))
		if holds {
			return
		}
		if t.Ctx.Err() != nil || time.Since(began) > test.Patience/3 {
			t.Fatalf("waited in vain for %s (%v)\n%s", condition, err, t.Text("body"))
		}
	}
}

// Holds requires a condition to be true now.
func (t *Tab) Holds(condition string) {
	t.Helper()
	if !Value[bool](t, `!!(`+condition+`)`) {
		t.Errorf("not so: %s\n%s", condition, t.Text("body"))
	}
}

// Text returns what the matching elements show, with single spaces between the words.
func (t *Tab) Text(selector string) string {
	t.Helper()
	return Value[string](t, shown(selector))
}

func shown(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText).join(" ").replace(/\s+/g, " ").trim()`, selector)
}

// Sees waits until the matching elements show each phrase.
func (t *Tab) Sees(selector string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		t.Await(fmt.Sprintf(`%s.includes(%q)`, shown(selector), phrase))
	}
}

// Misses waits until they show no such phrase.
func (t *Tab) Misses(selector, phrase string) {
	t.Helper()
	t.Await(fmt.Sprintf(`!%s.includes(%q)`, shown(selector), phrase))
}

// InView requires an element to be on the screen, and not hidden by another.
func (t *Tab) InView(selector string) {
	t.Helper()
	t.Holds(`(e => {
		const box = e.getClientRects()[0];
		return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})(` + element(selector) + `)`)
}

// Look requires the page to be no wider than the screen, and takes the screenshots if they are asked for.
func (t *Tab) Look(name string) {
	t.Helper()
	t.Holds(fmt.Sprint(`document.documentElement.scrollWidth <= `, t.Screen.Width))
	dir := os.Getenv("PUZZLEQ_TEST_SCREENSHOTS")
	if dir == "" {
		return
	}
	for _, dark := range []bool{!t.Screen.Dark, t.Screen.Dark} {
		file := strings.Join([]string{name, t.Screen.Name, t.setScheme(dark)}, "-") + ".png"
		test.Check(t.T, os.WriteFile(filepath.Join(dir, file), test.Must(chromedp.Run(t.Ctx, chromedp.CaptureScreenshot())), 0o644))
	}
}

func (t *Tab) setScheme(dark bool) (scheme string) {
	if scheme = "light"; dark {
		scheme = "dark"
	}
	test.Must(chromedp.Call(t.Ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}))
	return scheme
}
