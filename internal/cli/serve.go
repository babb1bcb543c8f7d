package cli

import (
	"context"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/local"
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
to retry and cancel. It solves nothing itself. On an address other than loopback,
it needs a token in ` + tokenVariable + `.`,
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
	options.Dispatch = func(tickets []store.Ticket) { a.dispatchIfPossible(ctx, db, tickets, log) }
	log.Info("serving the page", "url", "http://"+listener.Addr().String())
	if err := web.Serve(ctx, listener, db, options); err != nil {
		return err
	}
	return stopped(ctx)
}

// dispatchIfPossible lets the page do without Redis: a worker finds packs that have no task.
func (a *app) dispatchIfPossible(ctx context.Context, db *store.Store, tickets []store.Ticket, log *slog.Logger) {
	url := runningURL(a.namedRedis(), local.Redis)
	if url == "" || len(tickets) == 0 {
		return
	}
	complain := func(err error) { log.Warn("a worker will queue the retried files when Redis is back", "error", err) }
	q, err := queue.New(url, db.Installation())
	if err != nil {
		complain(err)
		return
	}
	defer q.Close()
	queue.Dispatcher[store.Ticket](ctx, q, complain)(tickets)
}
