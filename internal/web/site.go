package web

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

const (
	// The store waits a minute for Postgres to come back. A visitor should hear
	// of an outage sooner, so each request opens with a small query and little patience.
	probeTimeout = 4 * time.Second
	// workTimeout leaves room to draw the largest grid, or to retry a whole batch.
	workTimeout = 2 * time.Minute
	// maxBody is ample for the site's forms.
	maxBody = 64 << 10

	pagePolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	// A picture brings its own style sheet, and may be opened by itself.
	picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
)

type site struct {
	db      *store.Store
	requeue Retry
	log     *slog.Logger
	token   token
	// drawing bounds how many grids are in memory at once.
	drawing chan struct{}
}

// A handler writes nothing if it returns an error.
type handler func(w http.ResponseWriter, r *request) error

// A request has reached Postgres, which listed the live workers.
type request struct {
	*http.Request
	workers []store.Worker
}

func newSite(db *store.Store, o Options, loopback bool) http.Handler {
	s := &site{
		db: db, requeue: o.Retry, log: o.Logger,
		token:   newToken(o.Token, db.Installation()),
		drawing: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	// Users keep these links: add to them, but change none. docs/web.md lists them.
	guarded := http.NewServeMux()
	guarded.Handle("GET /{$}", s.page(s.overview))
	guarded.Handle("GET /batch", s.page(s.batch))
	guarded.Handle("GET /files", s.page(s.files))
	guarded.Handle("GET /file", s.page(s.file))
	guarded.Handle("GET /file/picture", s.handle(s.picture, s.failAsPicture))
	guarded.Handle("GET /file/input", s.page(s.downloadInput))
	guarded.Handle("GET /file/expected", s.page(s.downloadExpected))
	guarded.Handle("GET /file/answer", s.page(s.downloadAnswer))
	guarded.Handle("POST /retry", s.page(s.retry))
	guarded.Handle("POST /cancel", s.page(s.cancel))
	guarded.Handle("POST /pause", s.page(s.steer("paused a batch", db.Pause)))
	guarded.Handle("POST /resume", s.page(s.steer("resumed a batch", o.Resume)))
	guarded.Handle("GET /login", http.RedirectHandler("/", http.StatusSeeOther))
	guarded.Handle("GET /", s.refuse(errNoPage))

	open := http.NewServeMux()
	open.Handle("GET /static/{name}", http.HandlerFunc(s.static))
	open.Handle("POST /login", http.HandlerFunc(s.logIn))
	open.Handle("POST /logout", http.HandlerFunc(s.logOut))
	open.Handle("/", s.requireToken(guarded))

	crossOrigin := http.NewCrossOriginProtection()
	crossOrigin.SetDenyHandler(s.refuse(errCrossOrigin))
	root := crossOrigin.Handler(http.MaxBytesHandler(open, maxBody))
	if loopback {
		root = requireLocalHost(root)
	}
	return withHeaders(root)
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", pagePolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		// Under no-referrer, a browser would send "Origin: null" with our own forms.
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *site) page(h handler) http.Handler { return s.handle(h, s.fail) }

func (s *site) handle(h handler, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		workers, err := s.probe(r.Context())
		if err == nil {
			ctx, cancel := context.WithTimeout(r.Context(), workTimeout)
			defer cancel()
			err = h(w, &request{r.WithContext(ctx), workers})
		}
		if err != nil && r.Context().Err() == nil {
			fail(w, r, err)
		}
	})
}

func (s *site) probe(ctx context.Context) ([]store.Worker, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	workers, err := s.db.Workers(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("%w (%w)", store.ErrUnavailable, err)
	}
	return workers, err
}
