package web

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func TestRetryAndCancel(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.page("/").says("No batches yet.")
	f.solve("a/b?", hopeless, map[string]string{"1#.in": maze, "2.in": maze, "3.in": maze, "cut.gz": "\x1f\x8b\x08", "notes.pdf": "%PDF"})

	batch := link("/batch", "name", "a/b?")
	file := f.page(f.page(batch).says("3 failed", "Unreadable", "cut.gz", "Skipped", "notes.pdf").first(listedLinks)).says("Failed (timeout)")
	f.press(file.first(retryAction)).says("Queued 1 file again.", "1#.in queued", "No worker is alive")
	f.press(link("/retry", "batch", "a/b?", "path", "1#.in"))

	front := f.page("/").says("No worker is alive", "Failures by cause", "timeout 2 files in a/b?")
	busy := f.press(front.first(retryAction)).says("Queued 2 files again.", "0 of 3 files")
	cancelled := f.press(busy.first(cancelAction)).says("Cancelled 3 files.", "Retry 3 files")
	f.press(cancelled.first(retryAction)).says("Queued 3 files again.")

	f.page(batch).says("Latest runs", "5: cancel 3 cancelled", "(page)", "3: retry")

	f.do(http.MethodPost, "/retry", "batch=other").is(http.StatusNotFound)
	f.do(http.MethodPost, "/retry", "batch=a/b?&cause=other").is(http.StatusBadRequest)
	f.do(http.MethodPost, "/retry", "batch=a/b?&path=").is(http.StatusNotFound)
}

func TestRetryGoesOnWhenTheVisitorLeaves(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, Options{}), t.Context()
	f.enqueue("b", store.Policy{}, map[string]string{"1.in": maze, "2.in": maze})
	f.cancel("b")
	obstacle := test.Must(f.connect().Begin(ctx))
	test.Must(obstacle.Exec(ctx, `SELECT FROM _puzzleq.pack FOR UPDATE`))

	visit, leave := context.WithCancel(ctx)
	site := newSite(ctx, f.db, Options{Token: "secret", Logger: slog.New(slog.DiscardHandler), RedisURL: func() string { return "" }}, true)
	request := httptest.NewRequestWithContext(visit, http.MethodPost, "http://localhost/retry?batch=b", nil)
	request.Header.Set("Authorization", "Bearer secret")
	var handler sync.WaitGroup
	handler.Go(func() { site.ServeHTTP(httptest.NewRecorder(), request) })
	test.Await(t, "the retry to wait", func() (waits bool) {
		test.Check(t, obstacle.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&waits))
		return waits
	})
	leave()
	test.Check(t, obstacle.Rollback(ctx))
	handler.Wait()
	f.ask(http.MethodGet, "/batch?name=b", "").has(`"queued":2`)
}

func TestPauseAndResume(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.enqueue("a/b?", store.Policy{Priority: store.Low}, map[string]string{"1.in": maze, "2.in": maze})
	paused := f.press(f.page(link("/batch", "name", "a/b?")).first(`action="(/pause[^"]*)`)).says("This batch is paused", "low priority", "2: pause")
	if front := f.page("/").says("unfinished paused low priority"); strings.Contains(front.body, "No worker is alive") {
		t.Error("a paused batch asks for a worker")
	}
	f.press(link("/cancel", "batch", "a/b?", "path", "1.in")).says("Cancelled 1 file.")
	f.press(paused.first(`action="(/resume[^"]*)`)).says("No worker is alive", "4: resume")
	f.do(http.MethodPost, "/pause", "batch=other").is(http.StatusNotFound)
}

func TestFilePageKnowsWhyItsBatchWaits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	for _, name := range []string{"served", "unserved", "paused"} {
		f.enqueue(name, store.Policy{}, map[string]string{"1.in": maze})
	}
	test.Check(t, enqueue.Pause(t.Context(), f.db, "paused", store.Caller{}))
	// It is listed as a worker for one batch, and solves nothing.
	f.exec(`INSERT INTO _puzzleq.worker (name, concurrency, deadline, batch) VALUES ('run', 1, now() + interval '1 hour', 'served')`)
	for name, want := range map[string]bool{"served": false, "unserved": true, "paused": false} {
		if got := strings.Contains(f.page("/file?path=1.in&batch="+name).body, "No worker is alive"); got != want {
			t.Errorf("the page of a file of %s asks for a worker: %v", name, got)
		}
	}
	f.page("/file?path=1.in&batch=paused").says("This batch is paused")
}

func TestMissingFilesAreMarked(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": maze, "gone.in": maze})
	f.solve("b", store.Policy{}, map[string]string{"a.in": maze + "\n"})
	f.page("/batch?name=b").says("1 missing from the source", "gone.in missing")
	f.page(f.page("/files?batch=b&only=missing").first(listedLinks)).says("gone.in", "Missing:", "--sync")
	f.page("/file?batch=b&path=a.in").says("The input was edited. input of 14 B → 15 B Run 2", "The file was added to the batch. Run 1")
}

