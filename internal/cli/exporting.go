package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// An exporting counts what one export does, and reports it to the user.
type exporting struct {
	*app
	batch   store.Batch
	options export.Options
	to      export.Destination
	dest    string
	plan    *table.Writer // of a dry run, once it has a row

	chosen, done                           atomic.Int64
	corrected, reformatted, added, cleaned int64
	leftOut, deviating, mendable, kept     int64
	byRule, missing, unexamined, blocked   int64
}

func (e *exporting) run(ctx context.Context, db *store.Store) error {
	skipped, err := db.Skipped(ctx, e.batch)
	if err != nil {
		return err
	}
	stop := e.animate(ctx, func(context.Context) (progress, error) {
		done, chosen := e.done.Load(), e.chosen.Load()
		if chosen == 0 {
			return progress{text: "reading names"}, nil
		}
		return progress{done, chosen, countText(done, chosen)}, nil
	})
	e.options.Counted, e.options.Done, e.options.Blocked = e.chosen.Store, e.note, e.noteObstacle
	if e.options.DryRun && e.to.ReplacesArchive() {
		e.options.Counted = func(files int64) { e.chosen.Store(files); e.list(export.Replace, e.dest) }
	}
	err = export.Run(ctx, db, e.to, e.options)
	if stop(); e.plan != nil {
		err = cmp.Or(err, e.plan.Close())
	}
	begun := e.to.InPlace() && e.chosen.Load() > 0 && !e.options.DryRun
	switch {
	case errors.Is(err, export.ErrInTheWay) && !begun:
		return hintedError{
			usagef("%s in %s would be lost, so nothing was written", count(e.blocked, "file"), e.dest),
			"If you have edited tests there, store them first with puzzleq run. Otherwise move those files away, or name another folder.",
		}
	case err == nil && e.readerHasLeft():
	case err == nil:
		e.sumUp()
		e.sayWhatIsLacking(skipped)
	case begun:
		return hintedError{err, quote(e.dest) + " may have a part of the export. To finish it, run the same command with --force."}
	default:
		return err
	}
	deviant := e.options.Filter.Strict && e.deviating+e.unexamined > 0
	return problemsIf(e.leftOut > 0 || deviant || e.wantsAll() && (e.batch.Unreadable > 0 || e.isUnread()), nil)
}

// wantsAll reports whether the export stands for the whole source as it is now.
func (e *exporting) wantsAll() bool {
	f := e.options.Filter
	return f == store.Filter{Batch: f.Batch, Strict: f.Strict, Ours: f.Ours}
}

func (e *exporting) isUnread() bool {
	return e.batch.State == store.Enqueueing || e.batch.State == store.Interrupted
}

func (e *exporting) note(entry export.Entry) {
	e.done.Add(1)
	file := entry.File
	if entry.LeftOut != nil {
		e.leftOut++
		e.stderr.say("Left out %s: %s", file.Path, whyLeftOut(entry))
		return
	}
	if e.remark(entry); e.options.DryRun {
		e.list(entry.InputEffect, entry.Input)
		e.list(entry.AnswerEffect, entry.Answer)
	}
	countIf(&e.kept, entry.InputEffect == export.Keep)
	countIf(&e.kept, entry.AnswerEffect == export.Keep)
	countIf(&e.corrected, file.Verdict == store.Mismatch)
	countIf(&e.reformatted, entry.Reformatted)
	countIf(&e.added, file.Verdict == store.Unchecked)
	countIf(&e.cleaned, entry.Cleaned)
	countIf(&e.deviating, len(entry.Deviations) > 0)
	countIf(&e.mendable, entry.Mendable)
	countIf(&e.byRule, entry.ByRule)
	countIf(&e.missing, file.Missing)
	countIf(&e.unexamined, file.Unexamined && (!e.options.Clean || entry.TooLarge))
}

func (e *exporting) noteObstacle(obstacle export.Obstacle) {
	e.blocked++
	e.stderr.say("%s: %s", obstacle.Path, obstacle.Reason)
}

