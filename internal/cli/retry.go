package cli

import (
	"context"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

type retryFlags struct {
	options store.RetryOptions
	wait    bool
	strict  bool
	scope   scope
	format  table.Format
}

func (a *app) retryCommand() *cobra.Command {
	var flags retryFlags
	cmd := &cobra.Command{
		Use:   "retry BATCH [PATH...]",
		Short: "Queue failed and cancelled files again",
		Long: `Queue failed and cancelled files again from their stored bytes; the source is not
needed. Invalid files are left, since the same bytes would be invalid again.`,
		Example: `  puzzleq retry examples --wait
  puzzleq retry examples --cause timeout --timeout 1h
  puzzleq retry examples maze/sample.in --all`,
		Args:              arguments(1, -1),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE:           func(*cobra.Command, []string) error { return checkStrict(flags.strict, flags.wait, false) },
		RunE: a.action(func(ctx context.Context, args []string) error {
			db, redisURL, err := a.openServers(ctx)
			if err != nil {
				return err
			}
			defer db.Close()
			flags.options.Paths = args[1:]
			report, err := a.retry(ctx, db, redisURL, args[0], flags)
			if err != nil {
				return err
			}
			return a.summarize(ctx, db, report, flags.format)
		}),
	}
	cmd.Flags().BoolVar(&flags.options.All, "all", false, "solve every finished file again, as a new version")
	choiceFlag(cmd, &flags.options.Cause, "cause", "only files that failed this way", store.Causes()...)
	cmd.Flags().BoolVar(&flags.wait, "wait", false, "wait for the batch, and solve it here if no worker is alive")
	strictFlag(cmd, &flags.strict)
	flags.scope.addFlag(cmd)
	noteFlag(cmd, &flags.options.Caller)
	policyFlags(cmd, &flags.options.Policy)
	formatFlag(cmd, &flags.format)
	return cmd
}

func (a *app) retry(ctx context.Context, db *store.Store, redisURL, name string, flags retryFlags) (report, error) {
	began := time.Now()
	r := report{name: name, waited: flags.wait, strict: flags.strict, scope: flags.scope}
	if _, err := findBatch(ctx, db, name); err != nil {
		return r, err
	}
	options := enqueue.RetryOptions{RetryOptions: flags.options, RedisURL: redisURL, Logger: a.logger(logFlags{})}
	options.Wait = func(ctx context.Context, run int, files int64) error {
		if files == 0 && !flags.options.All {
			a.stderr.say("No failed or cancelled file matches. --all solves finished files again.")
		}
		return r.conclude(ctx, db, run, func() (store.Batch, error) { return a.watchOrWork(ctx, db, redisURL, name) })
	}
	var err error
	r.retried, err = enqueue.Retry(ctx, db, name, options)
	r.elapsed = time.Since(began)
	return r, err
}

// watchOrWork spares a user of run, who has never started a worker, from waiting for ever.
func (a *app) watchOrWork(ctx context.Context, db *store.Store, redisURL, name string) (batch store.Batch, err error) {
	group, ctx := errgroup.WithContext(ctx)
	working, stopWorking := context.WithCancel(ctx)
	group.Go(func() (err error) {
		defer stopWorking()
		batch, err = a.watch(ctx, db, name, sync.OnceFunc(func() {
			a.stderr.say("No worker is alive, so this process solves the files.")
			group.Go(func() error {
				return worker.Run(working, db, worker.Options{RedisURL: redisURL, Poll: eagerPoll, Logger: a.logger(logFlags{})})
			})
		}))
		return err
	})
	err = group.Wait()
	return batch, err
}
