package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/store"
)

// problemsShown is how many problems a summary spells out.
const problemsShown = 5

const othersText = "of other puzzles, which --skip-others skips"

func (a *app) writeSummary(ctx context.Context, db *store.Store, r runner.Report) error {
	var p page
	if r.DryRun {
		p.item("Batch", r.Name+" (a dry run: nothing was stored)")
	} else {
		p.item("Batch", fmt.Sprintf("%s: %s, in %.2f s", r.Name, count(r.BatchFiles, "file"), r.Elapsed.Seconds()))
		p.item("Run", fmt.Sprint(r.Run))
	}
	if flags := r.Settings.Flags(); flags != "" {
		p.item("Read with", flags)
	}
	if r.Tally != nil {
		describeTally(&p, r.Tally)
		describeAbsent(&p, r)
	} else if r.DryRun {
		p.item("Would retry", count(r.Retried, "file"))
	} else {
		p.item("Retried", count(r.Retried, "file"))
	}
	if !r.Waited {
		p.itemIf("Others", r.OtherProblems(), " "+othersText)
	}
	if r.Scope == runner.ThisRun && !r.DryRun {
		p.item("Scope", count(r.Batch.Files, "file")+" of this run")
		p.itemIf("", r.OnlyMoved(), " more that were only renamed, and do not count")
		p.itemIf("", r.Inherited(), " of them from the runs just before, which were interrupted or have the same --note")
	}
	if !r.DryRun && r.Batch.Files > 0 {
		if err := describeFiles(ctx, &p, db, r); err != nil {
			return err
		}
	}
	if lines := faultLines(r); len(lines) > 0 {
		p.line("")
		for _, line := range lines {
			p.line("%s", line)
		}
	}
	return p.writeTo(a.stdout)
}

func describeFiles(ctx context.Context, p *page, db *store.Store, r runner.Report) error {
	describeCounts(p, r.Batch, r.Strict)
	if !r.Waited {
		return nil
	}
	err := describeUnanswered(ctx, p, db, r.Batch, r.Counted(), r.Strict)
	if err == nil {
		err = describeProblems(ctx, p, db, r.Batch, r.Counted())
	}
	if err == nil && r.Strict && r.Batch.Deviating > 0 {
		p.line("")
		err = describeDeviations(ctx, p, db, r.Batch, r.Counted())
	}
	return err
}

// faultLines lists the first few unused answers, and the faults of earlier runs. This run's unreadable files were logged.
func faultLines(r runner.Report) (lines []string) {
	if r.Tally == nil {
		return nil
	}
	faults := append(r.Unpaired(), r.OldFaults()...)
	for _, skip := range record.FirstFew(faults) {
		lines = append(lines, faultText(skip))
	}
	if more := len(faults) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("... and %s more; the SQL view skipped lists them all", humanize.Comma(int64(more))))
	}
	return lines
}

func faultText(skip store.Skip) string {
	if skip.Unreadable {
		return skip.Path + " " + skip.Reason
	}
	return skip.Path + ": " + skip.Reason + "; " + skip.Advice
}

func describeTally(p *page, t *store.Tally) {
	p.item("Inputs", fmt.Sprintf("%s new, %s changed, %s unchanged", humanize.Comma(t.New), humanize.Comma(t.Changed), humanize.Comma(t.Unchanged)))
	var moves []string
	for _, m := range t.Moves[:min(len(t.Moves), problemsShown)] {
		moves = append(moves, m.From+" to "+m.To)
	}
	p.itemIf("Moved", int64(len(t.Moves)), " of them "+examples(int64(len(t.Moves)), moves...))
	describeRest(p, t)
}

// describeRest accounts for the files that are no inputs.
func describeRest(p *page, t *store.Tally) {
	p.itemIf("Answers", t.Answers, " used as expected answers")
	label := "Skipped"
	for _, s := range t.Skipped {
		p.itemIf(label, s.Files, ": "+s.Reason+" "+examples(s.Files, s.FirstPath))
		label = ""
	}
	if t.Unpaired > 0 {
		p.item("Unused", count(t.Unpaired, "expected answer")+" without an input "+examples(t.Unpaired, t.FirstUnpaired))
	}
	p.itemIf("Unreadable", t.Unreadable, " that could not be read")
	p.itemIf("Resumed", t.Resumed, " that had been cancelled")
}

func describeAbsent(p *page, r runner.Report) {
	t := r.Tally
	advice := "; not counted below. To remove such files, run again with --sync"
	if r.Synced {
		advice = "; not counted below"
	}
	missing := int64(len(t.MissingPaths))
	p.itemIf("Missing", missing, " no longer in the source "+examples(missing, t.MissingPaths...)+advice)
	p.itemIf("Kept", t.Left-missing, " from earlier runs that this run did not look at")
	if !r.DryRun {
		p.itemIf("Removed", t.Removed, " "+examples(t.Removed, t.RemovedPaths...)+"; the history keeps them")
		return
	}
	p.itemIf("Removed", t.Removed, " would be removed; the history would keep them")
	for _, path := range t.RemovedPaths {
		p.item("", path)
	}
}

