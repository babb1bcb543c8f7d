package web

import (
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

var guardedSite = Options{Token: "secret", MaxUpload: 1 << 20}

// logIn returns the cookie of a new login.
func (f *fixture) logIn(headers ...string) *http.Cookie {
	f.Helper()
	answer := f.do(http.MethodPost, "/login", "token=secret", headers...).is(http.StatusSeeOther)
	return test.Must(http.ParseSetCookie(answer.header.Get("Set-Cookie")))
}

func (f *fixture) visitWith(cookie *http.Cookie) response {
	f.Helper()
	return f.get("/", "Cookie", cookie.Name+"="+cookie.Value)
}

func (f *fixture) logOut(cookie *http.Cookie) {
	f.Helper()
	f.do(http.MethodPost, "/logout", "", "Cookie", cookie.Name+"="+cookie.Value).is(http.StatusSeeOther)
}

func TestCookieIsSecureBehindATLSProxy(t *testing.T) {
	t.Parallel()
	f := newFixture(t, guardedSite)
	proxy := httptest.NewTLSServer(f.proxy())
	t.Cleanup(proxy.Close)
	client := proxy.Client()
	client.Jar = test.Must(cookiejar.New(nil))

	r := test.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, proxy.URL+"/login?next=/", strings.NewReader("token=secret")))
	r.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {proxy.URL}, "Sec-Fetch-Site": {"same-origin"}}
	page := test.Must(client.Do(r))
	defer page.Body.Close()
	if page.StatusCode != http.StatusOK || page.Request.URL.String() != proxy.URL+"/" {
		t.Fatalf("the login ends at %s with status %d", page.Request.URL, page.StatusCode)
	}
	if cookies := page.Request.Response.Cookies(); len(cookies) != 1 || !cookies[0].Secure {
		t.Errorf("through the proxy, the cookies are %v", cookies)
	}
}

func TestCookieIsSecureOnlyOverTLS(t *testing.T) {
	t.Parallel()
	f := newFixture(t, guardedSite)
	for header, want := range map[string]bool{
		"Accept: */*": false, "X-Forwarded-Proto: http": false, "X-Forwarded-Proto: HTTPS, http": true,
		`Forwarded: for=192.0.2.1;proto="https"`: true, "Forwarded: proto=http, proto=https": false,
	} {
		if got := f.logIn(strings.SplitN(header, ": ", 2)...).Secure; got != want {
			t.Errorf("with %s, Secure is %v", header, got)
		}
	}
}

func TestLoginExpires(t *testing.T) {
	t.Parallel()
	f := newFixture(t, guardedSite)
	cookie := f.logIn()
	if cookie.MaxAge != 30*24*60*60 {
		t.Errorf("the cookie lasts %d s", cookie.MaxAge)
	}
	f.exec(`UPDATE _puzzleq.login SET expires_at = expires_at - interval '719 hours'`)
	f.visitWith(cookie).is(http.StatusOK)
	f.exec(`UPDATE _puzzleq.login SET expires_at = expires_at - interval '1 hour'`)
	f.visitWith(cookie).is(http.StatusUnauthorized)
}

func TestLoginHoldsForEverySiteWithItsToken(t *testing.T) {
	t.Parallel()
	f := newFixture(t, guardedSite)
	twin, cookie, other := serveOn(t, f.databaseURL, guardedSite), f.logIn(), f.logIn()
	serveOn(t, f.databaseURL, Options{Token: "changed"}).visitWith(cookie).is(http.StatusUnauthorized)
	twin.visitWith(cookie).is(http.StatusOK)
	twin.logOut(cookie)
	f.visitWith(cookie).is(http.StatusUnauthorized)
	f.visitWith(other).is(http.StatusOK)
}

func TestLoginToASiteThatMayOnlyRead(t *testing.T) {
	t.Parallel()
	owner := newFixture(t, guardedSite)
	f := owner.selectOnly(guardedSite)
	cookie := f.logIn()
	f.visitWith(cookie).is(http.StatusOK)
	f.logOut(cookie)
	f.visitWith(cookie).is(http.StatusUnauthorized)

	recorded := owner.logIn()
	f.do(http.MethodPost, "/logout", "", "Cookie", recorded.Name+"="+recorded.Value).is(http.StatusServiceUnavailable).says("Logged out only here")
	f.visitWith(recorded).is(http.StatusUnauthorized)
}

func TestTokenInALinkMayBePastedOrEncoded(t *testing.T) {
	t.Parallel()
	const token = "a+b%41/="
	f := newFixture(t, Options{Token: token})
	for _, typed := range []string{token, url.QueryEscape(token), url.PathEscape(token)} {
		if to := f.get("/files?token=" + typed + "&batch=b").is(http.StatusSeeOther).header.Get("Location"); to != "/files?batch=b" {
			t.Errorf("%s leads to %q", typed, to)
		}
	}
}
