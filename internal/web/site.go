package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/puzzleq/puzzleq/internal/login"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// probeTimeout limits the small query that each request begins with. The store would wait a minute for Postgres
	// to come back, and a visitor should hear of an outage sooner.
	probeTimeout = 4 * time.Second
	// workTimeout leaves room to draw the largest grid.
	workTimeout = 2 * time.Minute
	// maxBody is ample for the site's forms.
	maxBody = 64 << 10

	pagePolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	// A picture brings its own style sheet, and may be opened by itself.
	picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
)

type site struct {
	db        *store.Store
	log       *slog.Logger
	running   context.Context // ends when the site is to stop
	redisURL  func() string
	logins    *login.Register
	outage    *problem
	cookie    string
	maxUpload int64
	uploading turns
	receipts  receipts
	// showing bounds how many grids and compared texts are in memory at once.
	showing   turns
	lastChart atomic.Pointer[keptChart]
}

// A handler writes nothing if it returns an error.
type handler func(w http.ResponseWriter, r *request) error

// A request is an HTTP request with the live workers. Listing them was the check that Postgres answers.
type request struct {
	*http.Request
	workers []store.Worker
}

func newSite(ctx context.Context, db *store.Store, o Options, loopback bool) http.Handler {
	s := &site{
		db: db, log: o.Logger, running: ctx, redisURL: o.RedisURL,
		cookie: cookieName(db), maxUpload: o.MaxUpload, uploading: make(turns, maxUploads),
		showing: make(turns, runtime.GOMAXPROCS(0)), logins: login.NewRegister((*postgres.DB)(db), o.Token), outage: errOutage,
	}
	if o.RedisURL == nil {
		s.redisURL = func() string { return "" }
	}
	if o.PrivatePostgres {
		s.outage = errPrivateOutage
	}
	// Bookmarks and programs rely on these routes: add to them, but change none.
	// docs/http.md lists them, and docs/web.md describes the pages.
	guarded := http.NewServeMux()
	guarded.Handle("GET /{$}", s.page(s.overview))
	guarded.Handle("GET /batch", s.lasting(s.batch))
	guarded.Handle("GET /batch/delete", s.page(s.askToDelete))
	guarded.Handle("GET /runs", s.page(s.runs))
	guarded.Handle("GET /files", s.page(s.files))
	guarded.Handle("GET /file", s.page(s.file))
	guarded.Handle("GET /file/picture", s.handle(s.picture, s.failAsPicture))
	// The next three routes serve only the page's own viewer, and may change.
	guarded.Handle("GET /file/viewer", s.page(s.viewerAlone))
	guarded.Handle("GET /file/scene", s.handle(s.sceneImage, s.failAsPicture))
	guarded.Handle("GET /file/overview", s.handle(s.overviewImage, s.failAsPicture))
	guarded.Handle("GET /file/input", s.page(s.downloadInput))
	guarded.Handle("GET /file/expected", s.page(s.downloadExpected))
	guarded.Handle("GET /file/answer", s.page(s.downloadAnswer))
	guarded.Handle("POST /retry", s.button(s.retry))
	guarded.Handle("POST /cancel", s.button(s.cancel))
	guarded.Handle("POST /pause", s.button(s.pause))
	guarded.Handle("POST /resume", s.button(s.resume))
	guarded.Handle("POST /priority", s.button(s.setPriority))
	guarded.Handle("POST /delete", s.button(s.delete))
	guarded.HandleFunc("GET /login", func(w http.ResponseWriter, r *http.Request) { redirect(w, wanted(r)) })
	guarded.Handle("GET /", s.refuse(errNoPage))
	guarded.HandleFunc("/", s.refuseMethod)

	open := http.NewServeMux()
	open.Handle("GET /static/{name}", http.HandlerFunc(s.static))
	open.Handle("POST /login", http.HandlerFunc(s.logIn))
	open.Handle("POST /logout", http.HandlerFunc(s.logOut))
	open.Handle("/", s.requireToken(guarded))

	bounded := http.NewServeMux()
	bounded.Handle("POST /enqueue", s.requireToken(s.lasting(s.enqueue)))
	bounded.Handle("/", http.MaxBytesHandler(open, maxBody))

	crossOrigin := http.NewCrossOriginProtection()
	crossOrigin.SetDenyHandler(s.refuse(errCrossOrigin))
	root := crossOrigin.Handler(bounded)
	if loopback {
		root = s.requireLocalHost(root)
	}
	return s.lingering(withHeaders(root))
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
		h.Set("Vary", "Accept")
		next.ServeHTTP(w, r)
	})
}

func (s *site) page(h handler) http.Handler { return s.handle(h, s.fail) }

func (s *site) handle(h handler, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	return s.probed(func(w http.ResponseWriter, r *request) error {
		ctx, cancel := context.WithTimeout(r.Context(), workTimeout)
		defer cancel()
		return h(w, &request{r.WithContext(ctx), r.workers})
	}, fail)
}

// lasting is like page, but without workTimeout: an upload or a wait takes as long as its sender likes.
func (s *site) lasting(h handler) http.Handler { return s.probed(h, s.fail) }

func (s *site) probed(h handler, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		workers, err := briefly(r.Context(), s.db.Workers)
		if err = cmp.Or(err, checkQuery(r)); err == nil {
			err = h(w, &request{r, workers})
		}
		if _, known := errors.AsType[*problem](err); known || err != nil && r.Context().Err() == nil {
			fail(w, r, err)
		}
	})
}

// briefly runs a small query, and reports an outage if it has no answer within probeTimeout.
func briefly[T any](ctx context.Context, read func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	value, err := read(ctx)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("%w (%w)", store.ErrUnavailable, err)
	}
	return value, err
}