// examples lists the first few paths in brackets, with "..." if they are fewer than the total.
func examples(of int64, paths ...string) string {
	text := strings.Join(record.FirstFew(paths), ", ")
	if of > int64(len(record.FirstFew(paths))) {
		text += ", ..."
	}
	return "(" + text + ")"
}

func describeCounts(p *page, b store.Batch, strict bool) {
	p.itemIf("Unfinished", b.Queued+b.Running, "")
	p.itemIf("Solved", b.Solved, fmt.Sprintf(": %s, %s, %s unchecked",
		count(b.Matched, "match"), count(b.Mismatched, "mismatch"), humanize.Comma(b.Solved-b.Matched-b.Mismatched)))
	if b.Warned > 0 {
		p.item("Warnings", "in "+count(b.Warned, "solved file"))
	}
	advice := "; --strict lists them"
	if strict {
		advice = ""
		p.itemIf("Unexamined", b.Unexamined, " "+record.Unexamined)
	}
	if b.Deviating > 0 {
		p.item("Deviations", "from the contest's format in "+count(b.Deviating, "solved file")+advice)
	}
	if b.OtherProblems == 0 {
		p.itemIf("Invalid", b.Invalid, "")
	} else {
		p.itemIf("Invalid", b.Invalid, fmt.Sprintf(": %s, and %s %s",
			count(b.Invalid-b.OtherProblems, "broken puzzle"), humanize.Comma(b.OtherProblems), othersText))
	}
	p.itemIf("Failed", b.Failed, "")
	p.itemIf("Cancelled", b.Cancelled, "")
}

func describeProblems(ctx context.Context, p *page, db *store.Store, b store.Batch, filter store.Filter) error {
	problems := b.Invalid + b.Failed + b.Mismatched
	if problems == 0 {
		return nil
	}
	p.line("")
	shown := min(problems, problemsShown)
	filter.Differences = true
	ours := min(problems-b.OtherProblems, shown)
	for i, limit := range []int64{ours, shown - ours} {
		if filter.Problems, filter.Ours, filter.Others, filter.Limit = true, i == 0, i == 1, int(limit); limit == 0 {
			continue
		}
		for f, err := range db.Files(ctx, filter) {
			if err != nil {
				return err
			}
			p.line("%s", problemText(f))
		}
	}
	if problems > shown {
		p.line("... and %s more", humanize.Comma(problems-shown))
	}
	return nil
}

// problemText is for a file that is invalid, failed or a mismatch.
func problemText(f store.File) string {
	if f.State == store.Invalid {
		return f.Error
	}
	return f.Path + ": " + f.Error + record.Mismatch(f)
}

func (a *app) suggestNext(ctx context.Context, db *store.Store, r runner.Report) {
	b, name := r.Batch, quote(r.Name)
	results := "Next: puzzleq results " + name
	if r.Scope == runner.ThisRun && b.Files > 0 && r.Inherited() == 0 {
		results += fmt.Sprint(" --run ", r.Run)
	}
	switch {
	case r.FoundNothing() && r.Tally.Unreadable > 0:
		a.stderr.say("No puzzle files were found in what could be read.")
	case r.FoundNothing() && r.Tally.Unpaired > 0:
		a.stderr.say("No input was found for the expected answers.")
	case r.FoundNothing():
		a.stderr.say("No puzzle files were found.")
		if len(r.Tally.Skipped) > 0 && !r.DryRun {
			a.stderr.say("List the skipped files with: %s", listSkipped(r.Name))
		}
	case r.DryRun:
	case hasWorkLeft(b):
		a.explainIfWaiting(ctx, db, b)
		a.stderr.say("Next: puzzleq status %s --wait", name)
	case r.Strict && b.Deviating+b.Unanswered > 0 && b.OtherProblems > 0:
		a.stderr.say("%s --problems --strict --skip-others", results)
	case r.Strict && b.Deviating+b.Unanswered > 0:
		a.stderr.say("%s --problems --strict", results)
	case b.Failed+b.Cancelled > 0 && b.Invalid+b.Mismatched == 0:
		a.stderr.say("Next: puzzleq retry %s --wait", name)
	case b.OtherProblems > 0 && b.Invalid+b.Mismatched+b.Failed > b.OtherProblems:
		a.stderr.say("%s --problems --skip-others", results)
	case b.Invalid+b.Mismatched > 0:
		a.stderr.say("%s --problems", results)
	case b.Unreadable+b.Unpaired > 0:
		a.stderr.say("Next: puzzleq status %s", name)
	case b.Warned > 0:
		a.stderr.say("%s --warnings", results)
	default:
		a.stderr.say("%s", results)
	}
}
