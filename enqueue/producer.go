package enqueue

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/store"
)

// leasePoll is the pause between tries at a batch that another producer is feeding.
const leasePoll = 200 * time.Millisecond

const awaitsRedis = "the files are stored, and a worker will queue them when Redis is back"

// A producer runs scans of one set of sources.
type producer struct {
	db       *store.Store
	options  Options
	rules    naming.Rules
	spec     source.Spec
	dispatch func([]pack.Task)
	close    func()
}

func newProducer(ctx context.Context, db *store.Store, options Options) (*producer, error) {
	if db == nil {
		return nil, errNoStore
	}
	if err := options.Validate(); err != nil {
		return nil, err
	}
	rules, _ := options.rules() // Validate has tried them
	options.Logger = cmp.Or(options.Logger, silent)
	if options.DryRun {
		options.RedisURL = ""
	}
	dispatch, closeQueue, err := openDispatcher(ctx, db, options.RedisURL, options.Logger)
	if err != nil {
		return nil, err
	}
	return &producer{db: db, options: options, rules: rules, spec: options.spec(rules), dispatch: dispatch, close: closeQueue}, nil
}

// openDispatcher returns what tells workers of committed packs. Without a URL
// that does nothing, and the workers queue the packs when they next reconcile.
func openDispatcher(ctx context.Context, db *store.Store, redisURL string, log *slog.Logger) (dispatch func([]pack.Task), closeQueue func(), err error) {
	if redisURL == "" {
		return func([]pack.Task) {}, func() {}, nil
	}
	q, err := queue.Open(ctx, redisURL, db.Installation())
	if err != nil {
		return nil, nil, err
	}
	return q.Dispatcher(ctx, func(err error) { log.Warn(awaitsRedis, "error", err) }), q.Close, nil
}

// announce dispatches tasks, and wakes any worker of the batch in this process.
func (p *producer) announce(scan *intake.Scan, tasks []pack.Task) {
	if len(tasks) > 0 {
		pack.Ring((*postgres.DB)(p.db), scan.Batch())
		p.dispatch(tasks)
	}
}

func (p *producer) scanOptions() intake.Options {
	o := p.options
	name, origin := p.spec.Name()
	scanning := intake.Options{
		Name: cmp.Or(o.Name, name), Exact: o.Name != "", Origin: origin, Policy: o.Policy, DryRun: o.DryRun,
		Rules: p.rules, SkipOthers: o.SkipOthers, Sync: o.Sync, Folders: p.spec.Folders(),
		Run: journal.Entry{Caller: o.Caller, Sources: p.spec.Describe()},
	}
	_, scanning.Vague = o.Stdin.(source.Upload) // its origin is only a name
	if o.Solving {
		scanning.Run.Command = journal.Run
	}
	return scanning
}

// begin waits for any other producer of the batch. Its caller must feed the scan.
func (p *producer) begin(ctx context.Context, options intake.Options) (*intake.Scan, error) {
	for waited := false; ; waited = true {
		scan, err := intake.Begin(ctx, (*postgres.DB)(p.db), options)
		if !errors.Is(err, store.ErrBusy) {
			return scan, err
		}
		if !waited {
			ctx = postgres.Waiting(ctx)
			p.options.Logger.Warn(err.Error() + "; waiting for it to end, or a few seconds if it has died")
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(leasePoll):
		}
	}
}

// feed takes a scan to its end, and closes it. If last is set, it gives what is known only once all has been read.
func (p *producer) feed(ctx context.Context, scan *intake.Scan, read reader, last func() intake.Chunk) (summary Summary, err error) {
	defer scan.Close()
	summary.Batch = scan.Batch()
	p.announce(scan, scan.Moved())
	if err = p.produce(ctx, scan, read); err == nil && last != nil {
		err = p.add(ctx, scan, last())
	}
	if err != nil {
		return summary, err
	}
	if summary.Tally, err = scan.Seal(ctx, func(tasks []pack.Task) { p.announce(scan, tasks) }); err != nil {
		return summary, err
	}
	for _, warning := range scan.Warnings() {
		p.options.Logger.Warn(warning)
	}
	return summary, nil
}
