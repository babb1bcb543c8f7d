package cli

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

const sourcesHelp = sourceHelp + `

It is always safe to run the same command again. That finishes what is left, and
solves only what is new or changed.`

type enqueueFlags struct {
	sourceFlags
	wait   bool
	strict bool
	scope  runner.Scope
	format table.Format
}

func (f *enqueueFlags) add(cmd *cobra.Command, moreFormats ...table.Format) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Name, "name", "", "name of the batch (default: the name of the source)")
	f.addChoices(cmd)
	flags.BoolVar(&o.Sync, "sync", false, "remove the batch's files that are no longer in the sources; the history keeps them")
	flags.BoolVar(&o.Reread, "reread", false, "read every file, even if its size and times are as in the last run")
	flags.BoolVar(&o.DryRun, "dry-run", false, "list what was found, and store nothing")
	strictFlag(cmd, &f.strict)
	scopeFlag(cmd, &f.scope)
	noteFlag(cmd, &o.Caller)
	settingsFlags(cmd, o, "; the batch remembers this, until you give ''")
	policyFlags(cmd, &o.Policy)
	formatFlag(cmd, &f.format, moreFormats...)
}

func (a *app) enqueueCommand() *cobra.Command {
	var flags enqueueFlags
	cmd := &cobra.Command{
		Use:   "enqueue SOURCE...",
		Short: "Store puzzle files and queue them for workers",
		Long:  "Store puzzle files in Postgres and queue them for workers.\n\n" + sourcesHelp,
		Example: `  puzzleq enqueue archive.tar.zst --name nightly --priority low
  puzzleq enqueue contest.zip --skip-others --answers '*.dat=key/*.txt' --dry-run
  find . -name '*.in' -print0 | puzzleq enqueue --files-from - --null --name found --wait`,
		PreRunE: func(*cobra.Command, []string) error {
			return checkStrict(flags.strict, flags.wait, flags.options.DryRun)
		},
		RunE: a.action(func(ctx context.Context, args []string) error {
			return a.withSources(ctx, args, &flags, func(db *store.Store) error {
				flags.options.Logger = a.logger(logFlags{})
				report, err := a.enqueueAndWait(ctx, db, flags, a.askForWorker)
				if err != nil {
					return err
				}
				return a.summarize(ctx, db, report, flags.format)
			})
		}),
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&flags.wait, "wait", false, "wait until workers have finished the batch")
	return cmd
}

// withSources completes the options and checks them, and only then opens the servers.
func (a *app) withSources(ctx context.Context, args []string, flags *enqueueFlags, body func(*store.Store) error) error {
	closeList, err := flags.complete(args, a.stdin)
	if err != nil {
		return err
	}
	defer closeList()
	o := &flags.options
	db, redisURL, err := a.openUnlessDry(ctx, o.DryRun)
	if o.RedisURL = redisURL; err != nil {
		return err
	}
	defer db.Close()
	if o.Name, err = a.nameToFill(ctx, db, o.Name); err != nil {
		return err
	}
	return body(db)
}

// enqueueAndWait enqueues with a progress bar, and waits if the flags say so. It calls noWorker as [app.await] does.
func (a *app) enqueueAndWait(ctx context.Context, db *store.Store, flags enqueueFlags, noWorker func()) (r runner.Report, err error) {
	r = runner.Report{Scope: flags.scope, Strict: flags.strict}
	stopProgress := func() {}
	var read atomic.Int64
	started := flags.options.Started
	flags.options.Reading = func(files int) { read.Store(int64(files)) }
	flags.options.Started = func(batch string) {
		if stopProgress = a.showProgress(ctx, db, batch, &read); started != nil {
			started(batch)
		}
	}
	var await runner.Await
	if flags.wait {
		await = func(ctx context.Context, batch string, run int) (store.Batch, error) {
			return a.await(ctx, db, batch, run, noWorker)
		}
	}
	err = r.Enqueue(ctx, db, flags.options, await)
	stopProgress()
	if errors.Is(err, store.ErrLost) {
		a.stderr.say("Batch %s was cancelled, or taken over by another process, before all its sources were read.", r.Name)
		return r, errProblems
	}
	if err != nil && r.Name != "" && !r.DryRun && (ctx.Err() != nil || errors.Is(err, store.ErrUnavailable) || errors.As(err, new(source.ChangedError))) {
		err = hintedError{err, resumeHint(flags.options, r.Name)}
	}
	return r, err
}

// resumeHint adds --name for a stream or a list, which would otherwise start a new batch.
func resumeHint(o enqueue.Options, batch string) string {
	const hint = "Nothing is lost. To go on, run the same command again"
	if _, origin := (source.Spec{Paths: o.Paths, List: o.List, Root: o.Root}).Name(); origin == "" && o.Name == "" {
		return hint + " with --name " + quote(batch)
	}
	return hint + "."
}
