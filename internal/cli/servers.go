package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/servers"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) sayStarted(server, home string) {
	a.stderr.say("Started a private %s in %s. It stays up until: puzzleq local stop", server, home)
}

// openStore is for the commands that need only Postgres.
func (a *app) openStore(ctx context.Context) (*store.Store, error) {
	db, err := a.servers.OpenStore(ctx)
	return db, a.hintAtDatabase(err)
}

// openServers is for the commands that need Redis too.
func (a *app) openServers(ctx context.Context) (db *store.Store, redisURL string, err error) {
	db, redisURL, err = a.servers.Open(ctx)
	return db, redisURL, a.hintAtDatabase(err)
}

func (a *app) hintAtDatabase(err error) error {
	if errors.Is(err, store.ErrUnavailable) && a.servers.NamedDatabase() != "" {
		return hintedError{err, "Check the server and " + servers.DatabaseVariable + " or --database-url. With neither, puzzleq runs its own."}
	}
	return err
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
