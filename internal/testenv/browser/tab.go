package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
)

// A Tab is one visitor. It can evaluate expressions even when the page's own scripts are turned off.
type Tab struct {
	*testing.T
	Ctx    context.Context
	Screen Screen
	driver driver
}

// Visit loads a page.
func (t *Tab) Visit(url string) {
	t.Helper()
	test.Check(t.T, t.driver.visit(url))
}

// Back presses the browser's Back button, and waits for the page before.
func (t *Tab) Back() {
	t.Helper()
	here := Value[string](t, `location.href`)
	t.Run(`history.back()`)
	t.Await(fmt.Sprintf(`location.href != %q && document.readyState == "complete"`, here))
	t.Run(`window.left = false`) // a page from the browser's cache still has the mark that Leave set
}

// Click clicks an element that does not lead to another page.
func (t *Tab) Click(selector string) {
	t.Helper()
	test.Check(t.T, t.driver.click(t.Middle(selector)))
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
	t.Centre(selector)
	t.Run(`(e => { e.value = ""; e.focus() })(` + element(selector) + `)`)
	test.Check(t.T, t.driver.press(text))
}

// Pick chooses the option with this text in a menu.
func (t *Tab) Pick(selector, option string) {
	t.Helper()
	t.Centre(selector)
	t.Run(fmt.Sprintf(`[...%s.options].find(o => o.text == %q).selected = true`, element(selector), option))
}

// Choose picks files in a file field.
func (t *Tab) Choose(selector string, files ...string) {
	t.Helper()
	t.Centre(selector)
	test.Check(t.T, t.driver.choose(selector, files))
}

// Cookies returns each cookie as name=value, also those that scripts cannot see.
func (t *Tab) Cookies() []string {
	t.Helper()
	cookies, err := t.driver.cookies()
	test.Check(t.T, err)
	return cookies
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
	value, err := evaluate[T](t, expression)
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func evaluate[T any](t *Tab, expression string) (value T, err error) {
	encoded, err := t.driver.evaluate(expression)
	if err == nil {
		err = json.Unmarshal(encoded, &value)
	}
	return value, err
}

// Run evaluates an expression for its effect.
func (t *Tab) Run(expression string) {
	t.Helper()
	Value[bool](t, `(`+expression+`), true`)
}

// Await waits for a condition, also while the page is being replaced.
func (t *Tab) Await(condition string) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(10*time.Millisecond + time.Since(began)/20) {
		holds, err := evaluate[bool](t, `!!(`+condition+`)`)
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

// Misses waits until the matching elements do not show the phrase.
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
	for scheme, picture := range test.Must(t.driver.screenshots()) {
		test.Check(t.T, os.WriteFile(filepath.Join(dir, name+"-"+t.Screen.Name+"-"+scheme+".png"), picture, 0o644))
	}
}
