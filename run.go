package puzzleq

import (
	"context"
	"errors"
	"sync"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// Options say what to run, and how to judge it.
type Options struct {
	// Enqueue names the sources and the batch. Its Logger also serves the worker, and its Wait is
	// called when the batch is finished. Leave RedisURL and Solving empty, since Run sets them.
	Enqueue enqueue.Options
	// Strict fails the run if a file departs from the contest's format, or has no expected answer while others
	// have one. It cannot be used in a dry run, which solves nothing.
	Strict bool
	// OnlyChanges counts only the files that this run has added or changed, as --scope run does.
	OnlyChanges bool
	// Concurrency and Memory bound the worker, as in [worker.Options].
	Concurrency int
	Memory      int64
}

// validate finds the mistakes that [enqueue.Run] would not, before a batch is made.
func (o Options) validate() error {
	switch {
	case o.Strict && o.Enqueue.DryRun:
		return errors.New("a dry run solves nothing, so Strict has nothing to check")
	case o.Concurrency < 0 || o.Memory < 0:
		return errors.New("a run's Concurrency and Memory cannot be negative")
	}
	return nil
}

// A Summary says what a run has found.
type Summary struct {
	// OK is true where "puzzleq run" would exit with status 0: every input was solved, and every expected answer agreed.
	// A dry run solves nothing, so there it says only that the sources were read and have no unused answer.
	OK bool
	// Run is the id in the view runs. It is 0 for a dry run, and may be 0 after an error.
	Run int
	// Batch has the batch's name and the counts of its outcomes. Files that are missing from the source have no part in those.
	Batch store.Batch
	// Sources accounts for the files that were read: new, changed, skipped or unreadable.
	Sources store.Tally
}

// Run stores what is new or changed in the sources, solves it with a worker in this process, and waits until the
// batch is finished. Other batches are left alone. While the batch is paused, Run waits until it is resumed or ctx ends.
//
// An invalid file or a wrong expected answer is no error: check [Summary.OK], and list the files with [store.Store.Files].
// After an error nothing is lost, and the same call goes on from there if the batch has a name or a source on disk.
func (c *Client) Run(ctx context.Context, options Options) (Summary, error) {
	if err := options.validate(); err != nil {
		return Summary{}, err
	}
	report := runner.Report{Scope: runner.WholeBatch, Strict: options.Strict}
	if options.OnlyChanges {
		report.Scope = runner.ThisRun
	}
	log := options.Enqueue.Logger
	await := func(ctx context.Context, batch string, run int) (store.Batch, error) {
		sayPaused := sync.OnceFunc(func() { log.Warn("waiting for a paused batch", "batch", batch) })
		return c.Store.Follow(ctx, batch, run, func(b store.Batch) error {
			if b.Paused && log != nil {
				sayPaused()
			}
			return nil
		})
	}
	options.Enqueue.RedisURL = c.RedisURL
	work := worker.Options{RedisURL: c.RedisURL, Concurrency: options.Concurrency, Memory: options.Memory, Poll: runner.EagerPoll, Logger: log}
	err := runner.WithWorker(ctx, c.Store, options.Enqueue, work, func(ctx context.Context, o enqueue.Options) error {
		return report.Enqueue(ctx, c.Store, o, await)
	})
	report.Batch.Name = report.Name // a dry run and a failed one have counted no batch
	return Summary{OK: err == nil && !report.HasProblems(), Run: report.Run, Batch: report.Batch, Sources: *report.Tally}, err
}
