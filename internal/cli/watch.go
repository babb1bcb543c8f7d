package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

type watchFlags struct {
	on     bool
	settle time.Duration
}

func (f *watchFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "watch", false, "run again whenever the sources change, until stopped")
	durationFlag(cmd, &f.settle, "settle", enqueue.DefaultSettle.String(), "with --watch, read a file only once it has not changed for this long")
}

func (f watchFlags) check(args []string, flags enqueueFlags, work workerFlags) error {
	switch {
	case !f.on && f.settle != 0:
		return usagef("--settle goes with --watch")
	case !f.on:
		return nil
	case flags.options.DryRun, work.options.Drain, flags.filesFrom != "":
		return usagef("--watch does not go with --dry-run, --drain or --files-from")
	case flags.format == junitFormat:
		return usagef("--watch never ends, so it writes no test report; ask for one with: puzzleq results BATCH --format junit")
	case len(args) == 0:
		return usagef("name a SOURCE to watch: a folder, an archive or a file")
	}
	flags.options.Paths = args
	return enqueue.WatchOptions{Options: flags.options}.Validate()
}

// keepWatch writes a line for each run of the watch, until ctx ends.
func (a *app) keepWatch(ctx context.Context, db *store.Store, flags enqueueFlags, work workerFlags, settle time.Duration) error {
	options := enqueue.WatchOptions{Options: flags.options, Settle: settle}
	options.Logger = a.logger(work.log)
	rows := record.NewListing(a.stdout, flags.format, record.Report{Tally: &store.Tally{}}.Fields())
	options.Report = func(ctx context.Context, pass enqueue.Pass) error {
		r := record.Report{Name: pass.Batch, Tally: &pass.Tally, Run: pass.Run, Batch: pass.Whole, Waited: true, Elapsed: pass.Elapsed}
		if flags.scope == runner.ThisRun {
			r.Batch = pass.Own
		}
		if flags.format != table.Table {
			return cmp.Or(rows.Add(r.Fields()), rows.Flush())
		}
		var p page
		p.line("%s", passLine(ctx, db, pass, flags))
		return p.writeTo(a.stdout)
	}
	own, err := a.workerOptions(work, options.RedisURL)
	if err != nil {
		return err
	}
	return runner.WithWorker(ctx, db, options.Options, own, func(ctx context.Context, o enqueue.Options) error {
		options.Options = o
		return enqueue.Watch(ctx, db, options)
	})
}

// passLine says what one run of a watch has found, what became of its files, and their first problem.
func passLine(ctx context.Context, db *store.Store, pass enqueue.Pass, flags enqueueFlags) string {
	own, whole := pass.Own, pass.Whole
	found := fmt.Sprintf("%s new, %s changed", humanize.Comma(pass.New), humanize.Comma(pass.Changed)) + nonZero([]tallied{
		{int64(len(pass.Moves)), "moved"}, {pass.Resumed, "resumed"}, {pass.Removed, "removed"}, {int64(len(pass.MissingPaths)), "missing"},
		{pass.Unreadable, "unreadable"}, {pass.Unpaired, "without an input"},
	})
	outcomes := []tallied{{own.Matched, "matched"}, {own.Mismatched, "mismatched"}, {own.Invalid, "invalid"}, {own.Failed, "failed"}, {own.Cancelled, "cancelled"}}
	if flags.strict {
		outcomes = append(outcomes, tallied{own.Deviating, "deviating"}, tallied{own.Unanswered, "unchecked"})
	}
	line := fmt.Sprintf("%s  %s, run %d: %s; %s solved%s, in %.2f s", time.Now().Format(table.TimeLayout), pass.Batch, pass.Run,
		found, humanize.Comma(own.Solved), nonZero(outcomes), pass.Elapsed.Seconds())
	if flags.scope == runner.WholeBatch {
		line += fmt.Sprintf("; the batch has %s and %s", count(whole.Files, "file"), count(runner.ProblemCount(whole), "problem"))
	}
	if own.Invalid+own.Failed+own.Mismatched > 0 || flags.strict && own.Deviating+own.Unanswered > 0 {
		// If Postgres fails just now, the line is printed without its example.
		for f, err := range db.Files(ctx, store.Filter{Batch: pass.Batch, Scope: pass.Run, Present: true, Problems: true, Strict: flags.strict, Limit: 1}) {
			if err == nil {
				line += "; first " + f.Path + ": " + record.Gist(f, flags.strict)
			}
		}
	}
	return line
}

type tallied struct {
	n    int64
	word string
}

// nonZero continues a list with the counts that are above zero.
func nonZero(counts []tallied) string {
	var text strings.Builder
	for _, c := range counts {
		if c.n > 0 {
			text.WriteString(", " + humanize.Comma(c.n) + " " + c.word)
		}
	}
	return text.String()
}
