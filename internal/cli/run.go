package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func (a *app) runCommand() *cobra.Command {
	var flags enqueueFlags
	var watch watchFlags
	work := workerFlags{log: logFlags{level: "warn"}}
	cmd := &cobra.Command{
		Use:   "run SOURCE...",
		Short: "Solve and check a folder or an archive, and store the results as a batch",
		Long: `Store the files of each SOURCE as a batch, solve them, and print a summary.
This is enqueue and a worker in one command. The worker solves only this batch.

` + sourcesHelp,
		Example: `  puzzleq run examples
  puzzleq run archive.zip --name spring --timeout 30s
  puzzleq run tests --sync --scope run --note "$(git rev-parse HEAD)"
  puzzleq run tests --sync --strict --format junit > report.xml
  puzzleq run --watch inbox --sync
  puzzleq run inbox/*.zip --root inbox --name nightly
  zstdcat generated.tar.zst | puzzleq run - --name generated`,
		PreRunE: func(_ *cobra.Command, args []string) error {
			if flags.options.DryRun && flags.format == junitFormat {
				return usagef("--dry-run solves nothing, so --format junit has nothing to report")
			}
			return cmp.Or(watch.check(args, flags, work), checkStrict(flags.strict, true, flags.options.DryRun))
		},
		RunE: a.action(func(ctx context.Context, args []string) error {
			err := a.withSources(ctx, args, &flags, func(db *store.Store) error {
				if watch.on {
					return a.keepWatch(ctx, db, flags, work, watch.settle)
				}
				report, err := a.run(ctx, db, flags, work)
				if errors.Is(err, errProblems) && flags.format == junitFormat {
					// The batch was cancelled halfway, and CI still needs a report that says so.
					if report.Batch, err = db.Batch(ctx, report.Name); err == nil {
						err = problemsIf(true, a.writeTestReport(ctx, db, report))
					}
				}
				if err != nil {
					return err
				}
				return a.summarize(ctx, db, report, flags.format)
			})
			if watch.on && ctx.Err() != nil {
				return stopped(ctx)
			}
			return err
		}),
	}
	flags.add(cmd, junitFormat)
	work.add(cmd)
	watch.add(cmd)
	cmd.Flags().Lookup("drain").Usage = "after this batch, also solve all others that are not paused"
	return cmd
}

func (a *app) run(ctx context.Context, db *store.Store, flags enqueueFlags, work workerFlags) (r runner.Report, err error) {
	flags.wait, flags.options.Logger = true, a.logger(work.log)
	if flags.options.DryRun {
		return a.enqueueAndWait(ctx, db, flags, nil)
	}
	work.options.Poll = runner.EagerPoll
	options, err := a.workerOptions(work, flags.options.RedisURL)
	if err != nil {
		return r, err
	}
	err = runner.WithWorker(ctx, db, flags.options, options, func(ctx context.Context, o enqueue.Options) (err error) {
		flags.options = o
		r, err = a.enqueueAndWait(ctx, db, flags, nil)
		return err
	})
	if err != nil || !options.Drain {
		return r, err
	}
	// The first worker has closed the listener for metrics, so the second needs options of its own.
	if options, err = a.workerOptions(work, flags.options.RedisURL); err != nil {
		return r, err
	}
	return r, cmp.Or(worker.Run(ctx, db, options), ctx.Err())
}