func (e *exporting) list(effect export.Effect, path string) {
	if !effect.Writes() {
		return
	}
	if e.plan == nil {
		e.plan = table.New(e.stdout, table.Table, "would", "path")
	}
	_ = e.plan.Row(table.Text(string(effect)), table.Text(path)) // Close reports a failure
}

func countIf(n *int64, condition bool) {
	if condition {
		*n++
	}
}

func whyLeftOut(entry export.Entry) string {
	file := entry.File
	switch {
	case !errors.Is(entry.LeftOut, export.ErrNoAnswer):
		return entry.LeftOut.Error()
	case file.Error == "":
		return string(file.State)
	}
	return fmt.Sprintf("%s: %s", file.State, strings.TrimLeft(strings.TrimPrefix(file.Error, file.Path+":"), " "))
}

// remark tells of a file that was not written as one would expect.
func (e *exporting) remark(entry export.Entry) {
	file := entry.File
	switch {
	case entry.Renamed:
		e.stderr.say("%s: written as %s, since its path or its answer's is taken", file.Path, entry.Input)
	case entry.Moved:
		e.stderr.say("%s: its answer is written as %s, since %s is taken, lies behind a link, or would not be recognized as its answer",
			file.Path, entry.Answer, file.ExpectedPath)
	}
	if entry.Overlooked {
		e.stderr.say("%s: run takes a file of this name for an input only if it is named on the command line", entry.Input)
	}
	if entry.TooLarge {
		e.stderr.say("%s: written as it was, since %v", file.Path, solver.ErrCleanTooLarge)
	}
	if e.options.Clean || e.options.Filter.Strict {
		e.sayDeviations(entry.Input, entry.Deviations)
	}
}

func (e *exporting) sumUp() {
	if e.done.Load() == 0 {
		e.stderr.say("No files match.")
	}
	verb := "Wrote "
	if e.options.DryRun {
		verb = "Would write "
	}
	summary, separator := verb+count(e.done.Load()-e.leftOut, "input")+" with answers", ": "
	if e.dest != "-" {
		summary += " to " + e.dest
	}
	mention := func(n int64, noun, change string) {
		if n > 0 {
			summary, separator = summary+separator+count(n, noun)+" "+change, ", "
		}
	}
	mention(e.corrected, "answer", "corrected")
	mention(e.reformatted, "answer", "reformatted")
	mention(e.added, "answer", "added")
	mention(e.cleaned, "input", "cleaned")
	e.stderr.say("%s.", summary)
	e.sayKept(e.kept)

	switch {
	case e.deviating > 0 && e.options.Clean:
		e.stderr.say("%s could not be brought to the contest's format.", count(e.deviating, "input"))
	case e.mendable > 0:
		e.stderr.say("Kept the deviations from the contest's format in %s; --clean rewrites %s.", count(e.deviating, "input"), count(e.mendable, "file"))
	case e.deviating > 0:
		e.stderr.say("Kept the deviations from the contest's format in %s; mending them would change the puzzles.", count(e.deviating, "input"))
	}
	if e.unexamined > 0 && e.options.Filter.Strict {
		e.suggestExamining(e.batch.Name)
	}
	if e.missing > 0 {
		e.stderr.say("That includes %s that the source no longer has. To leave such files out, first run the source with --sync.", count(e.missing, "input"))
	}
	if e.byRule > 0 {
		e.stderr.say("When you give the exported files to puzzleq run, use the same --answers as for the source, or %s will not be found.", count(e.byRule, "answer"))
	}
}

func (e *exporting) sayWhatIsLacking(skipped []store.SkipCount) {
	if e.leftOut > 0 {
		e.stderr.say("Left out %s.", count(e.leftOut, "file"))
	}
	if !e.wantsAll() {
		return
	}
	var others int64
	for _, group := range skipped {
		others += group.Files
	}
	if others > 0 {
		e.stderr.say("The export does not have %s of the source, such as %s.", count(others, "skipped file"), skipped[0].FirstPath)
	}
	if e.batch.Unreadable > 0 {
		e.sayUnreadable(e.batch)
	}
	if e.isUnread() {
		e.stderr.say("The source has not been read to its end. See: puzzleq status %s", quote(e.batch.Name))
	}
}
