package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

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

// privatePostgres is for a command that connects to it.
func privatePostgres(home string) *local.Server {
	local.ForgetClientSettings()
	return local.Postgres(home)
}

func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	url, err := a.serverURL(ctx, a.namedDatabase(), "Postgres", privatePostgres)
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

// openUnlessDry is openServers, but leaves Redis alone for a dry run.
func (a *app) openUnlessDry(ctx context.Context, dryRun bool) (db *store.Store, redisURL string, err error) {
	if !dryRun {
		return a.openServers(ctx)
	}
	db, err = a.openStore(ctx)
	return db, "", err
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
