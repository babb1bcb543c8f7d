package web

import (
	"context"
	"errors"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/store"
)

// A problem is an HTTP status with a message for the visitor. It is unrelated to the problems of a batch.
type problem struct {
	Status          int
	Heading, Detail string
}

func (p *problem) Error() string { return p.Heading + ": " + p.Detail }

var (
	errNoPage      = &problem{http.StatusNotFound, "Not found", "There is no page at this address."}
	errCrossOrigin = &problem{http.StatusForbidden, "Refused", "This request came from another site, so nothing was changed."}
	errMethod      = &problem{http.StatusMethodNotAllowed, "Refused", "This address does not take that method. Use GET to read a page, and POST to change something, as with curl -X POST."}
	errOutage      = &problem{http.StatusServiceUnavailable, "Postgres is not answering",
		"Check that the database is running. Queued files will be solved when it is back."}
	// The remedy is in the heading, since that is all that live.js shows on a page that is already open.
	errPrivateOutage = &problem{http.StatusServiceUnavailable, "Postgres is not answering (" + local.StartCommand + " brings it back)",
		"Queued files will be solved when it is back."}
)

func badRequest(format string, args ...any) *problem {
	return &problem{http.StatusBadRequest, "This request is not right", fmt.Sprintf(format, args...)}
}

// mayNot reports whether Postgres refused because the database user lacks a privilege or the server is read-only.
func mayNot(err error) bool {
	const noPrivilege, readOnly = "42501", "25006"
	var server interface{ SQLState() string }
	return errors.As(err, &server) && (server.SQLState() == noPrivilege || server.SQLState() == readOnly)
}

// explain words an error for the visitor. Unexpected errors go only to the log, since they can name hosts and logins.
func (s *site) explain(r *http.Request, err error) *problem {
	var known *problem
	switch {
	case errors.As(err, &known):
		return known
	case errors.Is(err, store.ErrNotFound):
		return &problem{http.StatusNotFound, "Not found", sentence(err)}
	case errors.Is(err, store.ErrBusy):
		return &problem{http.StatusConflict, "Not now", sentence(err) + " Try again when that has ended."}
	case errors.Is(err, store.ErrBadGlob), errors.Is(err, draw.ErrWindow):
		return badRequest("%s", sentence(err))
	case r.Method == http.MethodPost && mayNot(err):
		return &problem{http.StatusForbidden, "This site is read-only",
			"Its database login may read but not write, so nothing was changed. To change anything, run puzzleq with a login that may write."}
	}
	s.log.Error("cannot answer a request", "path", r.URL.Path, "error", err)
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return s.outage
	case errors.Is(err, store.ErrDiskFull):
		return &problem{http.StatusInsufficientStorage, "The disk of Postgres is full", "Make room, or delete old batches with puzzleq prune, and try again."}
	case errors.Is(err, context.DeadlineExceeded):
		return &problem{http.StatusServiceUnavailable, "This took too long", "The request was stopped. The command line has no time limit."}
	}
	return &problem{http.StatusInternalServerError, "Something went wrong", "The log of puzzleq serve has the details."}
}

func sentence(err error) string {
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

type problemPage struct {
	frame
	*problem
	Outage   bool
	Recovers bool   // the page tries again by itself
	Back     string // a link
}

func (s *site) fail(w http.ResponseWriter, r *http.Request, err error) {
	p := s.explain(r, err)
	isOutage := p.Heading == s.outage.Heading // by heading, since a failed upload extends the detail
	if isOutage {
		w.Header().Set("Retry-After", "2")
	}
	if wantsJSON(r) {
		writeJSON(w, p.Status, []record.Field{record.Text("error", p.Error())})
		return
	}
	page := &problemPage{frame{Title: p.Heading}, p, isOutage, isOutage && r.Method != http.MethodPost, "/"}
	if r.Method == http.MethodPost {
		page.Back = wanted(r)
	}
	s.render(w, r, p.Status, "problem", page)
}

func (s *site) refuseMethod(w http.ResponseWriter, r *http.Request) {
	if w.Header().Set("Allow", "POST"); slices.Contains(returnPaths, r.URL.Path) {
		w.Header().Set("Allow", "GET, HEAD")
	}
	s.fail(w, r, errMethod)
}

func (s *site) refuse(p *problem) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.fail(w, r, p) })
}

// failAsPicture puts the reason where the picture would be, in place of a broken image.
func (s *site) failAsPicture(w http.ResponseWriter, r *http.Request, err error) {
	const margin, charWidth = 16, 8
	p := s.explain(r, err)
	setPictureHeaders(w)
	w.WriteHeader(p.Status)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="56" viewBox="0 0 %[1]d 56" role="img">
<rect width="100%%" height="100%%" fill="#fff8c5"/>
<text x="%d" y="33" font-family="system-ui,sans-serif" font-size="14" fill="#1f2328">%s</text>
</svg>
`, 2*margin+charWidth*len(p.Detail), margin, html.EscapeString(textview.Visible(p.Detail)))
}
