// Package cli is puzzleq's command line: a file for each command, and the wiring and output that they share.
package cli

import (
	"context"
	"errors"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/servers"
)

// version is set by the linker in release builds.
var version string

// For a mistyped word of at most shortWord letters, only commands one edit away are suggested. Two edits reach almost any.
const shortWord = 4

// An app is one invocation.
type app struct {
	stdin  io.Reader
	stdout io.Writer
	stderr *messages

	servers servers.Choice
	// began is set once the command line has been accepted. An error before that is wrong usage.
	began bool
}

// Main runs the command in args and returns its exit status. Ending ctx interrupts it.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	queue.SilenceDriver()
	a := &app{stdin: stdin, stdout: stdout, stderr: &messages{terminal: stderr}}
	a.servers.Started = a.sayStarted
	root := a.root()
	root.SetArgs(args)
	if len(optional(args, 0)) <= shortWord {
		root.SuggestionsMinimumDistance = 1
	}
	cmd, err := root.ExecuteContextC(postgres.LogDelays(ctx, a.logger(logFlags{})))
	return a.exit(ctx, cmd, err)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "puzzleq COMMAND",
		Short: "Solve Slash Maze and The Game files in bulk, and keep the answers in Postgres",
		Long: `Solve Slash Maze (UVa 705) and The Game (UVa 710) files in bulk, check their
expected answers, and keep the results in Postgres. The files of one folder or
archive are stored as a batch, which is named after it.

puzzleq starts a private Postgres and Redis, unless you name your own.

Exit status: 0 all is well; 1 some files have problems; 2 wrong usage; 3 puzzleq
could not do the job; 130 interrupted.`,
		Example: `  puzzleq run tests                   # solve and check a folder or an archive
  puzzleq results tests --problems    # list what is wrong in the batch "tests"
  puzzleq sql "select path, longest from mazes order by longest desc limit 5"
  puzzleq status                      # list the batches
  puzzleq prune --batch tests         # delete one`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("puzzleq {{.Version}}\n")
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	// The variables are read later: as defaults, help would print their passwords.
	root.PersistentFlags().StringVar(&a.servers.DatabaseURL, "database-url", "", "Postgres `URL` (default $"+servers.DatabaseVariable+", or a private server)")
	root.PersistentFlags().StringVar(&a.servers.RedisURL, "redis-url", "", "Redis `URL` (default $"+servers.RedisVariable+", or a private server)")

	groups := []commandGroup{
		{"Solve a folder or an archive, and look at the results", []*cobra.Command{
			a.runCommand(), a.resultsCommand(), a.showCommand(), a.sqlCommand(), a.diffCommand(), a.exportCommand(), a.serveCommand(),
		}},
		{"Work without servers", []*cobra.Command{a.solveCommand(), a.checkCommand(), a.generateCommand()}},
		{"Manage batches", []*cobra.Command{a.statusCommand(), a.pruneCommand(), a.retryCommand(), a.pauseCommand(), a.resumeCommand(), a.cancelCommand()}},
		{"Run the queue's parts one by one", []*cobra.Command{a.enqueueCommand(), a.workerCommand(), a.localCommand()}},
	}
	for _, group := range groups {
		root.AddCommand(group.commands...)
	}
	root.SetUsageFunc(usage(groups))
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes a wrong word after cobra's own commands wrong usage, as it is after ours.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.RunE = func(*cobra.Command, []string) error { return errors.New("say which of bash, zsh, fish and powershell") }
		}
	}
}

// action adapts a command's body to cobra.
func (a *app) action(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a.began = true
		return body(cmd.Context(), args)
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