func TestSelectOnlyLogin(t *testing.T) {
	t.Parallel()
	owner := newFixture(t, Options{})
	owner.solve("b", hopeless, map[string]string{"a.in": maze})
	f := owner.selectOnly(Options{})
	f.page("/")
	f.page("/batch?name=b")
	for _, action := range []string{f.page("/file?batch=b&path=a.in").first(retryAction), "/cancel?batch=b", "/pause?batch=b", "/resume?batch=b",
		"/priority?batch=b&priority=low", "/delete?batch=b"} {
		f.do(http.MethodPost, action, "").is(http.StatusForbidden).says("This site is read-only")
	}
	f.ask(http.MethodGet, "/batch?name=b", "").has(`"priority":"normal"`)
}

func TestPathThatCannotBeReadChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.enqueue("b", store.Policy{}, map[string]string{"1.in": maze, "2.in": maze, "3.in": maze})
	for _, route := range []string{"/cancel?batch=b", "/retry?batch=b"} {
		f.ask(http.MethodPost, route+"&path=50%.in", "").refuses(http.StatusBadRequest, "Percent-encode")
		f.ask(http.MethodPost, route+"&path=a;b.in", "").refuses(http.StatusBadRequest, "Percent-encode")
		f.ask(http.MethodPost, route, "path=50%.in").refuses(http.StatusBadRequest, "Percent-encode")
		f.ask(http.MethodPost, route, strings.Repeat("path=1.in&", maxBody)).refuses(http.StatusBadRequest, "at most 64 KiB")
		f.ask(http.MethodPost, route, `{"path":"1.in"}`, "Content-Type", jsonType).refuses(http.StatusBadRequest, "not a form")
		f.ask(http.MethodPost, route, `{"path":"1.in"}`).refuses(http.StatusBadRequest, "no parameter")
		f.ask(http.MethodPost, route, "paths=1.in").refuses(http.StatusBadRequest, "no parameter")
	}
	f.ask(http.MethodGet, "/batch?name=b", "").has(`"queued":3`)
	body, contentType := formOf(part{"path", "", "1.in"})
	f.ask(http.MethodPost, "/cancel?batch=b", body, "Content-Type", contentType).has(`"cancelled":1`)
	f.ask(http.MethodPost, "/cancel?batch=b", "{}", "Content-Type", jsonType).has(`"cancelled":2`)
}

func TestPriorityLeavesAPauseAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.enqueue("b", store.Policy{}, map[string]string{"1.in": maze})
	f.ask(http.MethodPost, "/priority?batch=b&priority=low", "").has(`"priority":"low"`, `"paused":false`)
	f.press("/pause?batch=b")
	f.ask(http.MethodPost, "/priority", "batch=b&priority=high").has(`"priority":"high"`, `"paused":true`)
	f.drain()
	f.page("/batch?name=b").says("1 queued", "4: pause", "priority set to high", "2: resume", "priority set to low")
	f.press("/resume?batch=b")
	f.ask(http.MethodPost, "/priority?batch=b&priority=normal", "").has(`"priority":"normal"`, `"paused":false`)
	f.drain()
	f.ask(http.MethodGet, "/batch?name=b", "").has(`"solved":1`)

	f.ask(http.MethodPost, "/priority?batch=b", "").refuses(http.StatusBadRequest, `"priority"`)
	f.ask(http.MethodPost, "/priority?batch=b&priority=top", "").refuses(http.StatusBadRequest, `"high"`)
	f.ask(http.MethodPost, "/priority?batch=other&priority=low", "").refuses(http.StatusNotFound, `"other"`)
}

func TestDeleteTakesOnlyWhatWasAgreed(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	for _, batch := range []string{"b", "twin"} {
		f.solve(batch, store.Policy{}, map[string]string{"1.in": maze})
	}
	agreed := f.page("/batch/delete?name=b").says("its 1 file,").first(`action="(/delete[^"]*)`)
	f.upload("batch=b&filename=2.in", maze).has(`"new":1`)
	f.ask(http.MethodPost, agreed, "").refuses(http.StatusConflict, "has changed since")
	f.ask(http.MethodPost, "/delete?batch=b&path=1.in", "").refuses(http.StatusBadRequest, "whole batch")
	f.ask(http.MethodGet, "/delete?batch=b", "").is(http.StatusNotFound)
	f.ask(http.MethodGet, "/batch/delete?name=b", "").has(`"files":2`)

	f.ask(http.MethodPost, "/delete?batch=b", "").has(`"batch":"b"`, `"files":2`)
	f.ask(http.MethodPost, "/delete?batch=b", "").refuses(http.StatusNotFound, `"b"`)
	if input := f.page("/file/input?batch=twin&path=1.in").body; input != maze {
		t.Errorf("the bytes that another batch shared are %q", input)
	}

	conn := f.stalled("twin")
	agreed = f.page("/batch/delete?name=twin").says("Files are still being added").first(`action="(/delete[^"]*)`)
	f.ask(http.MethodPost, "/delete?batch=twin", "").refuses(http.StatusConflict, "was not deleted")
	test.Must(io.WriteString(conn, strings.TrimPrefix(boards, board)))
	test.Must(bufio.NewReader(conn).ReadString('\n'))
	f.ask(http.MethodPost, agreed, "").refuses(http.StatusConflict, "has changed since")
}
