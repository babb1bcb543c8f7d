// Package web is the site of puzzleq serve: pages rendered on the server from
// embedded templates, which work without JavaScript and ask nothing of other hosts.
// A program that asks for JSON gets the fields of the commands from the same routes.
//
// Batch names and paths travel in the query string, never in the URL's path,
// which browsers and proxies would normalise.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

const (
	// stopGrace is how long requests in progress may go on after the stop.
	stopGrace     = 3 * time.Second
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
)

// Options adjusts the site.
type Options struct {
	// Token is asked of every visitor, and must be set.
	Token string
	// PrivatePostgres says that the database is puzzleq's own, so that the page can say how to start it in an outage.
	PrivatePostgres bool
	// MaxUpload is the most bytes that one request may enqueue. 0 turns uploads off.
	MaxUpload int64
	// RedisURL, if set, returns the Redis through which workers hear of new files at once, or "" if there is none.
	RedisURL func() string
	Logger   *slog.Logger
}

func isLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// Serve answers requests on l, which it closes, until ctx ends. It then gives
// the requests in progress a few seconds and returns nil.
func Serve(ctx context.Context, l net.Listener, db *store.Store, o Options) error {
	defer l.Close()
	if o.Token == "" {
		return errors.New("the site needs a token")
	}
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return serve(ctx, l, newSite(ctx, db, o, isLoopback(l.Addr())), o.Logger)
}

func serve(ctx context.Context, l net.Listener, site http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           site,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	defer server.Close()
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(l) }()
	select {
	case err := <-ended:
		return fmt.Errorf("serve on %s: %w", l.Addr(), err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	_ = server.Shutdown(grace) // Close cuts off whatever outlasts the grace
	if err := <-ended; !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve on %s: %w", l.Addr(), err)
	}
	return nil
}
