package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) statusCommand() *cobra.Command {
	var format table.Format
	var wait, strict bool
	cmd := &cobra.Command{
		Use:        "status [BATCH]",
		SuggestFor: []string{"list", "ls"},
		Short:      "List the batches, or show the progress and the runs of one",
		Long: `List the batches with their progress, the causes of failures, and the workers that
are alive. With a BATCH, also list its latest runs and the files that could not be
used.

With --wait or --strict, the exit status is 1 if a batch has problems. --strict
also fails a batch that is not finished.`,
		Example: `  puzzleq status
  puzzleq status examples --wait
  puzzleq status --format json`,
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeBatches(1),
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			s := status{name: optional(args, 0), strict: strict}
			if err := a.readStatus(ctx, db, &s, wait); err != nil {
				return err
			}
			failed := slices.ContainsFunc(s.counted, func(b store.Batch) bool {
				return runner.BatchFails(b, strict) || strict && b.Busy()
			})
			return problemsIf(failed, a.writeStatus(ctx, db, s, format))
		}),
	}
	formatFlag(cmd, &format)
	cmd.Flags().BoolVar(&wait, "wait", false, "first wait until the batch, or every batch, is finished")
	strictFlag(cmd, &strict)
	return cmd
}

type status struct {
	name    string // of the one batch, or ""
	strict  bool
	batches []store.Batch
	// counted has the batches as they count for the exit status, if that depends on them.
	counted []store.Batch
	record.Status
}

func (a *app) readStatus(ctx context.Context, db *store.Store, s *status, wait bool) (err error) {
	switch {
	case s.name != "":
		batch, err := a.findBatch(ctx, db, s.name, toRead)
		if s.name = batch.Name; err == nil && wait {
			if batch, err = a.watch(ctx, db, s.name, 0, a.askForWorker); err == nil && batch.Missing > 0 {
				batch, err = db.Batch(ctx, s.name)
			}
			err = runner.OrPruned(s.name, err)
		}
		if err != nil {
			return err
		}
		s.batches = []store.Batch{batch}
	case wait:
		s.batches, err = a.awaitAll(ctx, db)
	default:
		s.batches, err = db.Batches(ctx)
	}
	if err == nil && (wait || s.strict) {
		err = s.count(ctx, db)
	}
	if err == nil {
		s.Status, err = record.ReadStatus(ctx, db, s.name, s.batches...)
	}
	if err == nil {
		s.Workers, err = db.Workers(ctx)
	}
	return err
}

func (s *status) count(ctx context.Context, db *store.Store) (err error) {
	s.counted = slices.Clone(s.batches)
	for i, b := range s.batches {
		if b.Missing > 0 || s.strict && b.Solved > b.Matched+b.Mismatched {
			if s.counted[i], err = db.Count(ctx, b.Name, store.Extent{}); err != nil {
				return runner.OrPruned(b.Name, err)
			}
		}
	}
	return nil
}

func (a *app) writeStatus(ctx context.Context, db *store.Store, s status, format table.Format) error {
	defer a.commentOn(ctx, db, s, format)
	if format != table.Table {
		return record.WriteAll(a.stdout, format, s.batches, s.Batch)
	}
	var p page
	if len(s.batches) > 0 {
		_ = record.WriteAll(&p, format, s.batches, briefBatchFields) // a buffer takes every write
	}
	for _, b := range s.batches {
		if b.Settings != nil {
			p.line("%s is read with %s", b.Name, b.Settings.Flags())
		}
	}
	section(&p, "Failures", s.Failures, record.Failure)
	section(&p, "Unreadable", s.Unreadable, record.Unreadable)
	section(&p, "Expected answers without an input", s.Unpaired, record.Unpaired)
	for _, b := range s.counted {
		if !s.strict || b.Deviating+b.Unanswered == 0 {
			continue
		}
		present := store.Filter{Batch: b.Name, Present: true}
		p.line("")
		p.line("Deviations in %s", b.Name)
		if b.Deviating > 0 {
			if err := describeDeviations(ctx, &p, db, b, present); err != nil {
				return err
			}
		}
		if err := describeUnanswered(ctx, &p, db, b, present, true); err != nil {
			return err
		}
	}
	section(&p, "Runs", s.Runs, record.Run)
	section(&p, "Workers", s.Workers, record.BriefWorker)
	for i, w := range troubled(s.Workers) {
		if i == 0 {
			p.line("")
		}
		p.line("%s is %s", w.Name, w.Trouble)
	}
	return p.writeTo(a.stdout)
}

func (a *app) commentOn(ctx context.Context, db *store.Store, s status, format table.Format) {
	if len(s.batches) == 0 {
		a.stderr.say("There are no batches yet. Make one with: puzzleq run SOURCE")
	}
	for _, b := range s.batches {
		if b.Missing > 0 && s.name != "" {
			a.stderr.say("The batch has %s that the source no longer has. The exit status ignores those. See: puzzleq results %s --missing", count(b.Missing, "file"), quote(b.Name))
		}
		if b.Unpaired > 0 && s.name == "" {
			a.sayUnpaired(b)
		}
		if s.strict && b.Deviating > problemsShown {
			a.stderr.say("See all deviations with: puzzleq results %s --problems --strict", quote(b.Name))
		}
		if s.strict && b.Unexamined > 0 {
			a.suggestExamining(b.Name)
		}
		if b.State == store.Interrupted {
			a.stderr.say("The sources of %s were not read to their end. Run the same command again to go on.", b.Name)
		}
	}
	workers := slices.Clone(s.Workers)
	for i := 0; format == table.Table && i < len(workers); i++ {
		workers[i].Trouble = "" // the table has said it
	}
	a.explainStall(ctx, db, s.batches, workers, a.askForWorker)
}

func briefCountFields(b store.Batch) []record.Field {
	return slices.DeleteFunc(record.Counts(b), func(f record.Field) bool { return f.Name == "matched" || f.Name == "warned" })
}

func briefBatchFields(b store.Batch) []record.Field {
	var rate, left string
	if b.Rate > 0 {
		rate, left = rateText(b.Rate), timeLeftText(b)
	}
	counts := briefCountFields(b)
	if b.Paused {
		counts[0].Value = table.Text(string(b.State) + ", paused")
	}
	return slices.Concat([]record.Field{record.Text("batch", b.Name)}, counts,
		[]record.Field{record.Text("priority", b.Priority), record.Text("rate", rate), record.Text("time_left", left)})
}
