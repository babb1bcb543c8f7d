package enqueue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue/internal/plan"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/store"
)

const awaitsRedis = "the files are stored, and a worker will queue them when Redis is back"

// A producer brings one batch up to date with one set of sources, once or again and again.
type producer struct {
	db       *store.Store
	options  Options
	spec     source.Spec
	batch    batchName
	dispatch func([]pack.Task)
	close    func()
	// warned has the warnings of the last pass, so that a watch does not repeat them.
	warned map[string]bool
}

func newProducer(ctx context.Context, db *store.Store, options Options) (p *producer, err error) {
	if db == nil {
		return nil, errNoStore
	}
	if err := options.Validate(); err != nil {
		return nil, err
	}
	if options.Logger = cmp.Or(options.Logger, silent); options.DryRun {
		options.RedisURL = ""
	}
	p = &producer{db: db, options: options}
	p.spec, _ = options.spec() // Validate has tried it
	name, origin := p.spec.Name()
	_, isUpload := options.Stdin.(source.Upload) // its origin is only a name
	p.batch = batchName{name: cmp.Or(options.Name, name), exact: options.Name != "", origin: origin, vague: isUpload}
	p.dispatch, p.close, err = openDispatcher(ctx, db, options.RedisURL, options.Logger)
	return p, err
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

// A pass says how one run gets its entries.
type pass struct {
	read func(context.Context) (*source.List, error)
	// watching has the options of the plan that only a watch sets.
	watching plan.Options
	// dropIdle records no run if nothing changes.
	dropIdle bool
}

// produce takes the batch's lease, and goes through the four stages. The id of the run is 0 if none is recorded.
func (p *producer) produce(ctx context.Context, pass pass) (summary Summary, runID int, err error) {
	l := &lease{db: (*postgres.DB)(p.db), token: uuid.New()}
	l.run = run{command: "enqueue", caller: p.options.Caller, sources: p.spec.Describe(), repeated: pass.watching.Repeated}
	if l.policy, l.dispatch, l.transact = p.options.Policy, p.dispatch, l.write; p.options.Solving {
		l.command = "run"
	}
	if err := l.take(ctx, p.batch, p.options.Logger); err != nil {
		return summary, 0, err
	}
	ctx, release := l.hold(ctx)
	defer release()
	if summary.Batch, p.batch.name, p.batch.exact = l.name, l.name, true; p.options.Started != nil {
		p.options.Started(l.name)
		p.options.Started = nil
	}

	list, changes, err := p.decide(ctx, l.batch, pass)
	if err == nil {
		defer list.Close()
		err = (&applier{l, changes, list, p.options.Kind}).apply(ctx, pass.dropIdle)
	}
	if err != nil && errors.Is(context.Cause(ctx), store.ErrLost) {
		err = store.ErrLost
	}
	if err == nil {
		summary.Tally = changes.Tally
	}
	return summary, l.id, err
}

// preview stops before the last stage.
func (p *producer) preview(ctx context.Context, pass pass) (summary Summary, err error) {
	var batch int32
	err = (*postgres.DB)(p.db).Read(ctx, "begin the dry run", func(tx pgx.Tx) error {
		if summary.Batch, err = p.batch.choose(ctx, tx); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM _puzzleq.batch WHERE name = $1`, summary.Batch).Scan(&batch)
	})
	if err != nil {
		return summary, err
	}
	if p.options.Started != nil {
		p.options.Started(summary.Batch)
	}
	list, changes, err := p.decide(ctx, batch, pass)
	if summary.Tally = changes.Tally; err == nil {
		list.Close()
	}
	return summary, err
}

// decide reads the sources and the batch, pairs and plans. It writes nothing. Its caller closes the list.
func (p *producer) decide(ctx context.Context, batch int32, pass pass) (list *source.List, changes plan.Changes, err error) {
	var stored plan.Batch
	var sources naming.Pairing
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		// Checking costs as much as the batch's bytes, which is too much for each pass of a watch.
		stored, err = readStored(ctx, (*postgres.DB)(p.db), batch, !pass.watching.Repeated)
		return err
	})
	group.Go(func() (err error) {
		if list, err = pass.read(ctx); err == nil {
			sources = naming.Pair(list.Entries, p.spec.Rules)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		if list != nil {
			list.Close()
		}
		return nil, changes, err
	}
	options := pass.watching
	options.Rules, options.Folders, options.Sync = p.spec.Rules, list.Folders, p.options.Sync
	changes = plan.Plan(stored, sources, options)
	p.warn(changes, pass.dropIdle && changes.Idle)
	return list, changes, nil
}

// warn logs what the user should know of a plan. If it is unreported, that includes the answers without an input.
func (p *producer) warn(changes plan.Changes, unreported bool) {
	said := map[string]bool{}
	say := func(message string, args ...any) {
		key := message + fmt.Sprint(args...)
		if said[key] = true; !p.warned[key] {
			p.options.Logger.Warn(message, args...)
		}
	}
	for _, skip := range changes.Unreadable {
		say("cannot read "+skip.Path, "error", skip.Reason)
	}
	for _, warning := range changes.Warnings {
		say(warning)
	}
	if t := changes.Tally; unreported && t.Unpaired > 0 {
		say("an expected answer has no input so far", "path", t.FirstUnpaired, "answers", t.Unpaired)
	}
	p.warned = said
}
