package cli

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

type retryFlags struct {
	options    enqueue.RetryOptions
	allBatches bool
	wait       bool
	strict     bool
	scope      runner.Scope
	format     table.Format
}

func (a *app) retryCommand() *cobra.Command {
	var flags retryFlags
	cmd := &cobra.Command{
		Use:   "retry BATCH [PATH...]",
		Short: "Queue failed and cancelled files again",
		Long: `Queue failed and cancelled files again. puzzleq has stored them, so it does not need
the source. An invalid file would only be invalid again: mend it, and use run.`,
		Example: `  puzzleq retry examples --wait
  puzzleq retry examples --cause timeout --timeout 1h --wait
  puzzleq retry examples maze/sample.in --all
  puzzleq retry --all-batches --stale --dry-run`,
		ValidArgsFunction: a.completeBatches(1),
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if flags.options.DryRun && flags.wait {
				return usagef("--dry-run queues nothing, so --wait has nothing to wait for")
			}
			if len(args) == 0 && !flags.allBatches {
				return fmt.Errorf("%w; or give --all-batches", arguments(1, -1)(cmd, args))
			}
			return checkStrict(flags.strict, flags.wait, flags.options.DryRun)
		},
		RunE: a.action(func(ctx context.Context, args []string) error {
			db, redisURL, err := a.openUnlessDry(ctx, flags.options.DryRun)
			if err != nil {
				return err
			}
			defer db.Close()
			flags.options.RedisURL, flags.options.Logger = redisURL, a.logger(logFlags{})
			if flags.allBatches {
				flags.options.Paths = args
				return a.retryAll(ctx, db, flags)
			}
			flags.options.Paths = args[1:]
			batch, err := a.findBatch(ctx, db, args[0], toWrite)
			if err != nil {
				return err
			}
			report, err := a.retry(ctx, db, batch.Name, flags)
			if err != nil {
				return err
			}
			return a.summarize(ctx, db, report, flags.format)
		}),
	}
	o := &flags.options
	cmd.Flags().BoolVar(&flags.allBatches, "all-batches", false, "retry in every batch, in place of one BATCH")
	cmd.Flags().BoolVar(&o.All, "all", false, "solve every finished file again, as a new version")
	cmd.Flags().BoolVar(&o.Stale, "stale", false, "solve the files that an older version of the solver has answered, as new versions")
	choiceFlag(cmd, &o.Cause, "cause", "only files that failed this way", store.Causes()...)
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "only count the files")
	cmd.Flags().BoolVar(&flags.wait, "wait", false, "wait for the batch, and solve it here if no worker is alive")
	strictFlag(cmd, &flags.strict)
	scopeFlag(cmd, &flags.scope)
	noteFlag(cmd, &o.Caller)
	policyFlags(cmd, &o.Policy)
	formatFlag(cmd, &flags.format)
	return cmd
}

func (a *app) retry(ctx context.Context, db *store.Store, name string, flags retryFlags) (runner.Report, error) {
	began, options := time.Now(), flags.options
	r := runner.Report{Report: record.Report{Name: name, Waited: flags.wait, DryRun: options.DryRun}, Strict: flags.strict, Scope: flags.scope}
	options.Wait = func(ctx context.Context, run int, files int64) error {
		if files == 0 {
			batch, _ := db.Batch(ctx, name) // after an error, the hint is only less exact
			a.sayNothingToRetry(options, batch)
		}
		return r.Conclude(ctx, db, run, a.watchOrWork(db, options.RedisURL))
	}
	var err error
	r.Retried, err = enqueue.Retry(ctx, db, name, options)
	r.Elapsed = time.Since(began)
	return r, err
}

func (a *app) sayNothingToRetry(options enqueue.RetryOptions, batches ...store.Batch) {
	switch {
	case options.Stale:
		a.stderr.say("No file of an older solver matches.")
	case options.All:
		a.stderr.say("No finished file matches.")
	case slices.ContainsFunc(batches, func(b store.Batch) bool { return b.Invalid+b.Mismatched > 0 }):
		a.stderr.say("No failed or cancelled file matches. The same bytes would be invalid or mismatched again, so mend those files and run their source again.")
	default:
		a.stderr.say("No failed or cancelled file matches. --all solves finished files again.")
	}
}

// watchOrWork waits for a batch, and solves it in this process if no worker is alive.
// A user who has only ever typed run has no worker, and would wait for ever.
func (a *app) watchOrWork(db *store.Store, redisURL string) runner.Await {
	return func(ctx context.Context, name string, run int) (batch store.Batch, err error) {
		group, ctx := errgroup.WithContext(ctx)
		working, stopWorking := context.WithCancel(ctx)
		group.Go(func() (err error) {
			defer stopWorking()
			batch, err = a.watch(ctx, db, name, run, sync.OnceFunc(func() {
				a.stderr.say("No worker is alive, so this process solves the files.")
				group.Go(func() error {
					return worker.Run(working, db, worker.Options{RedisURL: redisURL, Batch: name, Poll: runner.EagerPoll, Logger: a.logger(logFlags{})})
				})
			}))
			return err
		})
		err = group.Wait()
		return batch, err
	}
}
