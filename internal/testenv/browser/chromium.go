package browser

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// unusedFeatures are turned off: those that chromedp turns off by default, and those that would start more processes
// for each tab (for its toolbar, and a spare renderer).
const unusedFeatures = "Translate,BlinkGenPropertyTrees," +
	"InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess"

// chromium is shared by all tests of a process, since starting it takes longer than most tests.
var chromium struct {
	sync.Mutex
	ctx  context.Context
	stop func()
}

// findChromium ends the test if there is no usable Chromium. Where the system offers only a snap,
// `make test` sets PUZZLEQ_TEST_CHROMIUM=optional, and the test is skipped even under PUZZLEQ_TEST_REQUIRE.
func findChromium(t *testing.T) string {
	program := findProgram("chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	if program == "" {
		if os.Getenv("PUZZLEQ_TEST_CHROMIUM") == "optional" {
			t.Skip("this system has Chromium only as a snap; install Google Chrome to run this test")
		}
		testenv.NotInstalled(t, "Google Chrome, or a Chromium that is not a snap,")
	}
	return program
}

func startChromium(t *testing.T) context.Context {
	program := findChromium(t)
	chromium.Lock()
	defer chromium.Unlock()
	if chromium.ctx == nil {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(test.Patience),
			chromedp.Flag("disable-features", unusedFeatures))
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox) // Chromium's sandbox does not run as root
		}
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stop := chromedp.NewContext(allocator)
		chromium.ctx, chromium.stop = ctx, func() { stop(); stopAllocator() }
		test.Check(t, chromedp.Do(ctx))
	}
	return chromium.ctx
}

func stopChromium() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

func openInChromium(t *testing.T, screen Screen) *Tab {
	ctx, stop := chromedp.NewContext(startChromium(t), chromedp.WithNewBrowserContext())
	t.Cleanup(stop)
	test.Check(t, chromedp.Do(ctx))
	c := chromiumTab{patient(ctx, t), screen.Dark}
	tab := &Tab{T: t, Ctx: c.ctx, Screen: screen, driver: c}

	console := chromedp.Console(c.ctx)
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
	c.setScheme(screen.Dark)
	test.Must(chromedp.Call(c.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: screen.NoScript}))
	return tab
}

// Do runs steps of chromedp, and ends the test if one fails.
func (t *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	t.needChromium()
	test.Check(t.T, chromedp.Do(t.Ctx, steps...))
}

func (t *Tab) needChromium() {
	t.Helper()
	if t.Screen.InFirefox {
		t.Fatal("only Chromium can do this step")
	}
}

type chromiumTab struct {
	ctx  context.Context
	dark bool
}

func (c chromiumTab) visit(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromiumTab) evaluate(expression string) ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[[]byte](expression))
}

func (c chromiumTab) click(at Point) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(at.X, at.Y))
}

func (c chromiumTab) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromiumTab) choose(selector string, files []string) error {
	return chromedp.Do(c.ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

func (c chromiumTab) cookies() (cookies []string, err error) {
	found, err := chromedp.Call(c.ctx, network.GetCookies, network.GetCookiesParams{})
	if err != nil {
		return nil, err
	}
	for _, cookie := range found.Cookies {
		cookies = append(cookies, cookie.Name+"="+cookie.Value)
	}
	return cookies, nil
}

func (c chromiumTab) screenshots() (pictures map[string][]byte, err error) {
	pictures = map[string][]byte{}
	for _, dark := range []bool{!c.dark, c.dark} {
		scheme := c.setScheme(dark)
		if pictures[scheme], err = chromedp.Run(c.ctx, chromedp.CaptureScreenshot()); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}

func (c chromiumTab) setScheme(dark bool) (scheme string) {
	if scheme = "light"; dark {
		scheme = "dark"
	}
	test.Must(chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}))
	return scheme
}
