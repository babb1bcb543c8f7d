// Package browser drives Chromium for the tests of the web page.
//
// If PUZZLEQ_TEST_SCREENSHOTS names a folder, each [Tab.Look] leaves a light and a dark picture in it.
package browser

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A Screen is how a visitor sees the page.
type Screen struct {
	Name                  string
	Width, Height         int64
	Touch, Dark, NoScript bool
}

// The screens that the page is made for.
var (
	Desktop  = Screen{Name: "desktop", Width: 1280, Height: 900}
	Phone    = Screen{Name: "phone", Width: 375, Height: 720, Touch: true, Dark: true}
	NoScript = Screen{Name: "noscript", Width: 1280, Height: 900, NoScript: true}
)

// unusedFeatures has chromedp's own list, and what would start more processes for each tab: those of its toolbar, and a spare one.
const unusedFeatures = "Translate,BlinkGenPropertyTrees," +
	"InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess"

// shared is the one Chromium of a process, since starting it takes longer than most tests.
var shared struct {
	sync.Mutex
	ctx  context.Context
	stop func()
}

// Main is [testenv.Main] for a package that opens tabs.
func Main(m *testing.M) int {
	defer func() {
		if shared.stop != nil {
			shared.stop()
		}
	}()
	return testenv.Main(m)
}

func start(t *testing.T) context.Context {
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx == nil {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(test.Patience),
			chromedp.Flag("disable-features", unusedFeatures))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // without which Chromium refuses root
		}
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stop := chromedp.NewContext(allocator)
		shared.ctx, shared.stop = ctx, func() { stop(); stopAllocator() }
		test.Check(t, chromedp.Do(ctx))
	}
	return shared.ctx
}

// Parallel opens a test that needs the browser, which is too slow for -short.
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

// Open returns a tab with cookies of its own. An uncaught exception or a breach of the page's policy fails the test.
func Open(t *testing.T, screen Screen) *Tab {
	ctx, stop := chromedp.NewContext(start(t), chromedp.WithNewBrowserContext())
	t.Cleanup(stop)
	test.Check(t, chromedp.Do(ctx))
	ctx, cancel := context.WithTimeout(ctx, test.Patience)
	t.Cleanup(cancel)
	tab := &Tab{T: t, Ctx: ctx, Screen: screen}

	console := chromedp.Console(ctx)
	t.Cleanup(func() {
		const last = "end of the test"
		if t.Failed() {
			return
		}
		tab.Run(`console.log("` + last + `")`)
		for message, err := range console {
			if test.Check(t, err); message.Text == last {
				break
			}
			if message.IsException() || strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the console says: %s", message)
			}
		}
	})

	var device []chromedp.EmulateViewportOption
	if screen.Touch {
		device = append(device, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.Do(chromedp.EmulateViewport(screen.Width, screen.Height, device...))
	tab.setScheme(screen.Dark)
	test.Must(chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: screen.NoScript}))
	return tab
}
