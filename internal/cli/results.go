package cli

import (
	"bufio"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) resultsCommand() *cobra.Command {
	filter := store.Filter{Results: true}
	var format table.Format
	var out string
	var run runChoice
	cmd := &cobra.Command{
		Use:   "results [BATCH]",
		Short: "List stored answers, or write them as .ans files",
		Long: `List the current version of each file, by batch and path. A table shows a file's
first answers, or what is wrong with it; CSV and JSON hold every answer.

` + timeHelp,
		Example: `  puzzleq results examples
  puzzleq results examples --problems
  puzzleq results examples --kind maze --path 'maze/*.in' --format json
  puzzleq results examples --run last
  puzzleq results examples --as-of 2026-03-01
  puzzleq results examples --out answers`,
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE: func(*cobra.Command, []string) error {
			if out != "" && format != table.Table && format != judgeFormat {
				return usagef("--out writes the judge format, not %s", format)
			}
			return nil
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			if filter.Batch = optional(args, 0); filter.Batch != "" {
				batch, err := findBatch(ctx, db, filter.Batch)
				if err != nil {
					return err
				}
				if filter.Missing && batch.MissingUnknown {
					a.stderr.say("Which files are missing is not known until the batch is run again.")
				}
			}
			if err := a.chooseRun(ctx, db, run, &filter); err != nil {
				return err
			}
			switch {
			case out != "":
				return a.writeAnswerFiles(ctx, db, filter, out)
			case format == judgeFormat:
				return a.writeJudge(ctx, db, filter)
			}
			return a.listResults(ctx, db, filter, format)
		}),
	}
	flags := cmd.Flags()
	choiceFlag(cmd, &filter.State, "state", "only files in this state", store.States()...)
	choiceFlag(cmd, &filter.Verdict, "verdict", "only files with this verdict", store.Match, store.Mismatch, store.Unchecked)
	choiceFlag(cmd, &filter.Cause, "cause", "only files that failed this way", store.Causes()...)
	choiceFlag(cmd, &filter.Kind, "kind", "only files of this kind", solver.Kinds()...)
	flags.StringVar(&filter.Glob, "path", "", "only paths that match `GLOB`, in its letter case; one without a slash matches base names")
	flags.BoolVar(&filter.Problems, "problems", false, "only what needs a person: invalid, failed and mismatched files")
	flags.BoolVar(&filter.Warned, "warnings", false, "only files that were answered with a warning")
	flags.BoolVar(&filter.Ours, "skip-others", false, "leave out the inputs of other problems")
	flags.BoolVar(&filter.Missing, "missing", false, "only files that the last whole reading of the source lacked")
	run.addFlag(cmd, "run", "only the versions that the run with this `ID`, or the last, made or queued again")
	timeFlag(cmd, &filter.AsOf, "as-of", "the files as they stood at `TIME`")
	positiveFlag(cmd, &filter.Limit, "limit", "list at most this many files")
	flags.StringVar(&out, "out", "", "write a .ans file for each solved file under `DIR`")
	formatFlag(cmd, &format, judgeFormat)
	return cmd
}

func (a *app) chooseRun(ctx context.Context, db *store.Store, choice runChoice, filter *store.Filter) error {
	if !choice.given {
		return nil
	}
	run, err := choice.find(ctx, db, filter.Batch)
	if run.Pruned {
		a.stderr.say("Some versions of run %d were pruned, so they are not listed.", run.ID)
	}
	if run.Removed > 0 {
		a.stderr.say("Run %d also removed %s; the view history has their removed_at.", run.ID, count(run.Removed, "file"))
	}
	if run.Command == "cancel" {
		a.stderr.say("Run %d was a cancel, which makes no version. See what it left with --state cancelled.", run.ID)
	}
	filter.Run = run.ID
	return err
}

func (a *app) listResults(ctx context.Context, db *store.Store, filter store.Filter, format table.Format) error {
	fields := func(f store.File) []field {
		row := fileFields(format, f)
		if format != table.Table || filter.Batch == "" {
			row = append([]field{{"batch", table.Text(f.Batch)}}, row...)
		}
		if format != table.Table && (filter.Run != 0 || !filter.AsOf.IsZero()) {
			row = append(row, field{"version", table.Int(int64(f.Version))}, field{"run", intOrNull(f.Run)}, field{"reason", textOrNull(f.Reason)})
		}
		return row
	}
	out := newListing(a.stdout, format, fields(store.File{}))
	listed := false
	for file, err := range db.Files(ctx, filter) {
		if err == nil {
			listed, err = true, out.add(fields(file))
		}
		if err != nil && !listed {
			return err
		} else if err != nil {
			return out.close(err)
		}
	}
	if !listed && format == table.Table {
		a.stderr.say("No files match.")
	} else if err := out.close(nil); err != nil {
		return err
	}
	if filter.Problems && filter.Batch != "" && filter.AsOf.IsZero() && filter.Run == 0 {
		return a.mentionUnreadable(ctx, db, filter.Batch)
	}
	return nil
}

// mentionUnreadable covers the problems that are not files of the batch.
func (a *app) mentionUnreadable(ctx context.Context, db *store.Store, name string) error {
	batch, err := db.Batch(ctx, name)
	if batch.Unreadable > 0 {
		a.stderr.say("%s of the source could not be read whole. See: puzzleq status %s", count(batch.Unreadable, "file"), quote(name))
	}
	return err
}

// eachSolved says at the end how many files it had to leave out.
func (a *app) eachSolved(ctx context.Context, db *store.Store, filter store.Filter, visit func(store.File) error) error {
	var unsolved int64
	for file, err := range db.Files(ctx, filter) {
		if err == nil && file.Result == nil {
			unsolved++
		} else if err == nil {
			err = visit(file)
		}
		if err != nil {
			return err
		}
	}
	if unsolved > 0 {
		a.stderr.say("Left out %s without answers.", count(unsolved, "file"))
	}
	return nil
}

func (a *app) writeJudge(ctx context.Context, db *store.Store, filter store.Filter) error {
	out := bufio.NewWriter(a.stdout)
	if err := a.eachSolved(ctx, db, filter, func(file store.File) error { return file.Result.WriteJudge(out) }); err != nil {
		return err
	}
	return out.Flush()
}

// writeAnswerFiles mirrors a batch in path, or every batch in a folder of its own.
func (a *app) writeAnswerFiles(ctx context.Context, db *store.Store, filter store.Filter, path string) error {
	dir, err := mirror.Open(path)
	if err != nil {
		return err
	}
	var written int64
	err = a.eachSolved(ctx, db, filter, func(file store.File) error {
		label := file.Path
		if filter.Batch == "" {
			label = file.Batch + "/" + label
		}
		written++
		_, err := dir.Write(label, file.Result.WriteJudge)
		return err
	})
	if err = errors.Join(err, dir.Close()); err == nil {
		a.stderr.say("Wrote %s under %s.", count(written, "answer file"), path)
	}
	return err
}
