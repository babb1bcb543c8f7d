package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/servers"
	"github.com/puzzleq/puzzleq/internal/table"
)

func (a *app) localCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "local COMMAND",
		Short: "Start, stop or back up the private Postgres and Redis",
		Long: `Manage the private servers that puzzleq runs when no others are named. They keep
their data under PUZZLEQ_HOME (default ~/.local/share/puzzleq), listen on Unix
sockets only, and stay up until they are stopped.`,
		Example: `  psql "$(puzzleq local url)"
  puzzleq local status
  puzzleq local backup puzzleq.dump
  puzzleq local stop`,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say which of start, stop, status, url, token, backup and restore")
		},
	}
	cmd.AddCommand(a.localStartCommand(), a.localStopCommand(), a.localStatusCommand(), a.localURLCommand(),
		a.localTokenCommand(), a.localBackupCommand(), a.localRestoreCommand())
	return cmd
}

func (a *app) localURLCommand() *cobra.Command {
	var redis bool
	cmd := &cobra.Command{
		Use:   "url",
		Short: "Print the private Postgres's URL, and start it if need be",
		Example: `  psql "$(puzzleq local url)"
  puzzleq local url --redis`,
		Args: arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error {
			server := servers.Postgres
			if redis {
				server = servers.Redis
			}
			url, err := a.servers.Start(ctx, server)
			if err == nil {
				_, err = fmt.Fprintln(a.stdout, url)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&redis, "redis", false, "the private Redis instead")
	return cmd
}

func (a *app) localStatusCommand() *cobra.Command {
	var format table.Format
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Say whether the private servers are running, and where",
		Example: `  puzzleq local status --format json`,
		Args:    arguments(0, 0),
		RunE: a.action(func(context.Context, []string) error {
			var statuses []local.Status
			err := servers.EachPrivate(func(_ string, server *local.Server) error {
				status, err := server.Status()
				statuses = append(statuses, status)
				return err
			})
			if err != nil {
				return err
			}
			return record.WriteAll(a.stdout, format, statuses, func(s local.Status) []record.Field {
				return []record.Field{
					record.Text("server", s.Name), record.Bool("running", s.Running), record.IntOrNull("pid", s.PID),
					record.Text("data", s.DataDir), record.Text("log", s.Log), record.TextOrNull("url", s.URL),
				}
			})
		}),
	}
	formatFlag(cmd, &format)
	return cmd
}

func (a *app) localStartCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "start",
		Short:   "Start the private servers",
		Example: `  puzzleq local start`,
		Args:    arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error {
			return servers.EachPrivate(func(title string, server *local.Server) error {
				_, started, err := server.Start(ctx)
				if started {
					a.stderr.say("Started the private %s.", title)
				} else if err == nil {
					a.stderr.say("The private %s was running already.", title)
				}
				return err
			})
		}),
	}
}

func (a *app) localStopCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "stop",
		Short:   "Stop the private servers; their data stays",
		Example: `  puzzleq local stop`,
		Args:    arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error {
			return servers.EachPrivate(func(title string, server *local.Server) error {
				wasRunning, err := server.Stop(ctx)
				if err == nil && wasRunning {
					a.stderr.say("Stopped the private %s.", title)
				} else if err == nil {
					a.stderr.say("The private %s was not running.", title)
				}
				return err
			})
		}),
	}
}
