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

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/plan"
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
	// remembered says that a run has stored the options' settings in the batch. From then on the stored settings win,
	// so that a watch does not undo another run's change to them.
	remembered bool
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

// openDispatcher returns a function that sends the tasks of committed packs to Redis. Without a URL the function does
// nothing, and the workers queue the packs when they next reconcile.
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
	read func(ctx context.Context, spec source.Spec, isNew bool) (*source.List, error)
	// The remaining fields are for a watch, which has already read and paired the entries. readBy has the settings
	// that it used, which another run may have changed since.
	pairing *naming.Pairing
	readBy  *settings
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
	a := &applier{lease: l}
	l.check = func(tx pgx.Tx) (err error) {
		if a.settings, err = p.recall(ctx, tx, l.batch); err == nil && pass.readBy != nil && !pass.readBy.readsAlike(&a.settings) {
			return readOtherwise{a.settings}
		}
		return err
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

	if err = p.decide(ctx, a, pass); err == nil {
		defer a.list.Close()
		err = a.apply(ctx, pass.dropIdle)
	}
	if err != nil && errors.Is(context.Cause(ctx), store.ErrLost) {
		err = store.ErrLost
	}
	if err == nil {
		summary.Tally, summary.Settings, p.remembered = a.Tally, a.settings.Settings, true
	}
	return summary, l.id, err
}

// lookUp finds the batch that a run would write to, and the settings that the run would use. The id is 0 for a batch
// that does not exist yet.
func (p *producer) lookUp(ctx context.Context) (name string, batch int32, s settings, err error) {
	err = (*postgres.DB)(p.db).Read(ctx, "find the batch", func(tx pgx.Tx) error {
		if name, err = p.batch.choose(ctx, tx); err != nil {
			return err
		}
		if err := tx.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM _puzzleq.batch WHERE name = $1`, name).Scan(&batch); err != nil {
			return err
		}
		s, err = p.recall(ctx, tx, batch)
		return err
	})
	return name, batch, s, err
}

// preview is a dry run: it reads, pairs and plans, but does not apply the plan.
func (p *producer) preview(ctx context.Context, pass pass) (summary Summary, err error) {
	a := &applier{lease: &lease{}}
	if summary.Batch, a.batch, a.settings, err = p.lookUp(ctx); err != nil {
		return summary, err
	}
	if p.options.Started != nil {
		p.options.Started(summary.Batch)
	}
	if err = p.decide(ctx, a, pass); err == nil {
		a.list.Close()
	}
	summary.Tally, summary.Settings = a.Tally, a.settings.Settings
	return summary, err
}

// decide reads the sources and the batch, pairs inputs with expected answers, and gives the applier its plan. It
// writes nothing. If it succeeds, the caller must close a.list.
func (p *producer) decide(ctx context.Context, a *applier, pass pass) error {
	spec := a.settings.spec
	var stored plan.Batch
	var sources naming.Pairing
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		// Checking the stored bytes reads all of them, which is too slow for each later run of a watch.
		stored, err = readStored(ctx, (*postgres.DB)(p.db), a.batch, !pass.watching.Repeated)
		return err
	})
	group.Go(func() (err error) {
		if a.list, err = pass.read(ctx, spec, a.scan == 1); pass.pairing != nil {
			sources = *pass.pairing
		} else if err == nil {
			sources = naming.Pair(a.list.Entries, spec.Rules)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		if a.list != nil {
			a.list.Close()
		}
		return err
	}
	options := pass.watching
	if options.Rules, options.Sources, options.Sync = spec.Rules, a.list.Sources, p.options.Sync; !options.Sync {
		options.Elsewhere = a.list.Elsewhere(stored.Paths, stored.ExpectedPaths)
	}
	if a.list.IsLooseUpload() && !options.Sync && len(stored.Files) > 0 {
		sources, a.loans = plan.PairOver(stored, a.list.Entries, spec.Rules, spec.Kind)
	}
	a.Changes = plan.Plan(stored, sources, options)
	a.list.Entries = nil // free them; the plan points at the entries that are still needed
	p.warn(a.Changes, pass.dropIdle && a.Idle)
	return nil
}

// warn logs what the user should know about a plan. unreported says that the run will have no summary, so warn also
// mentions the unused answers.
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
