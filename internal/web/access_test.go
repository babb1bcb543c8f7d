package web

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestNoSiteGoesWithoutAToken(t *testing.T) {
	if err := Serve(t.Context(), test.Must(net.Listen("tcp", "127.0.0.1:0")), nil, Options{}); err == nil {
		t.Error("no error")
	}
}

func TestHostIsCheckedOnLoopback(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	for _, host := range []string{"localhost", "LOCALHOST:9", "127.0.0.1:8080", "[::1]:8080", "[::1]"} {
		f.get("/", "Host", host).is(http.StatusOK)
	}
	for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:80", "192.0.2.1"} {
		f.get("/", "Host", host).is(http.StatusMisdirectedRequest)
	}

	r := httptest.NewRequest(http.MethodGet, "http://puzzles.example/", nil)
	r.Header.Set("Authorization", "Bearer secret")
	w := httptest.NewRecorder()
	if newSite(t.Context(), f.db, Options{Token: "secret"}, false).ServeHTTP(w, r); w.Code != http.StatusOK {
		t.Errorf("off loopback, a host name got status %d", w.Code)
	}
}

func TestToken(t *testing.T) {
	t.Parallel()
	const secret = `s3; "é" &`
	f := newFixture(t, Options{Token: secret})
	for _, target := range append([]string{"/", "/nowhere", "/?token=", "/?token=wrong"}, returnPaths...) {
		f.get(target).is(http.StatusUnauthorized).says("Log in")
	}
	f.do(http.MethodPost, "/retry?batch=b", "").is(http.StatusUnauthorized)
	f.do(http.MethodPost, "/cancel?batch=b", "").is(http.StatusUnauthorized)
	f.do(http.MethodPost, "/login", "token=wrong").is(http.StatusUnauthorized).says("That is not the token.")
	f.get("/", "Authorization", "Bearer wrong").is(http.StatusUnauthorized)
	f.get("/", "Authorization", "Bearer "+secret).is(http.StatusOK)
	f.page("/static/site.css")

	parameter := "token=" + url.QueryEscape(secret)
	form := f.get("/batch?name=b").first(`action="([^"]*)`)
	for _, login := range []response{f.get("/batch?name=b&" + parameter), f.do(http.MethodPost, form, parameter)} {
		if to := login.is(http.StatusSeeOther).header.Get("Location"); to != "/batch?name=b" {
			t.Errorf("%s leads to %q", login.target, to)
		}
		cookie, err := http.ParseSetCookie(login.header.Get("Set-Cookie"))
		test.Check(t, err)
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || strings.Contains(cookie.Value, "s3") {
			t.Errorf("%s sets %s", login.target, cookie)
		}
		f.get("/", "Cookie", cookie.Name+"="+cookie.Value).is(http.StatusOK).says("Log out")
		f.get("/", "Cookie", cookie.Name+"=").is(http.StatusUnauthorized)
	}
	if cookie := f.do(http.MethodPost, "/logout", "").header.Get("Set-Cookie"); !strings.Contains(cookie, "Max-Age=0") {
		t.Errorf("logging out sets %q", cookie)
	}
}

func TestLoginLeadsOnlyToOurPages(t *testing.T) {
	for target, want := range map[string]string{
		"/file?batch=b&path=a.in&token=x": "/file?batch=b&path=a.in",
		"https://other.example/batch":     "/batch",
		"//other.example":                 "/",
		`/\other.example`:                 "/",
		"/retry?batch=b":                  "/",
		"%":                               "/",
	} {
		if got := returnLink(target); got != want {
			t.Errorf("returnLink(%q) = %q, want %q", target, got, want)
		}
	}
}

func TestChangesNeedAPostFromThisSite(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.enqueue("b", hopeless, map[string]string{"a.in": maze})
	for _, target := range []string{"/cancel?batch=b", "/retry?batch=b", "/login", "/logout"} {
		f.do(http.MethodPost, target, "", "Origin", "http://other.example").is(http.StatusForbidden).says("another site")
		f.do(http.MethodPost, target, "", "Sec-Fetch-Site", "same-site").is(http.StatusForbidden)
	}
	f.get("/cancel?batch=b").is(http.StatusNotFound)
	page := f.page("/batch?name=b").says("1 queued")
	if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}
