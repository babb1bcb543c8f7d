package web

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/puzzleq/puzzleq/store"
)

var errOtherHost = &problem{http.StatusMisdirectedRequest, "Refused", "This site serves only the computer that it runs on. Open it as localhost, 127.0.0.1 or [::1]."}

// requireLocalHost stops a page on another site from reaching loopback through a DNS name of its own.
func (s *site) requireLocalHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isLocalHost(r.Host) {
			next.ServeHTTP(w, r)
		} else {
			s.fail(w, r, errOtherHost)
		}
	})
}

func isLocalHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	if ip, err := netip.ParseAddr(name); err == nil {
		return ip.IsLoopback()
	}
	return strings.TrimSuffix(name, ".") == "localhost"
}

// cookieName differs between installations, since a browser shares cookies among a host's ports.
func cookieName(db *store.Store) string {
	sum := sha256.Sum256([]byte(db.Installation()))
	return "puzzleq_" + hex.EncodeToString(sum[:4])
}

// loggedIn is the context key that marks a request that has passed [site.requireToken].
type loggedIn struct{}

func (s *site) requireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tokens := tokensInLink(r.URL); r.Method == http.MethodGet && len(tokens) > 0 {
			s.followLink(w, r, tokens)
			return
		}
		switch admitted, err := s.admits(r); {
		case err != nil:
			s.fail(w, r, err)
		case admitted:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), loggedIn{}, true)))
		default:
			s.askForToken(w, r, wanted(r), false)
		}
	})
}

// admits reports whether a request has the token or a valid cookie. It fails only if Postgres cannot check the cookie.
func (s *site) admits(r *http.Request) (bool, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && s.isToken(token) {
		return true, nil
	}
	for _, cookie := range r.CookiesNamed(s.cookie) {
		live, err := briefly(r.Context(), func(ctx context.Context) (bool, error) { return s.logins.Has(ctx, cookie.Value) })
		// A database user that may not read the table of logins has stored none there, so the cookie is just invalid.
		if live || err != nil && !mayNot(err) {
			return live, err
		}
	}
	return false, nil
}

// isToken also accepts the token with white space around it, which pasting often adds.
func (s *site) isToken(text string) bool {
	return s.logins.IsToken(text) || s.logins.IsToken(strings.TrimSpace(text))
}

// tokensInLink returns every way to decode the parameter token, since people paste tokens without escaping + and %.
func tokensInLink(u *url.URL) (tokens []string) {
	for parameter := range strings.SplitSeq(u.RawQuery, "&") {
		if raw, found := strings.CutPrefix(parameter, "token="); found {
			encoded, _ := url.QueryUnescape(raw)
			withPlus, _ := url.PathUnescape(raw)
			return []string{encoded, withPlus, raw}
		}
	}
	return nil
}
