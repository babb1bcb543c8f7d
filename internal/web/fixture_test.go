package web

import (
	"archive/tar"
	"cmp"
	"context"
	"html"
	"io"
	"log"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/testenv/browser"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func TestMain(m *testing.M) { os.Exit(browser.Main(m)) }

const (
	maze       = "2 2\n/\\\n\\/\n0 0\n"
	mazeAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	board      = "5 4\nXXXXX\nX   X\nXXX X\n XXX\n2 3 5 3\n1 3 4 4\n2 3 3 4\n0 0 0 0\n"
	boards     = board + board + "0 0\n"
	// wrongAnswer is wrong for the second pair of the second board.
	wrongAnswer = "Board #1:\nPair 1: 4 segments.\nPair 2: 3 segments.\nPair 3: impossible.\n\n" +
		"Board #2:\nPair 1: 4 segments.\nPair 2: 2 segments.\nPair 3: impossible.\n\n"
)

// hopeless makes every file fail.
var hopeless = store.Policy{Timeout: time.Nanosecond, MaxAttempts: 1}

// A fixture is a running site with a database of its own. Unless a test sets a token, every request is given the right one.
type fixture struct {
	*testing.T
	db               *store.Store
	url, databaseURL string
	stop             func()
}

func newFixture(t *testing.T, o Options) *fixture { return serveOn(t, testenv.DatabaseURL(t), o) }

func serveOn(t *testing.T, databaseURL string, o Options) *fixture {
	t.Helper()
	db, err := store.Open(t.Context(), databaseURL)
	test.Check(t, err)
	t.Cleanup(db.Close)
	redisURL := testenv.RedisURL(t)
	o.RedisURL = func() string { return redisURL }
	l, err := net.Listen("tcp", "127.0.0.1:0")
	test.Check(t, err)
	running, stop := context.WithCancel(t.Context())
	background(t, func(context.Context) error {
		if o.Token != "" {
			return Serve(running, l, db, o)
		}
		o.Token, o.Logger = "of the fixture", cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
		site := newSite(running, db, o, true)
		return serve(running, l, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Header.Set("Authorization", "Bearer "+o.Token)
			site.ServeHTTP(w, r)
		}), o.Logger)
	})
	return &fixture{t, db, "http://" + l.Addr().String(), databaseURL, stop}
}

// background runs fn until the test ends, when it must return nil.
func background(t *testing.T, fn func(context.Context) error) {
	ended := make(chan error)
	go func() { ended <- fn(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}

// tarOf makes a tar stream, which can hold any name.
func tarOf(files map[string]string) string {
	var archive strings.Builder
	w := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		test.MustDo(w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Format: tar.FormatGNU}))
		test.Must(io.WriteString(w, files[name]))
	}
	test.MustDo(w.Close())
	return archive.String()
}

func (f *fixture) enqueue(batch string, policy store.Policy, files map[string]string) {
	f.Helper()
	_, err := enqueue.Run(f.Context(), f.db, enqueue.Options{
		Paths: []string{"-"}, Stdin: strings.NewReader(tarOf(files)), Name: batch, Policy: policy, RedisURL: testenv.RedisURL(f.T),
	})
	test.Check(f.T, err)
}

func (f *fixture) cancel(batch string, paths ...string) {
	f.Helper()
	_, _, err := enqueue.Cancel(f.Context(), f.db, batch, enqueue.CancelOptions{Paths: paths})
	test.Check(f.T, err)
}

func (f *fixture) drain() {
	f.Helper()
	test.Check(f.T, worker.Run(f.Context(), f.db, worker.Options{RedisURL: testenv.RedisURL(f.T), Drain: true, Poll: 10 * time.Millisecond}))
}

func (f *fixture) startWorker() {
	options := worker.Options{RedisURL: testenv.RedisURL(f.T), Poll: 10 * time.Millisecond}
	background(f.T, func(ctx context.Context) error { return worker.Run(ctx, f.db, options) })
}

