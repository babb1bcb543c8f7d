package compat_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/test"
)

// A survey calls the routes, and records what it has seen them do.
type survey struct {
	server
	in    installation
	found surface
}

// addRoutes records the routes of serve. It leaves out what is private to the page: /file/scene, /file/overview, /static/, and
// the parameters done, list, seen, shown, overview.x, overview.y, and those that number the parts of a file's lists.
func (s surface) addRoutes(in installation) {
	// There is no worker, so only these requests change anything.
	v := survey{in.serve(), in, s}
	v.listings()
	v.filters()
	v.files()
	v.drawings()
	v.buttons()
	v.uploads()
	v.deleting()
	v.logins()
	v.stop()

	v.server = in.serve("--worker", "--max-upload", "1KiB")
	v.waiting()
	v.refused(http.StatusRequestEntityTooLarge, call{route: "POST /enqueue", body: strings.Repeat(" ", 1025)})
	v.stop()
}

// page records how a route answers a browser.
func (v survey) page(status int, c call) reply {
	v.t.Helper()
	c.accept = htmlType
	r := v.expect(status, c)
	v.found["route "+c.route] = strings.TrimSpace(fmt.Sprint(r.status, " ", r.mediaType))
	return r
}

// json records how a route answers a program.
func (v survey) json(c call) reply {
	v.t.Helper()
	c.accept = jsonType
	r := v.expect(http.StatusOK, c)
	v.found["route "+c.route+" json"] = fmt.Sprint(r.status, " ", r.mediaType)
	v.found.addValue(v.in, "route "+c.route+" json ", json.RawMessage(r.body))
	return r
}

// refused records how a route tells a program of an error.
func (v survey) refused(status int, c call) {
	v.t.Helper()
	c.accept = jsonType
	r, name := v.expect(status, c), fmt.Sprint("route ", c.route, " error ", status)
	if v.found[name] = r.mediaType; r.mediaType == jsonType {
		v.found.addValue(v.in, name+" ", json.RawMessage(r.body))
	}
}

// heeds records a parameter, provided that it had its effect.
func (v survey) heeds(route, parameter string, effect bool) {
	v.t.Helper()
	v.note(route+" ?"+parameter, "parameter", effect)
}

func (v survey) note(name, kind string, shown bool) {
	v.t.Helper()
	if shown {
		v.found["route "+name] = kind
	} else {
		v.t.Errorf("%s does not have its effect", name)
	}
}

// checks records a parameter, provided that the route accepts the value good and refuses bad with that status.
func (v survey) checks(c call, parameter, good, bad string, status int) {
	v.t.Helper()
	c.accept = htmlType
	taken := v.send(c.with(parameter, good)).status < http.StatusBadRequest
	v.heeds(c.route, parameter, taken && v.send(c.with(parameter, bad)).status == status)
}

func (c call) with(parameter, value string) call {
	query := test.Must(url.ParseQuery(c.query))
	query.Set(parameter, value)
	c.query = query.Encode()
	return c
}

// names records a required parameter, and the errors for an empty and an unknown value.
func (v survey) names(c call, parameter string) {
	v.t.Helper()
	v.refused(http.StatusBadRequest, c.with(parameter, ""))
	v.refused(http.StatusNotFound, c.with(parameter, "unknown"))
	v.found["route "+c.route+" ?"+parameter] = "parameter"
}

// guarded records the error for a request without the token.
func (v survey) guarded(c call) {
	v.t.Helper()
	c.anonymous = true
	v.refused(http.StatusUnauthorized, c)
}

func decode[T any](v survey, r reply) (value T) {
	v.t.Helper()
	test.Check(v.t, json.Unmarshal([]byte(r.body), &value))
	return value
}

func (v survey) listings() {
	front := call{route: "GET /"}
	v.page(http.StatusOK, front)
	v.json(front)
	v.guarded(front)
	v.checks(front, "page", "2", "0", http.StatusBadRequest)
	v.refused(http.StatusBadRequest, front.with("page", "0"))

	batch := call{route: "GET /batch", query: "name=finished"}
	v.page(http.StatusOK, batch)
	for _, name := range []string{"finished", "failed", "paused"} {
		v.json(batch.with("name", name))
	}
	v.guarded(batch)
	v.names(batch, "name")

	runs := call{route: "GET /runs", query: "batch=finished"}
	const note = "once more" // of run 5
	v.heeds(runs.route, "before", strings.Contains(v.page(http.StatusOK, runs).body, note) &&
		!strings.Contains(v.page(http.StatusOK, runs.with("before", "5")).body, note))
	v.guarded(runs)
	v.names(runs, "batch")
}

type listing struct {
	Files []struct{ Path string }
	Next  string
}

