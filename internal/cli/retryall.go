package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// retryAll queues the files of every batch before it waits for any. A batch with no file to retry gets no run and no row.
func (a *app) retryAll(ctx context.Context, db *store.Store, flags retryFlags) error {
	began := time.Now()
	chosen, err := chooseBatches(ctx, db, flags.options)
	if err != nil {
		return err
	}
	if len(chosen) == 0 {
		batches, _ := db.Batches(ctx) // after an error, the hint is only less exact
		a.sayNothingToRetry(flags.options, batches...)
	}
	reports := make([]runner.Report, len(chosen))
	for i, c := range chosen {
		if flags.options.DryRun {
			reports[i].Report = record.Report{Name: c.name, Retried: c.files, DryRun: true, Elapsed: time.Since(began)}
			continue
		}
		queueing := flags
		queueing.wait, queueing.options.Paths = false, c.paths
		if reports[i], err = a.retry(ctx, db, c.name, queueing); err != nil {
			return err
		}
	}
	// Paused batches are awaited last, since this process may have to solve the others itself.
	for _, paused := range []bool{false, true} {
		for i := range reports {
			if r := &reports[i]; flags.wait && !r.Waited && r.Batch.Paused == paused {
				r.Waited = true
				err := r.Conclude(ctx, db, r.Run, a.watchOrWork(db, flags.options.RedisURL))
				if err != nil {
					return err
				}
				r.Elapsed = time.Since(began)
			}
		}
	}
	switch {
	case flags.format != table.Table:
		err = record.WriteAll(a.stdout, flags.format, reports, runner.Report.Fields)
	case len(reports) > 0:
		err = record.WriteAll(a.stdout, flags.format, reports, func(r runner.Report) []record.Field { return briefRetryFields(r, flags) })
	}
	if flags.options.DryRun {
		a.stderr.say("This was a dry run: nothing was queued.")
	} else if !flags.wait {
		batches := make([]store.Batch, len(reports))
		for i, r := range reports {
			batches[i] = r.Batch
		}
		a.explainIfWaiting(ctx, db, batches...)
	}
	return problemsIf(slices.ContainsFunc(reports, runner.Report.HasProblems), err)
}

// A chosenBatch has files to retry. Its paths are the command's PATH arguments that exist in it.
type chosenBatch struct {
	name  string
	paths []string
	files int64
}

func chooseBatches(ctx context.Context, db *store.Store, options enqueue.RetryOptions) (chosen []chosenBatch, err error) {
	batches, err := db.Batches(ctx)
	if err != nil {
		return nil, err
	}
	wanted, found := options.Paths, map[string]bool{}
	options.DryRun = true
	for _, b := range batches {
		options.Paths = nil
		for _, path := range wanted {
			versions, err := db.Versions(ctx, b.Name, path)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return nil, err
			}
			if err == nil && versions[len(versions)-1].Current {
				options.Paths, found[path] = append(options.Paths, path), true
			}
		}
		if len(wanted) > 0 && len(options.Paths) == 0 {
			continue
		}
		// A batch that is pruned meanwhile has nothing to retry.
		if files, err := enqueue.Retry(ctx, db, b.Name, options); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		} else if files > 0 {
			chosen = append(chosen, chosenBatch{b.Name, options.Paths, files})
		}
	}
	if i := slices.IndexFunc(wanted, func(path string) bool { return !found[path] }); i >= 0 {
		return nil, usagef("no batch has a file %q; with --all-batches, name no BATCH", wanted[i])
	}
	return chosen, nil
}

func briefRetryFields(r runner.Report, flags retryFlags) []record.Field {
	fields := []record.Field{record.Text("batch", r.Name), record.Int("retried", r.Retried)}
	if !flags.options.DryRun {
		fields = append(fields, record.IntOrNull("run", r.Run))
	}
	if flags.wait {
		fields = append(fields, briefCountFields(r.Batch)...)
	}
	if flags.strict {
		fields = append(fields, record.DeviationCounts(r.Batch)...)
	}
	return fields
}
