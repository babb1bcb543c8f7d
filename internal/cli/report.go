package cli

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// A report is what run, enqueue and retry have to say at their end.
type report struct {
	record.Report  // its Batch has the counts of the scope
	scope          scope
	batchFiles     int64
	synced, strict bool
}

func (r report) hasProblems() bool {
	b := r.Batch
	if r.scope == runScope {
		b.Unreadable, b.State = 0, store.Finished // what this run could not read is in its tally
	}
	return r.FoundNothing() || r.Tally != nil && r.Tally.Unreadable > 0 || r.Waited && (hasProblems(b) || r.strict && deviates(b))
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
		err = record.WriteOne(a.stdout, format, r.Fields())
	}
	if t := r.Tally; err == nil && format != table.Table && t != nil && t.Unpaired > 0 {
		a.stderr.say("Unpaired: %s", unpairedText(t))
	}
	if err == nil && r.strict && r.Batch.Unexamined > 0 {
		a.suggestExamining(r.Name)
	}
	if err == nil {
		a.suggestNext(ctx, db, r)
	}
	return problemsIf(r.hasProblems(), err)
}
