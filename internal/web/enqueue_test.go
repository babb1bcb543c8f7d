package web

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

var openSite = Options{MaxUpload: 64 << 20}

func (f *fixture) upload(query, body string, headers ...string) response {
	f.Helper()
	return f.ask(http.MethodPost, "/enqueue?"+query, body, headers...)
}

// A part of a form is a field unless it names a file.
type part struct{ field, file, content string }

func formOf(parts ...part) (body, contentType string) {
	var text strings.Builder
	form := multipart.NewWriter(&text)
	for _, p := range parts {
		if p.file == "" {
			test.MustDo(form.WriteField(p.field, p.content))
		} else {
			test.Must(io.WriteString(test.Must(form.CreateFormFile(p.field, p.file)), p.content))
		}
	}
	test.MustDo(form.Close())
	return text.String(), form.FormDataContentType()
}

func (f *fixture) submit(query string, parts ...part) response {
	f.Helper()
	body, contentType := formOf(parts...)
	return f.upload(query, body, "Content-Type", contentType)
}

func (f *fixture) holds(batch string, want ...string) {
	f.Helper()
	if got := f.page(link("/files", "batch", batch)).all(listedPaths); !slices.Equal(got, want) {
		f.Errorf("%s holds %q, want %q", batch, got, want)
	}
}

func (f *fixture) hasNoBatch() {
	f.Helper()
	f.ask(http.MethodGet, "/", "").has(`"batches":[]`)
}

func (f *fixture) dial() net.Conn {
	conn := test.Must((&net.Dialer{}).DialContext(f.Context(), "tcp", strings.TrimPrefix(f.url, "http://")))
	f.Cleanup(func() { _ = conn.Close() })
	return conn
}

// begin sends the head of an upload and the first of its bytes.
func (f *fixture) begin(query string, length int, sent string) net.Conn {
	conn := f.dial()
	test.Must(fmt.Fprintf(conn, "POST /enqueue?%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", query, length, sent))
	return conn
}

func TestUploadAsABodyOrAForm(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	f.startWorker()
	archive := gzipped(tarOf(map[string]string{"d/1.in": maze, "d/1.ans": mazeAnswer}))
	f.upload("batch=lone&filename=a.in&wait=600", maze).has(`"batch":"lone"`, `"new":1`, `"solved":1`)
	f.holds("lone", "a.in")
	f.upload("filename=week.tar.gz&wait=600", archive).has(`"batch":"week.tar.gz"`, `"matched":1`)
	f.submit("batch=week.tar.gz", part{"file", "other.tgz", archive}).has(`"new":0`, `"unchanged":1`)
	f.submit("", part{"file", "week.tar.gz", archive}).has(`"batch":"week.tar.gz-2"`, `"new":1`)
	f.holds("week.tar.gz", "d/1.in")
	f.submit("wait=600", part{"batch", "", "pair"}, part{"files[]", "%221%22.ans", mazeAnswer}, part{"files[]", "%221%22.in", maze}).has(`"matched":1`)
	f.holds("pair", `"1".in`)
	f.upload("batch=nameless", boards).has(`"new":1`)
	f.page("/batch?name=lone").says("1: enqueue 1 added", "(page)")
}

func TestUploadTakesTheOptionsOfTheCommand(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	archive := tarOf(map[string]string{"1.in": maze, "2.in": boards, "drafts/3.in": maze})
	f.upload("batch=b&dry_run", archive).has(`"new":3`)
	f.hasNoBatch()
	f.upload("batch=b&exclude=drafts&priority=low&note=first", archive).has(`"new":2`)
	f.page("/batch?name=b").says("low priority", "first")
	f.upload("batch=b&sync=true", tarOf(map[string]string{"2.in": boards})).has(`"removed":1`)
	f.holds("b", "2.in")
	f.upload("batch=slow&timeout=1ns&max-attempts=1", maze)
	f.drain()
	f.ask(http.MethodGet, "/batch?name=slow", "").has(`"failed":1`)
}

func TestUploadMistakesStoreNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	for query, phrase := range map[string]string{
		"name=b": `no option "name"`, "kind=chess": "the kinds are", "priority=top": "cannot be used", "timeout=5": "with its unit", "sync=maybe": "true or false",
		"include=[": "cannot be used", "wait=soon": "seconds", "batch=50%": "Percent-encode", "batch=%00": "cannot be used", "note=%00": "cannot be used",
	} {
		f.upload(query, maze).refuses(http.StatusBadRequest, phrase)
	}
	f.upload("batch=b", "").refuses(http.StatusBadRequest, "No file was sent")
	f.submit("", part{"batch", "", "b"}).refuses(http.StatusBadRequest, "No file was sent")
	f.submit("", part{"note", "", strings.Repeat("x", 1<<17)}).refuses(http.StatusBadRequest, "too long")
	f.submit("filename=a.in", part{"files", "1.in", maze}).refuses(http.StatusBadRequest, "names one file")
	f.hasNoBatch()
}

