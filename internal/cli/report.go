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
	settings       store.Settings
	synced, strict bool
}

func (r report) hasProblems() bool {
	b := r.Batch
	if r.Tally != nil || r.scope == runScope {
		b.Unreadable, b.Unpaired = 0, 0 // a later run may have changed those of the batch
	}
	if r.scope == runScope {
		b.State = store.Finished
	}
	return r.FoundNothing() || len(r.faults()) > 0 || r.Waited && (hasProblems(b) || r.strict && batchFailsStrict(b))
}

// hasProblems reports whether anything in a batch at rest is other than solved and right. It takes what [store.Store.Count] gives.
func hasProblems(b store.Batch) bool {
	return problemCount(b) > 0 || b.State == store.Interrupted
}

func problemCount(b store.Batch) int64 {
	return b.Invalid + b.Failed + b.Mismatched + b.Cancelled + b.Unreadable + b.Unpaired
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
	if err == nil && format != table.Table {
		for _, line := range faultLines(r) {
			a.stderr.say("%s", line)
		}
	}
	if err == nil && r.strict && r.Batch.Unexamined > 0 {
		a.suggestExamining(r.Name)
	}
	if err == nil {
		a.suggestNext(ctx, db, r)
	}
	return problemsIf(r.hasProblems(), orPruned(r.Name, err))
}
