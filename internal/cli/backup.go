package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/backup"
	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/servers"
)

func (a *app) localBackupCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the private Postgres to a file",
		Long: `Write the private Postgres to a file that only you can read. The backup holds the
inputs, the answers, the history and the unfinished work. Workers may go on
meanwhile. A backup that fails leaves no file.`,
		Example: `  puzzleq local backup puzzleq.dump`,
		Args:    arguments(1, 1),
		RunE: a.withPrivateDatabase(func(ctx context.Context, db backup.Database, path string) error {
			err := db.Dump(ctx, path, force)
			if err == nil {
				a.stderr.say("Backed up the private Postgres in %s to %s.", db.Home, path)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace FILE once the new backup is whole")
	return cmd
}

func (a *app) localRestoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Load a backup into an empty private Postgres",
		Long: `Load a backup into a private Postgres that holds nothing yet. A restore that fails
leaves it empty. To keep your present data, set PUZZLEQ_HOME to a new folder first.`,
		Example: `  PUZZLEQ_HOME=~/restored puzzleq local restore puzzleq.dump`,
		Args:    arguments(1, 1),
		RunE: a.withPrivateDatabase(func(ctx context.Context, db backup.Database, path string) error {
			err := db.Restore(ctx, path)
			if err == nil {
				a.stderr.say("Restored %s to the private Postgres in %s. To finish any queued files: puzzleq worker --drain", path, db.Home)
			}
			return err
		}),
	}
}

func (a *app) withPrivateDatabase(body func(ctx context.Context, db backup.Database, path string) error) func(*cobra.Command, []string) error {
	return a.action(func(ctx context.Context, args []string) error {
		// Whoever has named a server would take the backup for one of that server.
		if a.servers.NamedDatabase() != "" {
			return usagef("this is for the private Postgres, and another is named by %s or --database-url; "+
				"leave that out, or use pg_dump and pg_restore", servers.DatabaseVariable)
		}
		home, err := local.DefaultHome()
		if err != nil {
			return err
		}
		start := func(ctx context.Context) (string, error) { return a.servers.Start(ctx, servers.Postgres) }
		return body(ctx, backup.Database{Home: home, Start: start}, args[0])
	})
}
