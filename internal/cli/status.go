package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// How many unreadable files, and how many runs, the status of one batch names.
const unreadableShown, runsShown = 20, 10

func (a *app) statusCommand() *cobra.Command {
	var format table.Format
	var wait, strict bool
	cmd := &cobra.Command{
		Use:   "status [BATCH]",
		Short: "Show counts, rate, time left, live workers and failures",
		Long: `Show each batch's counts, priority, rate and time left, its failures grouped by
cause, and the live workers with whatever keeps them waiting; for one batch, also
its latest runs. With --wait, the exit status is 1 if a batch ends with problems.
With --strict, it is 1 unless each batch is finished, and has neither problems
nor deviations.`,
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
			failed := slices.ContainsFunc(s.batches, func(b store.Batch) bool {
				return (wait || strict) && hasProblems(b) || strict && (deviates(b) || b.Busy())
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
	name       string // of the one batch, or ""
	strict     bool
	batches    []store.Batch
	failures   []store.FailureCount
	workers    []store.Worker
	unreadable []store.Skip
	runs       []store.Run
}

func (a *app) readStatus(ctx context.Context, db *store.Store, s *status, wait bool) (err error) {
	switch {
	case s.name != "":
		batch, err := findBatch(ctx, db, s.name)
		if err == nil && wait {
			batch, err = a.watch(ctx, db, s.name, a.askForWorker)
		}
		if err == nil && batch.Unreadable > 0 {
			s.unreadable, err = db.Unreadable(ctx, batch, unreadableShown)
		}
		if err == nil {
			s.runs, err = db.Runs(ctx, s.name, runsShown)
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
	if err == nil && slices.ContainsFunc(s.batches, func(b store.Batch) bool { return b.Failed > 0 }) {
		s.failures, err = db.Failures(ctx, s.name)
	}
	if err == nil {
		s.workers, err = db.Workers(ctx)
	}
	return err
}

func (a *app) writeStatus(ctx context.Context, db *store.Store, s status, format table.Format) error {
	defer a.commentOn(ctx, db, s, format)
	if format != table.Table {
		return writeAll(a.stdout, format, s.batches, s.batchFields)
	}
	var p page
	if len(s.batches) > 0 {
		_ = writeAll(&p, format, s.batches, briefBatchFields) // a buffer takes every write
	}
	section(&p, "Failures", s.failures, failureFields)
	section(&p, "Unreadable", s.unreadable, func(skip store.Skip) []field {
		return []field{{"path", table.Text(skip.Path)}, {"reason", table.Text(skip.Reason)}}
	})
	for _, b := range s.batches {
		if s.strict && b.Deviating > 0 {
			p.line("")
			p.line("Deviations in %s", b.Name)
			if err := describeDeviations(ctx, &p, db, b, 0); err != nil {
				return err
			}
		}
	}
	section(&p, "Runs", s.runs, runFields)
	section(&p, "Workers", s.workers, briefWorkerFields)
	for i, w := range troubled(s.workers) {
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
			a.stderr.say("The source lacks %s. See: puzzleq results %s --missing", count(b.Missing, "file"), quote(b.Name))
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
	workers := slices.Clone(s.workers)
	for i := 0; format == table.Table && i < len(workers); i++ {
		workers[i].Trouble = "" // the table has said it
	}
	a.explainStall(ctx, db, s.batches, workers, a.askForWorker)
}

func countFields(b store.Batch) []field {
	return []field{
		{"state", table.Text(string(b.State))}, {"files", table.Int(b.Files)}, {"queued", table.Int(b.Queued)},
		{"running", table.Int(b.Running)}, {"solved", table.Int(b.Solved)}, {"invalid", table.Int(b.Invalid)},
		{"failed", table.Int(b.Failed)}, {"cancelled", table.Int(b.Cancelled)}, {"mismatched", table.Int(b.Mismatched)},
		{"matched", table.Int(b.Matched)}, {"warned", table.Int(b.Warned)},
	}
}

func briefCountFields(b store.Batch) []field {
	return slices.DeleteFunc(countFields(b), func(f field) bool { return f.name == "matched" || f.name == "warned" })
}

func deviationCounts(b store.Batch) []field {
	return []field{{"deviating", table.Int(b.Deviating)}, {"unexamined", table.Int(b.Unexamined)}}
}

func briefBatchFields(b store.Batch) []field {
	var rate, left string
	if b.Rate > 0 {
		rate, left = rateText(b.Rate), timeLeftText(b)
	}
	counts := briefCountFields(b)
	if b.Paused {
		counts[0].value = table.Text(string(b.State) + ", paused")
	}
	return slices.Concat([]field{{"batch", table.Text(b.Name)}}, counts,
		[]field{{"priority", table.Text(string(b.Priority))}, {"rate", table.Text(rate)}, {"left", table.Text(left)}})
}

func (s status) batchFields(b store.Batch) []field {
	rate, left := table.Null(), table.Null()
	if b.Rate > 0 {
		rate, left = decimal(b.Rate, 1), decimal(b.TimeLeft().Seconds(), 1)
	}
	runs, missing := table.Null(), table.Null()
	if !b.MissingUnknown {
		missing = table.Int(b.Missing)
	}
	if s.name != "" {
		runs = nested(s.runs, runFields)
	}
	failures := slices.DeleteFunc(slices.Clone(s.failures), func(f store.FailureCount) bool { return f.Batch != b.Name })
	return slices.Concat([]field{{"batch", table.Text(b.Name)}}, countFields(b), []field{
		{"unreadable", table.Int(b.Unreadable)}, {"created_at", table.Time(b.CreatedAt)}, {"active_at", table.Time(b.ActiveAt)},
		{"files_per_second", rate}, {"seconds_left", left},
		{"failures", nested(failures, failureFields)}, {"workers", nested(s.workers, workerFields)},
		{"other_problems", table.Int(b.OtherProblems)}, {"missing", missing}, {"runs", runs},
	}, deviationCounts(b), steeringFields(b))
}

func failureFields(f store.FailureCount) []field {
	return []field{
		{"batch", table.Text(f.Batch)}, {"cause", table.Text(string(f.Cause))}, {"files", table.Int(f.Files)},
		{"first_path", table.Text(f.FirstPath)}, {"first_error", table.Text(f.FirstReason)},
	}
}

func workerFields(w store.Worker) []field {
	return append(briefWorkerFields(w), field{"trouble", textOrNull(w.Trouble)})
}

func briefWorkerFields(w store.Worker) []field {
	return []field{
		{"worker", table.Text(w.Name)}, {"concurrency", table.Int(int64(w.Concurrency))},
		{"running", table.Int(w.Running)}, {"started_at", table.Time(w.StartedAt)}, {"only_batch", textOrNull(w.Batch)},
	}
}
