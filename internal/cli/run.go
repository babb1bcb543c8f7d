package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// eagerPoll suits a worker that lives only while somebody waits for it.
const eagerPoll = 8 * time.Millisecond

func (a *app) runCommand() *cobra.Command {
	var flags enqueueFlags
	work := workerFlags{log: logFlags{level: "warn"}}
	cmd := &cobra.Command{
		Use:   "run SOURCE...",
		Short: "Solve an archive, store the answers and summarize: the main job",
		Long:  "Enqueue puzzle files, solve them with a worker in this process, and summarize.\n\n" + sourcesHelp,
		Example: `  puzzleq run examples
  puzzleq run archive.zip --name spring --timeout 30s
  puzzleq run tests --sync --scope run --note "$(git rev-parse HEAD)"
  puzzleq run inbox/*.zip --root inbox --name nightly
  zstdcat generated.tar.zst | puzzleq run - --name generated`,
		PreRunE: func(*cobra.Command, []string) error { return checkStrict(flags.strict, true, flags.options.DryRun) },
		RunE: a.action(func(ctx context.Context, args []string) error {
			return a.withSources(ctx, args, &flags, func(db *store.Store) error {
				report, err := a.run(ctx, db, flags, work)
				if err != nil {
					return err
				}
				return a.summarize(ctx, db, report, flags.format)
			})
		}),
	}
	flags.add(cmd)
	work.add(cmd)
	cmd.Flags().Lookup("wait").Usage = "has no effect, since run always waits"
	cmd.Flags().Lookup("drain").Usage = "go on until every other batch is finished too"
	return cmd
}

func (a *app) run(ctx context.Context, db *store.Store, flags enqueueFlags, work workerFlags) (r report, err error) {
	flags.wait, flags.options.Solving, flags.options.Logger = true, true, a.logger(work.log)
	if flags.options.DryRun {
		return a.enqueueAndWait(ctx, db, flags, nil)
	}
	options, err := a.workerOptions(work, flags.options.RedisURL)
	if err != nil {
		return r, err
	}
	// The worker must not find the queue drained before the batch exists.
	drain := options.Drain
	options.Drain, options.Poll = false, eagerPoll

	group, ctx := errgroup.WithContext(ctx)
	working, stopWorking := context.WithCancel(ctx)
	group.Go(func() error { return worker.Run(working, db, options) })
	group.Go(func() (err error) {
		defer stopWorking()
		if r, err = a.enqueueAndWait(ctx, db, flags, nil); err == nil && drain {
			_, err = a.awaitAll(ctx, db, nil)
		}
		return err
	})
	err = group.Wait()
	return r, err
}
