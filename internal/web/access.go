package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

const cookieLife = 30 * 24 * time.Hour

// requireLocalHost stops a page on another site from reaching loopback through a DNS name of its own.
func requireLocalHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLocalHost(r.Host) {
			http.Error(w, "puzzleq listens on loopback, and answers only to localhost, 127.0.0.1 or [::1].", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLocalHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.IsLoopback()
	}
	return strings.TrimSuffix(name, ".") == "localhost"
}

// A token is known by its digest, which has a fixed length and is fit for a cookie.
type token struct {
	installation string
	digest       string // empty if no token is asked for
}

func newToken(secret, installation string) token {
	t := token{installation: installation}
	if secret != "" {
		t.digest = t.digestOf(secret)
	}
	return t
}

func (t token) digestOf(secret string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(t.installation))
	return hex.EncodeToString(mac.Sum(nil))
}

func (t token) required() bool { return t.digest != "" }

func (t token) hasDigest(digest string) bool {
	return subtle.ConstantTimeCompare([]byte(digest), []byte(t.digest)) == 1
}

func (t token) is(secret string) bool { return t.hasDigest(t.digestOf(secret)) }

// cookieName differs between installations, since a browser shares cookies among a host's ports.
func (t token) cookieName() string {
	sum := sha256.Sum256([]byte(t.installation))
	return "puzzleq_" + hex.EncodeToString(sum[:4])
}

func (t token) cookie(r *http.Request) *http.Cookie {
	return &http.Cookie{
		Name: t.cookieName(), Value: t.digest, Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	}
}

func (t token) admits(r *http.Request) bool {
	if !t.required() {
		return true
	}
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && t.is(secret) {
		return true
	}
	return slices.ContainsFunc(r.CookiesNamed(t.cookieName()), func(c *http.Cookie) bool { return t.hasDigest(c.Value) })
}

func (s *site) requireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case r.Method == http.MethodGet && query.Has("token"):
			s.admit(w, r, query.Get("token"), returnLink(r.URL.RequestURI()))
		case s.token.admits(r):
			next.ServeHTTP(w, r)
		default:
			s.askForToken(w, r, returnLink(r.URL.RequestURI()), false)
		}
	})
}

func (s *site) logIn(w http.ResponseWriter, r *http.Request) {
	s.admit(w, r, r.PostFormValue("token"), returnLink(r.FormValue("next")))
}

func (s *site) logOut(w http.ResponseWriter, r *http.Request) {
	cookie := s.token.cookie(r)
	cookie.Value, cookie.MaxAge = "", -1
	http.SetCookie(w, cookie)
	redirect(w, "/")
}

// admit trades the token for a cookie, and sends the visitor on to an address without it.
func (s *site) admit(w http.ResponseWriter, r *http.Request, secret, next string) {
	if s.token.required() {
		if !s.token.is(secret) {
			s.askForToken(w, r, next, true)
			return
		}
		http.SetCookie(w, s.token.cookie(r))
	}
	redirect(w, next)
}

type loginPage struct {
	frame
	Next  string
	Wrong bool
}

func (s *site) askForToken(w http.ResponseWriter, r *http.Request, next string, wrong bool) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="puzzleq"`)
	s.render(w, r, http.StatusUnauthorized, "login", &loginPage{frame{Title: "Log in"}, next, wrong})
}

// returnLink returns target without its token, or the front page unless it is one of ours to GET.
func returnLink(target string) string {
	u, err := url.Parse(target)
	if err != nil || !slices.Contains(returnPaths, u.Path) {
		return "/"
	}
	query := u.Query()
	query.Del("token")
	return (&url.URL{Path: u.Path, RawQuery: query.Encode()}).String()
}

var returnPaths = []string{"/batch", "/files", "/file", "/file/picture", "/file/input", "/file/expected", "/file/answer"}