func TestUploadIsGuardedAsRetryIs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, guardedSite)
	f.upload("batch=b", maze).refuses(http.StatusUnauthorized, "token")
	f.upload("batch=b", maze, "Authorization", "Bearer secret", "Origin", "http://other.example").refuses(http.StatusForbidden, "another site")
	f.selectOnly(openSite).upload("batch=b", maze).refuses(http.StatusForbidden, "read-only")
	closed := serveOn(t, f.databaseURL, Options{})
	closed.upload("batch=b", maze).refuses(http.StatusForbidden, "turned off")
	if closed.hasNoBatch(); strings.Contains(closed.page("/").body, "/enqueue") {
		t.Error("a site that takes no uploads shows the form")
	}
	f.upload("batch=b", maze, "Authorization", "Bearer secret").has(`"new":1`)
}

func TestUploadPastTheLimit(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{MaxUpload: int64(len(maze))})
	// No byte of the body is ever sent.
	answer := test.Must(http.ReadResponse(bufio.NewReader(f.begin("batch=b", 1<<30, "")), nil))
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("the status is %d", answer.StatusCode)
	}
	f.hasNoBatch()

	unknownLength := io.MultiReader(strings.NewReader(maze + "\n"))
	f.send(test.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, f.url+"/enqueue?batch=b", unknownLength))).is(http.StatusRequestEntityTooLarge)
	f.hasNoBatch()
	f.upload("batch=b&filename=a.in", maze).has(`"new":1`, `"files":1`)
}

func TestBrokenUploadStoresNothingAndTheSameAgainCompletesIt(t *testing.T) {
	t.Parallel()
	const inputs = 100
	f := newFixture(t, openSite)
	files := map[string]string{}
	for i := range inputs {
		files[fmt.Sprintf("%03d.in", i)], files[fmt.Sprintf("%03d.ans", i)] = maze, mazeAnswer
	}
	archive := tarOf(files)
	conn := f.begin("filename=b", len(archive), archive[:len(archive)-10_000])
	test.Check(t, conn.(*net.TCPConn).CloseWrite())
	if answer := string(test.Must(io.ReadAll(conn))); !strings.Contains(answer, "None of it was stored") {
		t.Errorf("the answer is %s", answer)
	}
	f.hasNoBatch()

	f.startWorker()
	f.upload("filename=b&wait=600", archive).has(`"batch":"b"`, `"state":"finished"`, fmt.Sprint(`"files":`, inputs), fmt.Sprint(`"matched":`, inputs), `"changed":0`)
}

func TestFileThatIsCutShortIsNotStored(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	conn := f.begin("batch=body&filename=a.in", len(boards), board)
	test.Check(t, conn.(*net.TCPConn).CloseWrite())
	if answer := string(test.Must(io.ReadAll(conn))); !strings.Contains(answer, "The upload broke off") {
		t.Errorf("the answer is %s", answer)
	}
	body, contentType := formOf(part{"file", "a.in", boards})
	f.upload("batch=form", body[:strings.LastIndex(body, board)], "Content-Type", contentType).refuses(http.StatusBadRequest, "cut short")
	f.hasNoBatch()
}

func TestDamagedArchiveIsNamed(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	whole := gzipped(tarOf(map[string]string{"1.in": maze}))
	f.upload("filename=cut.tgz", whole[:30]).refuses(http.StatusBadRequest, "cut.tgz is")
	f.hasNoBatch()
	f.submit("batch=b", part{"files", "whole.tgz", whole}, part{"files", "cut.tgz", whole[:30]}).has(`"new":1`, `"unreadable":1`)
	f.ask(http.MethodGet, "/batch?name=b", "").says(`"first_unreadable":[{"path":"cut.tgz","reason":"is`)
	f.submit("", part{"file", "a.tgz", whole}, part{"file", "b.tgz", whole}).refuses(http.StatusBadRequest, `name each field "files"`)
}

// stalled begins an upload that takes the batch, and then sends nothing.
func (f *fixture) stalled(batch string) net.Conn {
	conn := f.begin("batch="+batch, len(boards), board)
	test.Await(f.T, "the upload to begin", func() bool {
		b, _ := f.db.Batch(f.Context(), batch)
		return b.State == store.Enqueueing
	})
	return conn
}

