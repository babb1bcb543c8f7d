package enqueue

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue/internal/watch"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/store"
)

// DefaultSettle is the default of [WatchOptions.Settle].
const DefaultSettle = 600 * time.Millisecond

// After a pass has failed, the pause doubles from the first of these to the second.
const firstFailurePause, maxFailurePause = time.Second, 30 * time.Second

// WatchOptions says what [Watch] watches. Of the embedded Options, Started is called only once, after files have been
// read, and Wait and Reading are never called.
type WatchOptions struct {
	Options
	// Settle is how long a file must stay unchanged before it is read; zero means [DefaultSettle]. The wait is longer
	// for a file that looks unfinished, or that a program has open for writing.
	Settle time.Duration
	// Report, if set, is called for each run once workers have finished its files. Calls never overlap. If Report
	// returns an error, the watch ends.
	Report func(context.Context, Pass) error
}

// Validate reports mistakes in o without touching a server.
func (o WatchOptions) Validate() error {
	if o.DryRun || o.Settle < 0 {
		return errors.New("a watch cannot have DryRun set, or a negative Settle")
	}
	spec, _ := o.spec() // the rules are checked below
	if _, err := spec.Lasting(); err != nil {
		return err
	}
	return o.Options.Validate()
}

// Watch enqueues the sources as [Run] does, and then enqueues each change to them. It returns nil when ctx ends.
//
// The first reading is recorded as a run, and so is each later one that changes a file of the batch. Only the first
// sets the batch's priority and queues cancelled files again. Once it has opened the batch, Watch waits out any
// outage of Postgres or Redis.
func Watch(ctx context.Context, db *store.Store, options WatchOptions) error {
	if err := options.Validate(); err != nil {
		return err
	}
	p, err := newProducer(ctx, db, options.Options)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer p.close()
	p.spec, _ = p.spec.Lasting() // Validate has tried it
	group, following := errgroup.WithContext(postgres.LogDelays(ctx, p.options.Logger))
	passes := make(chan Pass)
	r := reporter{db: db, log: p.options.Logger, report: options.Report}
	group.Go(func() error { return r.run(postgres.Waiting(following), passes) })
	group.Go(func() error { return p.follow(following, cmp.Or(options.Settle, DefaultSettle), passes) })
	return unlessStopped(ctx, group.Wait())
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// readOtherwise reports that another run has changed the batch's settings, so that a watch must read all its sources again.
type readOtherwise struct{ settings settings }

func (readOtherwise) Error() string { return "the settings of the batch have changed" }

// follow plans and applies the watcher's list whenever it changes. It sends each pass that was recorded
// as a run to passes.
func (p *producer) follow(ctx context.Context, settle time.Duration, passes chan<- Pass) error {
	log := p.options.Logger
	_, _, readBy, err := p.lookUp(ctx)
	if err != nil {
		return err
	}
	start := func() *watch.Watcher {
		return watch.New(ctx, watch.Options{Spec: readBy.spec, Settle: settle, Sync: p.options.Sync, Logger: log})
	}
	watcher := start()
	defer func() { watcher.Close() }()
	pause := &backoff.ExponentialBackOff{InitialInterval: firstFailurePause, MaxInterval: maxFailurePause, Multiplier: 2}
	for begun, repeated, failed := false, false, false; ; {
		next, err := watcher.Next(ctx)
		if err != nil {
			return err
		}
		made := Pass{began: time.Now()}
		made.Summary, made.Run, err = p.produce(ctx, pass{
			read: func(_ context.Context, spec source.Spec, _ bool) (*source.List, error) {
				return source.ListOf(spec, next.Entries), nil
			},
			pairing: &next.Pairing, readBy: &readBy,
			watching: plan.Options{Repeated: repeated, Unsettled: next.Unsettled, Incomplete: next.Incomplete},
			dropIdle: repeated && !failed, // the run after a failed one reports what that one stored
		})
		if other, ok := errors.AsType[readOtherwise](err); ok {
			watcher.Close()
			readBy = other.settings
			watcher = start()
			continue
		}
		begun, repeated, failed = begun || made.Batch != "", repeated || err == nil, err != nil
		if err == nil || errors.Is(err, store.ErrUnavailable) {
			pause.Reset() // in an outage, produce has already retried for a minute with its own pauses
		}

		if changed, ok := errors.AsType[source.ChangedError](err); ok {
			next.Doubt(changed.File)
		}

		switch {
		case err != nil && (ctx.Err() != nil || !begun):
			return err
		case err != nil:
			log.Warn("a run broke off, and will be repeated; nothing is lost", "error", err)
			select {
			case <-time.After(pause.NextBackOff()):
			case <-ctx.Done():
			}
		case made.Run == 0:
			next.Done()
		default:
			next.Done()
			select {
			case passes <- made:
			case <-ctx.Done():
			}
		}
	}
}
