package browser

import (
	"os"
	"path/filepath"

	chrome "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/puzzleq/puzzleq/internal/test"
)

// Drop drags files from the desktop onto an element.
func (t *Tab) Drop(selector string, files ...string) {
	t.Helper()
	t.needChromium()
	const mayCopy = 1
	at := t.Middle(selector)
	for _, kind := range []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	} {
		test.Must(chromedp.Call(t.Ctx, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: kind, X: at.X, Y: at.Y, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: mayCopy},
		}))
	}
}

// Download clicks a link, and returns the name and the content of the file that the browser saves.
func (t *Tab) Download(selector string) (name, content string) {
	t.Helper()
	t.needChromium()
	dir := t.TempDir()
	test.Must(chromedp.CallBrowser(t.Ctx, chrome.SetDownloadBehavior, chrome.SetDownloadBehaviorParams{
		Behavior: chrome.SetDownloadBehaviorBehaviorAllow, BrowserContextID: chromedp.FromContext(t.Ctx).BrowserContextID, DownloadPath: dir,
	}))
	t.Click(selector)
	// Chromium gives the file its final name only when the download is complete.
	test.Await(t, "the download", func() bool {
		if saved := test.Must(os.ReadDir(dir)); len(saved) == 1 {
			name = saved[0].Name()
		}
		return name != "" && name[0] != '.' && filepath.Ext(name) != ".crdownload"
	})
	return name, string(test.Must(os.ReadFile(filepath.Join(dir, name))))
}