func TestUploadsThatWaitForABatchLetOthersPass(t *testing.T) {
	t.Parallel()
	log := new(test.Transcript)
	f := newFixture(t, Options{MaxUpload: 1 << 20, Logger: slog.New(slog.NewTextHandler(log, nil))})
	f.stalled("b")
	for range maxUploads {
		f.begin("batch=b", len(maze), maze)
	}
	test.Await(t, "them to wait", func() bool { return strings.Count(log.String(), "waiting for it to end") == maxUploads })
	f.upload("batch=other", maze).has(`"new":1`)
	if strings.Contains(log.String(), "broke off") {
		t.Error("the other upload had to wait for the end of the first")
	}
}

func TestStopAnswersAnUploadAndFreesItsBatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	f.enqueue("b", store.Policy{}, map[string]string{"a.in": maze})
	conn := f.stalled("b")
	f.stop()
	if answer := string(test.Must(io.ReadAll(conn))); !strings.Contains(answer, "503") || !strings.Contains(answer, "The site is stopping") {
		t.Errorf("the answer is %s", answer)
	}
	if state := test.Must(f.db.Batch(t.Context(), "b")).State; state != store.Interrupted {
		t.Errorf("the batch is %s", state)
	}
}

func TestUploadedNamesAndContentsStayText(t *testing.T) {
	t.Parallel()
	const markup = `<script>alert("x")</script>'`
	f := newFixture(t, openSite)
	f.startWorker()
	batch := url.QueryEscape(markup)
	sent := f.submit("wait=600&batch="+batch+"&note="+batch,
		part{"files", markup + ".in", boards}, part{"files", markup + ".ans", markup}, part{"files", "bad.in", "2 2\n/\\\n" + markup})
	f.upload("wait=600&batch="+batch+"&filename="+url.QueryEscape("a\r\nSet-Cookie: b\xff.in"), maze).has(`"new":1`)
	pages := []response{f.page("/"), f.page(sent.header.Get("Location")).says(markup), f.page("/runs?batch=" + batch)}
	links := f.page("/files?batch=" + batch).all(listedLinks)
	for _, target := range links {
		page := f.page(target)
		pages = append(pages, page, f.get(strings.Replace(target, "/file", "/file/picture", 1)))
		if got := decode[struct{ Batch string }](f.ask(http.MethodGet, target, "")); got.Batch != markup {
			t.Errorf("%s is in the batch %q", target, got.Batch)
		}
		if header := f.page(page.first(`href="(/file/input[^"]*)`)).header; header.Get("Set-Cookie") != "" || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s is sent with %v", target, header)
		}
	}
	if len(links) != 3 {
		t.Errorf("the files are %q", links)
	}
	for _, page := range pages {
		if strings.Contains(page.body, "<script>") {
			t.Errorf("%s holds markup from outside:\n%s", page.target, page.body)
		}
	}
}

func TestUploadsUseWhatTheirBatchRemembers(t *testing.T) {
	f := newFixture(t, openSite)
	f.startWorker()
	tests := tarOf(map[string]string{"q/7.dat": "1 1\n/\n0 0\n", "key/r7.txt": "Maze #1:\n1 Cycles; the longest has length 4.\n"})
	f.upload("batch=b&wait=60&answers=q/*.dat=key/r*.txt", tests).has(`"mismatched":1`)
	f.submit("wait=60", part{"batch", "", "b"}, part{"answers", "", ""}, part{"file", "tests.tar", tests}).has(`"mismatched":1`, `"unchanged":1`)
	f.page("/batch?name=b").says("This batch remembers these options for reading its sources: --answers 'q/*.dat=key/r*.txt'")

	f.upload("batch=b&wait=60&answers=", tests).has(`"mismatched":0`, `"unpaired_answers":1`,
		`"first_unpaired":[{"path":"key/r7.txt","reason":"answer without an input",`+
			`"advice":"name its input with --answers 'q/*.dat=key/r*.txt', or leave it out with --exclude 'key/r7.txt'"}]`)
	f.page("/batch?name=b").says("1 unused answer", "Unused answers", "answer without an input; name its input with")
}

func TestOvertakenUploadReportsWhatItLeft(t *testing.T) {
	f := newFixture(t, openSite)
	tests := map[string]string{"1.in": "1 1\n/\n0 0\n", "1.ans": "Maze #1:\n1 Cycles; the longest has length 4.\n"}
	var first sync.WaitGroup
	defer first.Wait()
	wrong := tarOf(tests)
	first.Go(func() { f.upload("batch=b&wait=120", wrong).has(`"state":"finished"`, `"mismatched":1`) })
	test.Await(t, "the first upload to be stored", func() bool {
		b, _ := f.db.Batch(t.Context(), "b")
		return b.State == store.Unfinished
	})
	tests["1.ans"] = "Maze #1:\nThere are no cycles.\n"
	f.upload("batch=b", tarOf(tests)).has(`"changed":1`)
	f.startWorker()
}
