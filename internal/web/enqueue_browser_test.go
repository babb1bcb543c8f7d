package web

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
)

// saved writes a file for a browser to choose.
func saved(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	test.Check(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestBrowserUploadsByTheForm(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{Token: "secret", MaxUpload: 1 << 20})
	const name = `<img src=x onerror=alert(1)> é`
	input, expected := saved(t, name+".in", boards), saved(t, name+".ans", wrongAnswer)
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url + "/?token=secret")
		tab.Click("#upload summary")
		tab.Look("upload")
		tab.Type("#upload [name=batch]", tab.Screen.Name)
		tab.Type("#upload [name=note]", "<b>first</b>")
		tab.Choose("#chosen", input, expected)
		tab.Follow("#upload .primary")
		tab.Sees("#feedback", "Received 2 files. Tests: 1 added. Used 1 expected answer.")
		tab.Sees(".runs", "<b>first</b>")
		f.drain()
		tab.Follow(".files a")
		tab.Sees("h1", name+".in", "mismatch")
	}, bothWays...)
}

func TestBrowserUploadsWhatIsDropped(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, Options{MaxUpload: 1 << 10})
	tab := browser.Open(t, browser.Desktop)
	tab.Visit(f.url)
	tab.Look("empty")
	tab.Drop(".zone", t.TempDir())
	tab.Sees("#refusal", "A folder cannot be uploaded")
	tab.Drop(".zone", saved(t, "large.in", strings.Repeat(board, 100)))
	tab.Sees("#refusal", "at most 1.0 KiB")

	archive := saved(t, "week 1.tar.gz", gzipped(tarOf(map[string]string{"a.in": maze, "d/b.in": boards})))
	tab.Click("#upload summary")
	tab.Type("#upload [name=include]", "[")
	tab.Drop(".zone", archive)
	tab.Sees("#refusal", "The options cannot be used")
	tab.Type("#upload [name=include]", "*.in ")
	tab.Type("#upload [name=batch]", " ")
	tab.Leave(func() { tab.Drop("h1", archive) })
	tab.Sees("h1", "week 1")
	reads(tab, ".files .name", "a.in d/b.in")
}

func TestBrowserShowsAnUploadsProgress(t *testing.T) {
	browser.Parallel(t)
	browser.On(t, func(tab *browser.Tab) {
		f := newFixture(tab.T, Options{MaxUpload: 1 << 30})
		site := f.proxy()
		clogged := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				site.ServeHTTP(w, r)
			} else if _, err := io.CopyN(io.Discard, r.Body, 8<<20); err == nil {
				<-tab.Context().Done()
			}
		}))
		tab.Cleanup(clogged.Close)
		large := saved(tab.T, "large.tar", "")
		test.Check(tab.T, os.Truncate(large, 200<<20))
		tab.Visit(clogged.URL)
		tab.Choose("#chosen", large)
		tab.Click("#upload .primary")
		tab.Await(`/^[1-9]\d?% sent/.test(document.getElementById("sending").innerText.trim())`)
		tab.Look("sending")
		tab.Click("#sending button")
		tab.Sees("#refusal", "The upload was stopped.")
	}, browser.Phone, browser.Firefox)
}

func TestBrowserUploadsSeveralArchives(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, openSite)
	archive := tarOf(map[string]string{"1.in": maze})
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url)
		field := map[bool]string{false: "#chosen", true: "#several"}[tab.Screen.NoScript]
		tab.Type("#upload [name=batch]", tab.Screen.Name)
		tab.Choose(field, saved(t, "b.tar", archive), saved(t, "a.tar", archive))
		tab.Follow("#upload .primary")
		reads(tab, ".files .name", "a.tar/1.in b.tar/1.in")
	}, browser.Desktop, browser.NoScript, browser.Firefox)
}

func TestBrowserIsToldWhatCameOfAnUpload(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, openSite)
	browser.On(t, func(tab *browser.Tab) {
		tab.Visit(f.url)
		tab.Choose("#chosen", saved(t, "notes.tar", noPuzzles))
		tab.Click("#upload .primary")
		tab.Sees("main", "No batch was made", "Found no puzzle", "Skipped notes.pdf")
		tab.Look("nothing")
		f.get("/batch?name=notes.tar").is(http.StatusNotFound)

		f.solve(tab.Screen.Name, store.Policy{}, map[string]string{"a.in": boards, "a.ans": wrongAnswer})
		tab.Visit(f.url + "/batch?name=" + tab.Screen.Name)
		send := func(name string) {
			tab.Click("#more-files summary")
			tab.Choose("#chosen", saved(t, name, boardAnswers(2)))
			tab.Follow("#upload .primary")
		}
		send("a.ans")
		reads(tab, "#feedback .good", "Received 1 file. Tests: 1 changed. Used 1 expected answer.")
		tab.Misses("main", "queued again")
		send("z.ans")
		tab.Sees("#feedback .warn", "z.ans was not used")
		tab.Look("receipt")
	}, bothWays...)
}

func TestBrowserCancelsAnUpload(t *testing.T) {
	browser.Parallel(t)
	f := newFixture(t, openSite)
	browser.On(t, func(tab *browser.Tab) {
		conn := f.stalled(tab.Screen.Name)
		tab.Visit(f.url + "/batch?name=" + tab.Screen.Name)
		tab.Follow("#cancel")
		reads(tab, "#feedback", "The upload is stopped, and adds no more files.")
		tab.Look("upload-cancelled")
		test.Must(io.WriteString(conn, strings.TrimPrefix(boards, board)))
		if status := test.Must(bufio.NewReader(conn).ReadString('\n')); !strings.Contains(status, "409") {
			tab.Errorf("the sender gets %s", status)
		}
		f.holds(tab.Screen.Name)
	}, bothWays...)
}
