// Package browser drives Chromium and Firefox for the tests of the web page.
//
// A test runs in Firefox by listing the screen [Firefox]. Gestures, dropping, downloads and [Tab.Do] need Chromium.
//
// If PUZZLEQ_TEST_SCREENSHOTS names a folder, each [Tab.Look] leaves a light and a dark picture in it.
// Firefox leaves only the light one.
package browser

import (
	"context"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A Screen is how a visitor sees the page.
type Screen struct {
	Name                  string
	Width, Height         int64
	Touch, Dark, NoScript bool // only in Chromium
	InFirefox             bool
}

// The screens that the page is made for.
var (
	Desktop  = Screen{Name: "desktop", Width: 1280, Height: 900}
	Phone    = Screen{Name: "phone", Width: 375, Height: 720, Touch: true, Dark: true}
	NoScript = Screen{Name: "noscript", Width: 1280, Height: 900, NoScript: true}
	Firefox  = Screen{Name: "firefox", Width: 1280, Height: 900, InFirefox: true}
)

// A driver is what both browsers can do with a tab.
type driver interface {
	visit(url string) error
	// evaluate returns the value as JSON.
	evaluate(expression string) ([]byte, error)
	click(at Point) error
	// press types into the element that has the focus.
	press(keys string) error
	choose(selector string, files []string) error
	cookies() ([]string, error)
	// screenshots returns a PNG for each colour scheme that the browser can show.
	screenshots() (map[string][]byte, error)
}

// Main is [testenv.Main] for a package that opens tabs.
func Main(m *testing.M) int {
	defer stopChromium()
	defer stopFirefox()
	return testenv.Main(m)
}

// Parallel is t.Parallel for a test that needs a browser. It skips the test under -short, since browsers are slow.
func Parallel(t *testing.T) {
	if testing.Short() {
		t.Skip("it drives a browser")
	}
	t.Parallel()
}

// On runs a subtest on each screen.
func On(t *testing.T, visit func(*Tab), screens ...Screen) {
	for _, screen := range screens {
		t.Run(screen.Name, func(t *testing.T) { visit(Open(t, screen)) })
	}
}

// Open returns a tab with cookies of its own.
// An uncaught exception or a violation of the page's Content Security Policy fails the test.
func Open(t *testing.T, screen Screen) *Tab {
	if screen.InFirefox {
		return openInFirefox(t, screen)
	}
	return openInChromium(t, screen)
}

// patient returns a tab's context, which ends with the test or after test.Patience.
func patient(ctx context.Context, t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(ctx, test.Patience)
	t.Cleanup(cancel)
	return ctx
}
