package cli

import (
	"context"
	"slices"
	"time"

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

func (r report) foundNothing() bool {
	return r.tally != nil && r.tally.New+r.tally.Changed+r.tally.Unchanged+r.tally.Answers == 0
}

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
		err = writeOne(a.stdout, format, r.fields())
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

func (r report) fields() []field {
	fields := []field{{"batch", table.Text(r.name)}}
	if t := r.tally; t != nil {
		var skipped int64
		for _, s := range t.Skipped {
			skipped += s.Files
		}
		fields = append(fields, []field{
			{"dry_run", table.Bool(r.dryRun)}, {"new", table.Int(t.New)}, {"changed", table.Int(t.Changed)},
			{"unchanged", table.Int(t.Unchanged)}, {"answers", table.Int(t.Answers)}, {"skipped", table.Int(skipped)},
			{"skipped_by_reason", nested(t.Skipped, skipFields)}, {"unreadable", table.Int(t.Unreadable)},
			{"resumed", table.Int(t.Resumed)}, {"left", table.Int(t.Left)},
		}...)
	} else {
		fields = append(fields, field{"retried", table.Int(r.retried)})
	}
	fields = append(fields, r.unlessDry(countFields(r.batch))...)
	fields = append(fields, field{"seconds", decimal(r.elapsed.Seconds(), 3)}, field{"other_problems", table.Int(r.otherProblems())})
	if t := r.tally; t != nil {
		fields = append(fields, field{"unpaired_answers", table.Int(t.Unpaired)},
			field{"first_unpaired_answer", textOrNull(t.FirstUnpaired)}, field{"removed", table.Int(t.Removed)},
			field{"missing", table.Int(int64(len(t.MissingPaths)))}, field{"first_missing", table.List(firstFew(t.MissingPaths))},
			field{"removed_paths", table.List(t.RemovedPaths)})
	}
	fields = slices.Concat(fields, []field{{"run", intOrNull(r.run)}}, r.unlessDry(deviationCounts(r.batch)))
	if r.tally == nil {
		fields = append(fields, field{"dry_run", table.Bool(r.dryRun)})
	}
	return fields
}

// unlessDry takes the values out of counts that a dry run does not know.
func (r report) unlessDry(counts []field) []field {
	if r.dryRun {
		for i := range counts {
			counts[i].value = table.Null()
		}
	}
	return counts
}

// otherProblems goes by the sources while the batch's own count is still growing.
func (r report) otherProblems() int64 {
	if r.tally != nil && !r.waited {
		return r.tally.OtherProblems
	}
	return r.batch.OtherProblems
}

func skipFields(s store.SkipCount) []field {
	return []field{{"reason", table.Text(s.Reason)}, {"files", table.Int(s.Files)}, {"first_path", table.Text(s.FirstPath)}}
}
