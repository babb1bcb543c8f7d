package web

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func newBrowser(t *testing.T) context.Context {
	const limit = 3 * time.Minute // only turns a hang into a failure
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(limit))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // without which Chromium refuses root
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), limit)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return ctx
}

func TestBrowserSeesAMismatchAndRetriesAFile(t *testing.T) {
	t.Parallel()
	ctx := newBrowser(t)
	f := newFixture(t, Options{Token: "secret"})
	f.solve("../week 1", hopeless, map[string]string{"../slow #1.in": maze})
	f.solve("../week 1", store.Policy{}, map[string]string{"/a.in": boards, "/a.ans": wrongAnswer})

	console := chromedp.Console(ctx)
	follow := func(selector chromedp.CSS) {
		t.Helper()
		_, err := chromedp.RunResponse(ctx, chromedp.Click(selector))
		test.Check(t, err)
	}
	await := func(condition string) {
		t.Helper()
		if _, err := chromedp.Run(ctx, chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(time.Minute))); err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
	}

	test.Check(t, chromedp.Do(ctx, chromedp.Navigate(f.url), chromedp.SendKeys(chromedp.CSS("[name=token]"), "secret")))
	follow("button.primary")
	follow(".batches .title")
	follow(".tiles .mismatch")
	follow(".files a")
	await(`document.querySelector(".picture img").naturalWidth > 0`)
	await(`document.querySelector(".answers .differs[aria-current]").innerText.includes("3 segments")`)
	follow(".picture")
	await(`document.title == "Board 2, pair 2" && getComputedStyle(document.querySelector("path.line")).fill == "none"`)

	test.Check(t, chromedp.Do(ctx, chromedp.Navigate(f.url)))
	follow(".batches .failed[href]")
	follow(".files a")
	follow("#retry")
	await(`document.querySelector("#feedback").innerText == "Queued 1 file again."`)
	redisURL := testenv.RedisURL(t)
	background(t, func(ctx context.Context) error { return worker.Run(ctx, f.db, worker.Options{RedisURL: redisURL}) })
	// Nothing reloads the page: it has to notice by itself.
	await(`!!document.querySelector("h1 .solved") && document.querySelector(".picture img").naturalWidth > 0`)
	follow(".brand")
	await(`document.body.innerText.includes("Files in hand")`)

	const last = "end of the test"
	_, err := chromedp.Run(ctx, chromedp.Evaluate[chromedp.Void](`console.log("`+last+`")`))
	test.Check(t, err)
	for message, err := range console {
		test.Check(t, err)
		if message.Text == last {
			break
		}
		if message.IsException() || strings.Contains(message.Text, "Content Security Policy") {
			t.Errorf("the console says: %s", message)
		}
	}
}
