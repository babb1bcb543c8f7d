package cli

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// A report is what run, enqueue and retry have to say at their end.
type report struct {
	name       string
	tally      *store.Tally // nil for retry
	retried    int64
	run        int
	scope      scope
	batch      store.Batch // with the counts of the scope; zero for a dry run
	batchFiles int64
	dryRun     bool
	synced     bool
	waited     bool
	strict     bool
	elapsed    time.Duration
}

func (r report) foundNothing() bool { return r.record().FoundNothing() }

func (r report) hasProblems() bool {
	b := r.batch
	if r.scope == runScope {
		b.Unreadable, b.State = 0, store.Finished // what this run could not read is in its tally
	}
	return r.foundNothing() || r.tally != nil && r.tally.Unreadable > 0 || r.waited && (hasProblems(b) || r.strict && deviates(b))
}

// hasProblems reports whether anything in a batch at rest is other than solved and right.
func hasProblems(b store.Batch) bool {
	return problemCount(b) > 0 || b.State == store.Interrupted
}

func problemCount(b store.Batch) int64 {
	return b.Invalid + b.Failed + b.Mismatched + b.Cancelled + b.Unreadable
}

func (a *app) summarize(ctx context.Context, db *store.Store, r report, format table.Format) (err error) {
	switch format {
	case table.Table:
		err = a.writeSummary(ctx, db, r)
	case junitFormat:
		err = a.writeTestReport(ctx, db, r)
	default:
		err = record.WriteOne(a.stdout, format, r.fields())
	}
	if t := r.tally; err == nil && format != table.Table && t != nil && t.Unpaired > 0 {
		a.stderr.say("Unpaired: %s", unpairedText(t))
	}
	if err == nil && r.strict && r.batch.Unexamined > 0 {
		a.suggestExamining(r.name)
	}
	if err == nil {
		a.suggestNext(ctx, db, r)
	}
	return problemsIf(r.hasProblems(), err)
}

func (r report) record() record.Report {
	return record.Report{
		Name: r.name, Tally: r.tally, Retried: r.retried, Run: r.run, Batch: r.batch, DryRun: r.dryRun, Waited: r.waited, Elapsed: r.elapsed,
	}
}

func (r report) fields() []record.Field { return r.record().Fields() }
