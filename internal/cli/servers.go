package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/store"
)

const (
	databaseVariable = "PUZZLEQ_DATABASE_URL"
	redisVariable    = "PUZZLEQ_REDIS_URL"
)

func (a *app) namedDatabase() string { return cmp.Or(a.databaseURL, os.Getenv(databaseVariable)) }
func (a *app) namedRedis() string    { return cmp.Or(a.redisURL, os.Getenv(redisVariable)) }

// checkNamedRedis finds a malformed URL before a private Postgres is started for nothing.
func (a *app) checkNamedRedis() error {
	if url := a.namedRedis(); url != "" {
		return queue.CheckURL(url)
	}
	return nil
}

// serverURL returns the named URL, or else that of a private server, which it starts if need be.
func (a *app) serverURL(ctx context.Context, named, title string, private func(home string) *local.Server) (string, error) {
	if named != "" {
		return named, nil
	}
	home, err := local.DefaultHome()
	if err != nil {
		return "", err
	}
	url, started, err := private(home).Start(ctx)
	if started {
		a.stderr.say("Started a private %s in %s. It stays up until: puzzleq local stop", title, home)
	}
	return url, err
}

// runningURL is like serverURL, but returns "" rather than start a server.
func runningURL(named string, private func(home string) *local.Server) string {
	home, err := local.DefaultHome()
	if named != "" || err != nil {
		return named
	}
	status, _ := private(home).Status()
	return status.URL
}

func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	url, err := a.serverURL(ctx, a.namedDatabase(), "Postgres", local.Postgres)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, url)
	if errors.Is(err, store.ErrUnavailable) && a.namedDatabase() != "" {
		err = hintedError{err, "Check the server and " + databaseVariable + " or --database-url. With neither, puzzleq runs its own."}
	}
	return db, err
}

// openServers is for the commands that need Redis too. Reading needs only openStore.
func (a *app) openServers(ctx context.Context) (db *store.Store, redisURL string, err error) {
	if err := a.checkNamedRedis(); err != nil {
		return nil, "", err
	}
	var redis errgroup.Group
	redis.Go(func() (err error) {
		redisURL, err = a.serverURL(ctx, a.namedRedis(), "Redis", local.Redis)
		return err
	})
	db, err = a.openStore(ctx)
	redisErr := redis.Wait()
	if err == nil && redisErr != nil {
		db.Close()
	}
	return db, redisURL, errors.Join(err, redisErr)
}

// withStore is action for a command that needs Postgres only.
func (a *app) withStore(body func(ctx context.Context, db *store.Store, args []string) error) func(*cobra.Command, []string) error {
	return a.action(func(ctx context.Context, args []string) error {
		db, err := a.openStore(ctx)
		if err != nil {
			return err
		}
		defer db.Close()
		return body(ctx, db, args)
	})
}

// maxNamesShown keeps the hint after a wrong batch name to one line.
const maxNamesShown = 8

// findBatch names the batches that exist if this one does not.
func findBatch(ctx context.Context, db *store.Store, name string) (store.Batch, error) {
	batch, err := db.Batch(ctx, name)
	if !errors.Is(err, store.ErrNotFound) {
		return batch, err
	}
	switch names := batchNames(ctx, db); {
	case len(names) == 0:
		return batch, hintedError{err, "There are no batches yet. Make one with: puzzleq run SOURCE"}
	case len(names) > maxNamesShown:
		return batch, hintedError{err, "List the batches with: puzzleq status"}
	default:
		return batch, hintedError{err, "The batches are: " + strings.Join(names, ", ")}
	}
}

// batchNames is for hints, which can do without.
func batchNames(ctx context.Context, db *store.Store) []string {
	batches, _ := db.Batches(ctx)
	names := make([]string, len(batches))
	for i, batch := range batches {
		names[i] = batch.Name
	}
	return names
}

// completeBatches completes the first arguments with batch names. It starts no server.
func (a *app) completeBatches(positions int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Second)
		defer cancel()
		var names []string
		if url := runningURL(a.namedDatabase(), local.Postgres); url != "" && len(args) < positions {
			if db, err := store.Open(ctx, url); err == nil {
				defer db.Close()
				names = batchNames(ctx, db)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
