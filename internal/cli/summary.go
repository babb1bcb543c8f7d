package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// problemsShown is how many problems a summary spells out.
const problemsShown = 5

// A report is what run, enqueue and retry have to say at their end.
type report struct {
	name    string
	tally   *store.Tally // nil for retry
	retried int64
	batch   store.Batch // zero for a dry run
	dryRun  bool
	waited  bool
	elapsed time.Duration
}

func (r report) foundNothing() bool {
	return r.tally != nil && r.tally.New+r.tally.Changed+r.tally.Unchanged+r.tally.Answers == 0
}

func (r report) hasProblems() bool {
	return r.foundNothing() || r.tally != nil && r.tally.Unreadable > 0 || r.waited && hasProblems(r.batch)
}

// hasProblems reports whether anything in a batch at rest is other than solved and right.
func hasProblems(b store.Batch) bool {
	return b.Invalid+b.Failed+b.Mismatched+b.Cancelled+b.Unreadable > 0 || b.State == store.Interrupted
}

func (a *app) summarize(ctx context.Context, db *store.Store, r report, format table.Format) (err error) {
	if format == table.Table {
		err = a.writeSummary(ctx, db, r)
	} else {
		err = writeOne(a.stdout, format, r.fields())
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
	for _, f := range countFields(r.batch) {
		if r.dryRun {
			f.value = table.Null()
		}
		fields = append(fields, f)
	}
	return append(fields, field{"seconds", decimal(r.elapsed.Seconds(), 3)})
}

func skipFields(s store.SkipCount) []field {
	return []field{{"reason", table.Text(s.Reason)}, {"files", table.Int(s.Files)}, {"first_path", table.Text(s.FirstPath)}}
}

func (a *app) writeSummary(ctx context.Context, db *store.Store, r report) error {
	var p page
	if r.dryRun {
		p.item("Batch", r.name+" (a dry run: nothing was stored)")
	} else {
		p.item("Batch", fmt.Sprintf("%s: %s, in %.2f s", r.name, count(r.batch.Files, "file"), r.elapsed.Seconds()))
	}
	if r.tally != nil {
		describeTally(&p, r.tally)
	} else {
		p.item("Retried", count(r.retried, "file"))
	}
	if r.dryRun || r.batch.Files == 0 {
		return p.writeTo(a.stdout)
	}
	describeCounts(&p, r.batch)
	if r.waited {
		if err := describeProblems(ctx, &p, db, r.batch); err != nil {
			return err
		}
	}
	return p.writeTo(a.stdout)
}

func describeTally(p *page, t *store.Tally) {
	p.item("Inputs", fmt.Sprintf("%s new, %s changed, %s unchanged", humanize.Comma(t.New), humanize.Comma(t.Changed), humanize.Comma(t.Unchanged)))
	p.itemIf("Answers", t.Answers, " used as expected output")
	label := "Skipped"
	for _, s := range t.Skipped {
		example := s.FirstPath
		if s.Files > 1 {
			example += ", ..."
		}
		p.itemIf(label, s.Files, ": "+s.Reason+" ("+example+")")
		label = ""
	}
	p.itemIf("Unreadable", t.Unreadable, " that could not be read whole")
	p.itemIf("Resumed", t.Resumed, " that had been cancelled")
	p.itemIf("Left", t.Left, " not found as inputs this time, but kept in the batch")
}

func describeCounts(p *page, b store.Batch) {
	p.itemIf("Unfinished", b.Queued+b.Running, "")
	p.itemIf("Solved", b.Solved, fmt.Sprintf(": %s, %s, %s unchecked",
		count(b.Matched, "match"), count(b.Mismatched, "mismatch"), humanize.Comma(b.Solved-b.Matched-b.Mismatched)))
	if b.Warned > 0 {
		p.item("Warnings", "in "+count(b.Warned, "solved file"))
	}
	p.itemIf("Invalid", b.Invalid, "")
	p.itemIf("Failed", b.Failed, "")
	p.itemIf("Cancelled", b.Cancelled, "")
}

func describeProblems(ctx context.Context, p *page, db *store.Store, b store.Batch) error {
	problems := b.Invalid + b.Failed + b.Mismatched
	if problems == 0 {
		return nil
	}
	p.line("")
	for f, err := range db.Files(ctx, store.Filter{Batch: b.Name, Problems: true, Limit: problemsShown}) {
		switch {
		case err != nil:
			return err
		case f.State == store.Invalid:
			p.line("%s", f.Error)
		default:
			p.line("%s: %s", f.Path, f.Error+f.Difference)
		}
	}
	if problems > problemsShown {
		p.line("... and %s more", humanize.Comma(problems-problemsShown))
	}
	return nil
}

func (a *app) suggestNext(ctx context.Context, db *store.Store, r report) {
	b, name := r.batch, quote(r.name)
	switch {
	case r.foundNothing() && r.tally.Unreadable > 0:
		a.stderr.say("No puzzle files were found in what could be read.")
	case r.foundNothing():
		a.stderr.say("No puzzle files were found.")
		if len(r.tally.Skipped) > 0 && !r.dryRun {
			a.stderr.say("See what was passed over: %s", listSkipped(r.name))
		}
	case r.dryRun:
	case b.Done() < b.Files:
		if workers, err := db.Workers(ctx); err == nil && len(workers) == 0 {
			a.askForWorker()
		}
		a.stderr.say("Next: puzzleq status %s --wait", name)
	case b.Failed+b.Cancelled > 0 && b.Invalid+b.Mismatched == 0:
		a.stderr.say("Next: puzzleq retry %s --wait", name)
	case b.Invalid+b.Mismatched > 0:
		a.stderr.say("Next: puzzleq results %s --problems", name)
	case b.Unreadable > 0:
		a.stderr.say("Next: puzzleq status %s", name)
	case b.Warned > 0:
		a.stderr.say("Next: puzzleq results %s --warnings", name)
	default:
		a.stderr.say("Next: puzzleq results %s", name)
	}
}
