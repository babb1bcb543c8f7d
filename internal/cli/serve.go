package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/web"
	"github.com/puzzleq/puzzleq/store"
)

// tokenVariable has no flag, which every user of the host could read.
const tokenVariable = "PUZZLEQ_TOKEN"

func (a *app) serveCommand() *cobra.Command {
	address := "127.0.0.1:8080"
	log := logFlags{format: "text", level: "info"}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a web page of batches, workers, files and drawings",
		Long: `Serve a web page with live progress, failures, each file's drawings, and buttons
to pause, resume, retry and cancel. It solves nothing itself. On an address other
than loopback, it needs a token in ` + tokenVariable + `.`,
		Example: `  puzzleq serve
  PUZZLEQ_TOKEN=$(openssl rand -hex 16) puzzleq serve --addr 0.0.0.0:8080`,
		Args: arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error { return a.serve(ctx, address, a.logger(log)) }),
	}
	addressFlag(cmd, &address, "addr", "listen on `HOST:PORT`")
	log.add(cmd)
	return cmd
}

func (a *app) serve(ctx context.Context, address string, log *slog.Logger) error {
	ctx = postgres.LogDelays(ctx, log)
	if err := a.checkNamedRedis(); err != nil {
		return err
	}
	listener, err := listen("--addr", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	options := web.Options{Token: os.Getenv(tokenVariable), Logger: log}
	if err := web.Check(listener.Addr(), options); err != nil {
		return usageError{hintedError{err, "Set one with: export " + tokenVariable + "=$(openssl rand -hex 16)"}}
	}
	db, err := a.openStore(ctx)
	if ctx.Err() != nil && err != nil {
		return stopped(ctx)
	}
	if err != nil {
		return err
	}
	defer db.Close()
	options.Retry = a.pageRetry(db, log)
	options.Resume = func(ctx context.Context, batch string, caller store.Caller) error {
		return enqueue.Resume(ctx, db, batch, enqueue.ResumeOptions{Caller: caller, RedisURL: runningURL(a.namedRedis(), local.Redis), Logger: log})
	}
	log.Info("serving the page", "url", "http://"+listener.Addr().String())
	if err := web.Serve(ctx, listener, db, options); err != nil {
		return err
	}
	return stopped(ctx)
}

// pageRetry lets the page do without Redis: a worker finds packs that have no task.
func (a *app) pageRetry(db *store.Store, log *slog.Logger) web.Retry {
	return func(ctx context.Context, batch string, options store.RetryOptions) (int64, error) {
		if url := runningURL(a.namedRedis(), local.Redis); url != "" {
			files, err := enqueue.Retry(ctx, db, batch, enqueue.RetryOptions{RetryOptions: options, RedisURL: url, Logger: log})
			if !errors.Is(err, queue.ErrUnavailable) {
				return files, err
			}
			log.Warn("a worker will queue the retried files when Redis is back", "error", err)
		}
		return db.Retry(ctx, batch, options, nil)
	}
}