func (v survey) paths(c call) (paths []string) {
	v.t.Helper()
	for _, file := range decode[listing](v, v.json(c)).Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func (v survey) filters() {
	files := call{route: "GET /files", query: "batch=finished"}
	v.page(http.StatusOK, files)
	v.guarded(files)
	v.names(files, "batch")
	lists := func(batch, parameter, value, want string) bool {
		return strings.Join(v.paths(files.with("batch", batch).with(parameter, value)), " ") == want
	}
	v.heeds(files.route, "q", lists("finished", "q", "MATCH", "match.in mismatch.in"))
	v.heeds(files.route, "after", lists("finished", "after", "two.in", "unclosed.in wide.in"))
	v.heeds(files.route, "run", lists("finished", "run", "4", "added.in mismatch.in"))
	for _, c := range []struct{ batch, parameter, choice, want string }{
		{"finished", "only", "problems", "cut.in huge.in mismatch.in"},
		{"finished", "only", "warnings", "unclosed.in"},
		{"finished", "only", "deviations", "crlf.in large.in unclosed.in wide.in"},
		{"finished", "only", "missing", "huge.in"},
		{"contest", "only", "others", "sum/1.in"},
		{"contest", "only", "ours", "case/data/secret/1.in space/data/secret/1.in"},
		{"failed", "state", "solved", "b.in"},
		{"failed", "state", "failed", "a.in"},
		{"synced", "state", "invalid", "back.in"},
		{"cancelled", "state", "cancelled", "a.in b.in"},
		{"paused", "state", "queued", "a.in"},
		{"paused", "state", "running", ""},
		{"finished", "verdict", "match", "crlf.in match.in"},
		{"finished", "verdict", "mismatch", "mismatch.in"},
		{"failed", "verdict", "unchecked", "b.in"},
		{"failed", "cause", "timeout", "a.in"},
		{"failed", "cause", "crash", ""},
		{"failed", "cause", "damaged", ""},
		{"failed", "cause", "panic", ""},
		{"failed", "kind", "maze", "a.in"},
		{"failed", "kind", "game", "b.in"},
	} {
		v.checks(files, c.parameter, c.choice, "unknown", http.StatusBadRequest)
		v.note(files.route+" ?"+c.parameter+" "+c.choice, "choice", lists(c.batch, c.parameter, c.choice, c.want))
	}

	// Two pages and one file more.
	many := map[string]string{}
	for n := range 101 {
		many[fmt.Sprintf("%03d.in", n)] = ring
	}
	v.json(call{route: "POST /enqueue", query: "batch=many", body: tarOf(v.t, many)})
	files = files.with("batch", "many")
	next := test.Must(url.Parse(decode[listing](v, v.json(files)).Next))
	if second := v.paths(call{route: "GET " + next.Path, query: next.RawQuery}); !slices.Contains(second, "050.in") {
		v.t.Errorf("the link %s leads to %q", next, second)
	}
	v.heeds(files.route, "before", !strings.Contains(v.page(http.StatusOK, files).body, "099.in") &&
		strings.Contains(v.page(http.StatusOK, files.with("before", "100.in")).body, "099.in"))
}

func (v survey) files() {
	const edited = "batch=finished&path=mismatch.in"
	for _, route := range []string{"GET /file", "GET /file/picture", "GET /file/input", "GET /file/expected", "GET /file/answer"} {
		c := call{route: route, query: edited}
		v.page(http.StatusOK, c)
		v.guarded(c)
		v.names(c, "batch")
		v.names(c, "path")
		v.checks(c, "version", "1", "3", http.StatusNotFound)
	}
	for route, want := range map[string]string{"GET /file/input": ring, "GET /file/expected": ringAnswer, "GET /file/answer": ringAnswer} {
		if got := v.page(http.StatusOK, call{route: route, query: edited + "&version=1"}).body; got != want {
			v.t.Errorf("%s gave %q, want %q", route, got, want)
		}
	}
	for _, query := range []string{
		edited, edited + "&version=1", "batch=finished&path=board.in", "batch=finished&path=unclosed.in", "batch=finished&path=cut.in",
		"batch=failed&path=a.in", "batch=synced&path=gone.in&version=1",
	} {
		v.json(call{route: "GET /file", query: query})
	}
	v.checks(call{route: "GET /file", query: edited}, "difference", "1", "0", http.StatusBadRequest)
}

func (v survey) drawings() {
	for _, route := range []string{"GET /file", "GET /file/picture"} {
		for _, c := range []struct{ path, parameter, one, other string }{
			{"board.in", "case", "1", "2"}, {"board.in", "pair", "1", "2"}, {"large.in", "window", "1,1,10x10", "11,11,10x10"},
		} {
			file := call{route: route, query: "batch=finished&path=" + c.path}
			one, other := v.page(http.StatusOK, file.with(c.parameter, c.one)), v.page(http.StatusOK, file.with(c.parameter, c.other))
			if route == "GET /file" {
				// The page shows ages, which change between requests. So compare only its link to the picture.
				link := c.parameter + "=" + url.QueryEscape(c.other)
				v.heeds(route, c.parameter, strings.Contains(pictureLink.FindString(other.body), link) && !strings.Contains(pictureLink.FindString(one.body), link))
			} else {
				v.heeds(route, c.parameter, one.body != other.body)
			}
		}
	}
}

var pictureLink = regexp.MustCompile(`/file/picture\?[^"]*`)

func (v survey) buttons() {
	type outcome struct {
		Retried, Cancelled int
		Paused             bool
		Priority           string
	}
	press := func(route, query string) outcome { return decode[outcome](v, v.json(call{route: route, query: query})) }
	v.heeds("POST /retry", "cause", press("POST /retry", "batch=failed&cause=panic").Retried == 0 &&
		press("POST /retry", "batch=failed&cause=timeout").Retried == 1)
	v.heeds("POST /retry", "path", press("POST /retry", "batch=cancelled&path=a.in").Retried == 1)
	v.heeds("POST /cancel", "path", press("POST /cancel", "batch=many&path=000.in&path=001.in").Cancelled == 2)
	if !press("POST /pause", "batch=many").Paused || press("POST /resume", "batch=many").Paused {
		v.t.Error("the batch was not paused and resumed")
	}
	for _, priority := range []string{"high", "low", "normal"} {
		v.checks(call{route: "POST /priority", query: "batch=many"}, "priority", priority, "unknown", http.StatusBadRequest)
		v.note("POST /priority ?priority "+priority, "choice", press("POST /priority", "batch=many&priority="+priority).Priority == priority)
	}
	for _, route := range []string{"POST /retry", "POST /cancel", "POST /pause", "POST /resume", "POST /priority"} {
		c := call{route: route, query: "batch=many&priority=normal"}
		v.page(http.StatusSeeOther, c)
		v.guarded(c)
		v.names(c, "batch")
		v.note(route+" field batch", "field", v.send(call{route: route, bodyType: formType, body: c.query}).status == http.StatusSeeOther)
	}
}

// deleting deletes the batches that the method uploads has made.
func (v survey) deleting() {
	question := call{route: "GET /batch/delete", query: "name=one"}
	v.page(http.StatusOK, question)
	v.json(question)
	v.guarded(question)
	v.names(question, "name")

	c := call{route: "POST /delete", query: "batch=one"}
	v.guarded(c)
	v.json(c)
	v.refused(http.StatusNotFound, c)
	v.page(http.StatusSeeOther, c.with("batch", "browsed"))
	v.names(c, "batch")
	v.note(c.route+" field batch", "field", v.send(call{route: c.route, bodyType: formType, body: "batch=options"}).status == http.StatusSeeOther)
}

func (v survey) logins() {
	admits := func(cookie *http.Cookie) bool {
		return v.send(call{route: "GET /", anonymous: true, cookie: cookie.Name + "=" + cookie.Value}).status == http.StatusOK
	}
	login := call{route: "POST /login", bodyType: formType, body: "token=" + pageToken, anonymous: true}
	v.json(login)
	v.heeds(login.route, "next", v.page(http.StatusSeeOther, login.with("next", "/batch?name=failed")).location == "/batch?name=failed")
	login.body = "token=wrong"
	v.refused(http.StatusUnauthorized, login)
	cookie := v.logIn()
	v.note(login.route+" field token", "field", admits(cookie))

	logout := call{route: "POST /logout", anonymous: true, cookie: cookie.Name + "=" + cookie.Value}
	if v.page(http.StatusSeeOther, logout); admits(cookie) {
		v.t.Error("a login outlasts POST /logout")
	}
	v.json(logout)

	link := call{route: "GET /", anonymous: true}
	v.checks(link, "token", pageToken, "wrong", http.StatusUnauthorized)
}

// waiting records the parameter wait. That needs a worker, so it also records the JSON fields that describe one.
func (v survey) waiting() {
	type progress struct{ Solved int }
	upload := call{route: "POST /enqueue", query: "batch=awaited", body: ring}
	patience := fmt.Sprint(test.Patience.Seconds())
	v.refused(http.StatusBadRequest, upload.with("wait", "soon"))
	v.heeds(upload.route, "wait", decode[progress](v, v.json(upload.with("wait", patience))).Solved == 1)

	batch := call{route: "GET /batch", query: "name=paused"}
	v.json(call{route: "POST /resume", query: "batch=paused"})
	v.refused(http.StatusBadRequest, batch.with("wait", "soon"))
	v.heeds(batch.route, "wait", decode[progress](v, v.json(batch.with("wait", patience))).Solved == 1)
	v.json(call{route: "GET /"})
}