func (f *fixture) solve(batch string, policy store.Policy, files map[string]string) {
	f.Helper()
	f.enqueue(batch, policy, files)
	f.drain()
}

func (f *fixture) connect() *pgx.Conn {
	f.Helper()
	conn, err := pgx.Connect(f.Context(), f.databaseURL)
	test.Check(f.T, err)
	f.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func (f *fixture) exec(statement string) {
	f.Helper()
	test.Must(f.connect().Exec(f.Context(), statement))
}

// proxy passes requests on to the site, as the manual says to set one up.
func (f *fixture) proxy() http.Handler {
	return &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(test.Must(url.Parse(f.url)))
		r.SetXForwarded()
	}}
}

// selectOnly serves the same database through a login that may only read.
func (f *fixture) selectOnly(o Options) *fixture {
	reader := "reader_" + uuid.NewString()[:8]
	f.exec("CREATE ROLE " + reader + " LOGIN IN ROLE pg_read_all_data")
	u := test.Must(url.Parse(f.databaseURL))
	query := u.Query()
	query.Set("user", reader)
	u.RawQuery = query.Encode()
	return serveOn(f.T, u.String(), o)
}

type response struct {
	*testing.T
	target string
	status int
	header http.Header
	body   string
}

// do sends one request, and follows no redirect.
func (f *fixture) do(method, target, form string, headers ...string) response {
	f.Helper()
	r, err := http.NewRequestWithContext(f.Context(), method, f.url+target, strings.NewReader(form))
	test.Check(f.T, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for header := range slices.Chunk(headers, 2) {
		r.Header.Set(header[0], header[1])
	}
	r.Host = r.Header.Get("Host")
	return f.send(r)
}

func (f *fixture) send(r *http.Request) response {
	f.Helper()
	r.Close = true
	answer, err := http.DefaultTransport.RoundTrip(r)
	test.Check(f.T, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	test.Check(f.T, err)
	return response{f.T, r.Method + " " + r.URL.RequestURI(), answer.StatusCode, answer.Header, string(body)}
}

func (f *fixture) get(target string, headers ...string) response {
	f.Helper()
	return f.do(http.MethodGet, target, "", headers...)
}

func (f *fixture) page(target string) response {
	f.Helper()
	return f.get(target).is(http.StatusOK)
}

// press posts as a button does, and returns the page that it leads to.
func (f *fixture) press(target string) response {
	f.Helper()
	return f.page(f.do(http.MethodPost, target, "", "Origin", f.url).is(http.StatusSeeOther).header.Get("Location"))
}

func (r response) is(status int) response {
	r.Helper()
	if r.status != status {
		r.Fatalf("%s: status %d, want %d\n%s", r.target, r.status, status, r.body)
	}
	return r
}

var tag = regexp.MustCompile(`<[^>]*>`)

func (r response) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(r.body, ""))), " ")
}

func (r response) says(phrases ...string) response {
	r.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(r.text(), phrase) {
			r.Errorf("%s does not say %q:\n%s", r.target, phrase, r.text())
		}
	}
	return r
}

// all returns the pattern's group in each match, as a browser would read it.
func (r response) all(pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(r.body, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func (r response) first(pattern string) string {
	r.Helper()
	found := r.all(pattern)
	if len(found) == 0 {
		r.Fatalf("%s has no %s:\n%s", r.target, pattern, r.body)
	}
	return found[0]
}

// Patterns for [response.all].
const (
	listedPaths  = `<td class="name"><a class="path" href="[^"]*">([^<]*)`
	listedLinks  = `<td class="name"><a class="path" href="([^"]*)`
	nextLink     = `rel="next" href="([^"]*)`
	pictureLink  = `href="(/file/picture[^"]*)`
	retryAction  = `action="(/retry[^"]*)`
	cancelAction = `action="(/cancel[^"]*)`
)
