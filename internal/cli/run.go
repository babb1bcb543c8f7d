package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// eagerPoll suits a worker that lives only while somebody waits for it.
const eagerPoll = 15 * time.Millisecond

func (a *app) runCommand() *cobra.Command {
	var flags enqueueFlags
	var watch watchFlags
	work := workerFlags{log: logFlags{level: "warn"}}
	cmd := &cobra.Command{
		Use:   "run SOURCE...",
		Short: "Solve an archive, store the answers and summarize: the main job",
		Long: "Enqueue puzzle files, solve them with a worker in this process, and summarize.\nThat worker leaves other batches alone.\n\n" +
			"With --watch it goes on until SIGTERM or Ctrl-C, and prints a line for each pass\nthat finds a change.\n\n" + sourcesHelp,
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
					// It was cancelled halfway, and CI still needs a report that says so.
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
	cmd.Flags().Lookup("drain").Usage = "then solve the other batches too, unless they are paused"
	return cmd
}

func (a *app) run(ctx context.Context, db *store.Store, flags enqueueFlags, work workerFlags) (r report, err error) {
	flags.wait, flags.options.Solving, flags.options.Logger = true, true, a.logger(work.log)
	if flags.options.DryRun {
		return a.enqueueAndWait(ctx, db, flags, nil)
	}
	work.options.Poll = eagerPoll
	err = a.withOwnWorker(ctx, db, work, &flags.options, func(ctx context.Context) (err error) {
		r, err = a.enqueueAndWait(ctx, db, flags, nil)
		return err
	})
	if err != nil || !work.options.Drain {
		return r, err
	}
	options, err := a.workerOptions(work, flags.options.RedisURL)
	if err != nil {
		return r, err
	}
	return r, cmp.Or(worker.Run(ctx, db, options), ctx.Err())
}

// withOwnWorker calls produce, and until it returns solves the batch that the enqueue options come to name.
func (a *app) withOwnWorker(ctx context.Context, db *store.Store, work workerFlags, o *enqueue.Options, produce func(context.Context) error) error {
	options, err := a.workerOptions(work, o.RedisURL)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	working, stopWorking := context.WithCancel(ctx)
	o.Started = func(batch string) {
		// The first tasks must not be sent before the worker has its queue.
		ready, started := context.WithCancel(working)
		options.Batch, options.Drain, options.Started = batch, false, started
		group.Go(func() error { return worker.Run(working, db, options) })
		<-ready.Done()
	}
	group.Go(func() error {
		defer stopWorking()
		return produce(ctx)
	})
	return group.Wait()
}
