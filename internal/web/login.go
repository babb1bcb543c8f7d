package web

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"github.com/puzzleq/puzzleq/internal/login"
	"github.com/puzzleq/puzzleq/internal/record"
)

// followLink trades the token in a link for a cookie, and sends the visitor on to an address without it.
func (s *site) followLink(w http.ResponseWriter, r *http.Request, tokens []string) {
	if admitted, _ := s.admits(r); !admitted && !slices.ContainsFunc(tokens, s.isToken) {
		s.askForToken(w, r, wanted(r), true)
		return
	} else if !admitted || r.Header.Get("Authorization") != "" {
		s.beginLogin(w, r)
	}
	redirect(w, wanted(r))
}

func (s *site) logIn(w http.ResponseWriter, r *http.Request) {
	if err := readForm(r); err != nil {
		s.fail(w, r, err)
		return
	}
	next := returnLink(r.FormValue("next"))
	if !s.isToken(r.PostFormValue("token")) {
		s.askForToken(w, r, next, true)
		return
	}
	s.beginLogin(w, r)
	conclude(w, r, []record.Field{record.Bool("logged_in", true)}, next)
}

func (s *site) beginLogin(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeTimeout)
	defer cancel()
	s.setCookie(w, r, s.logins.Begin(ctx), int(login.Life.Seconds()))
}

var errStillValid = &problem{http.StatusServiceUnavailable, "Logged out only here",
	"This browser is logged out, but that could not be recorded: Postgres is not answering, or this site may not write to it. " +
		"A copy of the login cookie would still open other puzzleq sites on this database, or this one after a restart. " +
		"Changing the token ends every login."}

func (s *site) logOut(w http.ResponseWriter, r *http.Request) {
	s.setCookie(w, r, "", -1)
	if cookie, err := r.Cookie(s.cookie); err == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), probeTimeout)
		defer cancel()
		if err := s.logins.End(ctx, cookie.Value); err != nil {
			s.log.Warn("cannot end a login", "error", err)
			s.fail(w, r, errStillValid)
			return
		}
	}
	conclude(w, r, []record.Field{record.Bool("logged_in", false)}, "/")
}

// overTLS matches the headers of a proxy that the browser has reached by HTTPS.
var overTLS = map[string]*regexp.Regexp{
	"X-Forwarded-Proto": regexp.MustCompile(`(?i)^https\b`),
	"Forwarded":         regexp.MustCompile(`(?i)^[^,]*\bproto="?https\b`),
}

func (s *site) setCookie(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	cookie := &http.Cookie{Name: s.cookie, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode}
	for header, pattern := range overTLS {
		cookie.Secure = cookie.Secure || pattern.MatchString(r.Header.Get(header))
	}
	http.SetCookie(w, cookie)
}

type loginPage struct {
	frame
	Next  string
	Wrong bool
}

func (s *site) askForToken(w http.ResponseWriter, r *http.Request, next string, wrong bool) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="puzzleq"`)
	switch {
	case !wantsJSON(r):
		s.render(w, r, http.StatusUnauthorized, "login", &loginPage{frame{Title: "Log in"}, next, wrong})
	case wrong || r.Header.Get("Authorization") != "":
		s.fail(w, r, &problem{http.StatusUnauthorized, "Log in", "That is not the token."})
	default:
		s.fail(w, r, &problem{http.StatusUnauthorized, "Log in", "This site needs its token. Send it in the header Authorization: Bearer TOKEN. " +
			"On the computer that runs the site, puzzleq local token prints it."})
	}
}

// wanted returns the page to return to after a login or an error: the one requested, or for a POST the one with the button.
func wanted(r *http.Request) string {
	switch {
	case r.URL.Path == "/login":
		return returnLink(r.URL.Query().Get("next"))
	case r.Method == http.MethodPost:
		return returnLink(r.Referer())
	}
	return returnLink(r.URL.RequestURI())
}

// returnLink makes target safe to redirect to. It drops the host and the token, and returns the front page for a path
// that is not in returnPaths.
func returnLink(target string) string {
	u, err := url.Parse(target)
	if err != nil || !slices.Contains(returnPaths, u.Path) {
		return "/"
	}
	query := u.Query()
	query.Del("token")
	return (&url.URL{Path: u.Path, RawQuery: query.Encode(), Fragment: u.Fragment}).String()
}

var returnPaths = []string{"/", "/batch", "/batch/delete", "/runs", "/files", "/file", "/file/picture", "/file/input", "/file/expected", "/file/answer"}
