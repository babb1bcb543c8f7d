package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// ask is [fixture.do] for a program.
func (f *fixture) ask(method, target, body string, headers ...string) response {
	f.Helper()
	return f.do(method, target, body, append(headers, "Accept", jsonType)...)
}

func decode[T any](r response) (value T) {
	r.Helper()
	if kind := r.header.Get("Content-Type"); kind != jsonType {
		r.Fatalf("%s answers with %s:\n%s", r.target, kind, r.body)
	}
	test.Check(r.T, json.Unmarshal([]byte(r.body), &value))
	return value
}

// has requires fields of the JSON object, each as in "files":2.
func (r response) has(fields ...string) {
	r.Helper()
	object := decode[map[string]json.RawMessage](r.is(http.StatusOK))
	for _, field := range fields {
		if name, want, _ := strings.Cut(field, ":"); string(object[strings.Trim(name, `"`)]) != want {
			r.Errorf("%s lacks %s:\n%s", r.target, field, r.body)
		}
	}
}

func (r response) refuses(status int, phrase string) {
	r.Helper()
	if got := decode[map[string]string](r.is(status)); len(got) != 1 || !strings.Contains(got["error"], phrase) {
		r.Errorf("%s gives %s, want an error with %q", r.target, r.body, phrase)
	}
}

func TestAcceptChoosesTheFormat(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	for accept, want := range map[string]bool{
		"": false, "*/*": false, "text/html,application/xml;q=0.9,*/*;q=0.8": false, "application/json;q=0.5, text/html": false,
		jsonType: true, "Application/JSON; charset=utf-8": true, "application/json, text/plain, */*": true,
		"application/json, text/html": true, "text/html, application/json": false, "application/json;q=0.1, */*": false, "application/*": true,
		"application/json;q=0": false, "application/json; q=0.0, */*": false, "application/*, application/json;q=0": false, "*/*;q=0": false,
		"text/html;q=0, */*": true, "text/*;q=0, */*;q=0.1": true, "text/html;q=0": true, "application/json, */*;q=0": true,
	} {
		if got := f.get("/", "Accept", accept).header.Get("Content-Type"); (got == jsonType) != want {
			t.Errorf("Accept: %s gets %s", accept, got)
		}
	}
}

func TestButtonsAnswerInJSON(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", hopeless, map[string]string{"1.in": maze, "2.in": maze})
	f.ask(http.MethodPost, "/retry?batch=b", "").has(`"retried":2`)
	f.ask(http.MethodPost, "/pause", "batch=b").has(`"paused":true`)
	f.ask(http.MethodPost, "/resume", "batch=b").has(`"paused":false`)
	f.ask(http.MethodPost, "/cancel?batch=b&path=1.in", "").has(`"cancelled":1`)
	f.ask(http.MethodGet, "/batch?name=b", "").has(`"queued":1`, `"cancelled":1`)
}

func TestErrorsAnswerInJSON(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.ask(http.MethodGet, "/batch", "").refuses(http.StatusBadRequest, `"name"`)
	f.ask(http.MethodGet, "/batch?name=b&wait=NaN", "").refuses(http.StatusBadRequest, "seconds")
	f.ask(http.MethodGet, "/batch?name=b&wait=600", "").refuses(http.StatusNotFound, `"b"`)
	f.ask(http.MethodGet, "/nowhere", "").refuses(http.StatusNotFound, "no page")
	f.ask(http.MethodPut, "/enqueue", "").refuses(http.StatusMethodNotAllowed, "POST")
	f.ask(http.MethodGet, "/", "", "Host", "other.example").refuses(http.StatusMisdirectedRequest, "localhost")
	serveOn(t, f.databaseURL, guardedSite).ask(http.MethodGet, "/", "").refuses(http.StatusUnauthorized, "Bearer")
}

func TestFilesInJSONLeadToTheNextOnes(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	files := map[string]string{"other.in": boards}
	for i := range filesPerPage + 1 {
		files[fmt.Sprintf("%02d&.in", i)] = maze
	}
	f.solve("b", store.Policy{}, files)
	seen := 0
	for next := "/files?batch=b&kind=maze"; next != ""; {
		page := decode[struct {
			Files []struct{ Path string }
			Next  string
		}](f.ask(http.MethodGet, next, ""))
		for _, file := range page.Files {
			if want := fmt.Sprintf("%02d&.in", seen); file.Path != want {
				t.Fatalf("%s lists %s in place of %s", next, file.Path, want)
			}
			seen++
		}
		next = page.Next
	}
	if seen != filesPerPage+1 {
		t.Errorf("%d files were listed", seen)
	}
}

func TestWaitEndsWithTheBatchOrItsTime(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.enqueue("b", store.Policy{}, map[string]string{"a.in": maze})
	f.ask(http.MethodGet, "/batch?name=b&wait=0.05", "").has(`"state":"unfinished"`)
	f.startWorker()
	f.ask(http.MethodGet, "/batch?name=b&wait=86400", "").has(`"state":"finished"`, `"solved":1`)
}
