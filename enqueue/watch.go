package enqueue

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/internal/watch"
	"github.com/puzzleq/puzzleq/store"
)

// After a pass has failed, the pause doubles from the first of these to the second.
const firstFailurePause, maxFailurePause = time.Second, 30 * time.Second

// WatchOptions says what to watch. Of its Options, Started is called once, and Wait never.
type WatchOptions struct {
	Options
	// Settle is how long a file must stay as it is before it is read. The default is 600 ms.
	// One that looks unfinished, or that a program has open for writing, waits longer.
	Settle time.Duration
	// Report, if set, is called for one pass at a time, once workers have finished its files. An error ends the watch.
	Report func(context.Context, Pass) error
}

// Validate reports mistakes in o without touching a server.
func (o WatchOptions) Validate() error {
	if o.DryRun || o.Settle < 0 {
		return errors.New("a watch cannot be a dry run, or have a negative time to settle")
	}
	if _, err := o.spec(naming.Rules{}).Lasting(); err != nil {
		return err
	}
	return o.Options.Validate()
}

// Watch does as [Run], and then enqueues what changes in the sources until ctx ends, when it returns nil.
// The first pass, and each that changes a file of the batch, is a run. Only the first sets the
// batch's priority and takes up cancelled files. Once it has begun, outages of either server are sat out.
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
	f := follower{producer: p, scanning: p.scanOptions()}
	group.Go(func() error { return f.follow(following, options.Settle, passes) })
	return unlessStopped(ctx, group.Wait())
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// A follower runs a scan for each pass of a watch.
type follower struct {
	*producer
	scanning intake.Options // of the next
	begun    bool
}

// follow hands on the passes that are runs.
func (f *follower) follow(ctx context.Context, settle time.Duration, passes chan<- Pass) error {
	log := f.options.Logger
	watcher := watch.New(ctx, watch.Options{
		Spec: f.spec, Rules: f.rules, Settle: settle, Sync: f.options.Sync, Logger: log,
		Examine: func(entry source.Entry) watch.Finding {
			it := classify(entry, f.rules, f.options.Kind)
			return watch.Finding{Input: it.Role == naming.AsInput, Unfinished: it.looksUnfinished(), Setting: it.Setting}
		},
	})
	defer watcher.Close()
	pause := &backoff.ExponentialBackOff{InitialInterval: firstFailurePause, MaxInterval: maxFailurePause, Multiplier: 2}
	for {
		next, err := watcher.Next(ctx)
		if err != nil {
			return err
		}
		pass, err := f.runPass(ctx, next)
		// What a failed pass has stored is reported with the next.
		f.scanning.DropIdleRun = err == nil
		if err == nil || errors.Is(err, store.ErrUnavailable) {
			pause.Reset() // in an outage, the call has paced its own tries for a minute
		}
		switch {
		case err != nil && (ctx.Err() != nil || !f.begun):
			return err
		case err != nil:
			log.Warn("a pass broke off, and will be repeated; nothing is lost", "error", err)
			select {
			case <-time.After(pause.NextBackOff()):
			case <-ctx.Done():
			}
		case pass.Run != 0:
			select {
			case passes <- pass:
			case <-ctx.Done():
			}
		case pass.Unpaired > 0:
			log.Warn("an expected answer has no input so far", "path", pass.FirstUnpaired, "answers", pass.Unpaired)
		}
	}
}

func (f *follower) runPass(ctx context.Context, next *watch.Pass) (Pass, error) {
	pass, options := Pass{began: time.Now()}, f.scanning
	labels, whole := next.Labels()
	options.Narrowing.Paths, options.Repeated = labels, f.begun
	if whole {
		options.Narrowing = intake.Narrowing{}
	}
	scan, err := f.begin(ctx, options)
	if err != nil {
		return pass, err
	}
	if !f.begun && f.options.Started != nil {
		f.options.Started(scan.Batch())
	}
	f.begun = true
	f.scanning.Name, f.scanning.Exact, f.scanning.Narrowing.After = scan.Batch(), true, scan.Mark()
	if !scan.IsNarrow() {
		next.Widen()
	}
	pass.Summary, err = f.feed(ctx, scan, func(ctx context.Context, take func(source.Entry) (item, error)) error {
		return next.Read(ctx, func(entry source.Entry) (watch.Finding, error) {
			it, err := take(entry)
			return watch.Finding{Input: it.Role == naming.AsInput, Setting: it.Setting}, err
		})
	}, func() intake.Chunk {
		u := next.Unread()
		return intake.Chunk{Withheld: u.Withheld, Settings: u.Settings, HidesSettings: u.HidesSettings, Partial: slices.Contains(u.Withheld, "")}
	})
	if err == nil {
		next.Done(pass.MissingPaths)
	}
	pass.Run = int(scan.Run())
	return pass, err
}

var closingLine = regexp.MustCompile(`^\s*0\s+0$`)

// looksUnfinished reports an input without its closing "0 0", or an expected answer without the blank line that ends each case.
func (it *item) looksUnfinished() bool {
	if it.Role != naming.AsInput && it.Role != naming.AsExpected {
		return false
	}
	text := textfile.Decode(it.data)
	body := bytes.TrimRight(text, " \t\r\n")
	if it.Role == naming.AsExpected {
		return bytes.Count(text[len(body):], []byte("\n")) < 2
	}
	lastLine := body[bytes.LastIndexAny(body, "\r\n")+1:]
	return !closingLine.Match(lastLine)
}
