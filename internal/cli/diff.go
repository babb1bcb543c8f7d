package cli

import (
	"cmp"
	"context"
	"iter"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) diffCommand() *cobra.Command {
	var format table.Format
	var since, until moment
	cmd := &cobra.Command{
		Use:   "diff BATCH [OTHER]",
		Short: "List the answers that have changed, or that differ between two batches",
		Long: `List the files that were added or removed, and each answer, state or verdict that
has changed. The exit status is 1 if anything differs.

  diff BATCH               compares each file with its previous version, however old
  diff BATCH --since TIME  compares the batch at that time with the batch now
  diff BATCH OTHER         compares two batches

` + momentHelp,
		Example: `  puzzleq diff examples --since previous
  puzzleq diff examples --since 7d
  puzzleq diff examples --since note:v1.0 --until previous
  puzzleq diff edition-1 edition-2 --format csv`,
		Args:              arguments(1, 2),
		ValidArgsFunction: a.completeBatches(2),
		PreRunE: func(_ *cobra.Command, args []string) error {
			if since != (moment{}) && len(args) > 1 {
				return usagef("--since compares one batch with its own past, so leave out %s", quote(args[1]))
			}
			if until != (moment{}) && since == (moment{}) {
				return usagef("--until goes with --since")
			}
			return nil
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			for i, word := range args {
				batch, err := a.findBatch(ctx, db, word, toRead)
				if err != nil {
					return err
				}
				if args[i] = batch.Name; batch.Busy() && until == (moment{}) {
					a.stderr.say("%s is not finished, so some files have no answers yet.", batch.Name)
				}
			}
			if since != (moment{}) {
				return a.diffMoments(ctx, db, args[0], since, until, format)
			}
			err := a.diff(db.Diff(ctx, args[0], optional(args, 1)), format)
			if len(args) > 1 {
				return err
			}
			// This is checked after the diff, since a prune may run at the same time.
			if batch, _ := db.Batch(ctx, args[0]); !batch.PrunedBefore.IsZero() {
				a.stderr.say("Changes up to %s may be left out, since their versions were pruned.", batch.PrunedBefore.Format(table.TimeLayout))
			}
			return err
		}),
	}
	since.addFlag(cmd, "since", "compare with the batch as it was at `TIME`")
	until.addEndFlag(cmd, "until", "with --since, compare up to `TIME` and not up to now")
	formatFlag(cmd, &format)
	return cmd
}

func (a *app) diffMoments(ctx context.Context, db *store.Store, batch string, since, until moment, format table.Format) error {
	from, _, err := since.find(ctx, db, batch)
	if err != nil {
		return err
	}
	to, _, err := until.find(ctx, db, batch)
	if err != nil {
		return err
	}
	if !to.IsZero() && to.Before(from) {
		return usagef("--until is %s, which is before --since, %s; swap them", to.Format(table.TimeLayout), from.Format(table.TimeLayout))
	}
	return a.diff(db.DiffBetween(ctx, batch, from, to), format)
}

func (a *app) diff(files iter.Seq2[store.FileDiff, error], format table.Format) error {
	out := record.NewListing(a.stdout, format, diffFields(format, store.FileDiff{}, solver.Change{}))
	differs := false
	for file, err := range files {
		if err == nil {
			differs, err = true, listChanges(out, format, file)
		}
		if err != nil && !differs {
			return err
		} else if err != nil {
			return problemsIf(differs, out.Close(err))
		}
	}
	if !differs && format == table.Table {
		a.stderr.say("No differences.")
		return nil
	}
	return problemsIf(differs, out.Close(nil))
}

// listChanges writes a row for each answer that changed, or else one for the file.
func listChanges(out *record.Listing, format table.Format, d store.FileDiff) error {
	listed := false
	if d.Old != nil && d.New != nil && d.Old.Result != nil && d.New.Result != nil {
		for change := range solver.Diff(d.Old.Result, d.New.Result) {
			if err := out.Add(diffFields(format, d, change)); err != nil {
				return err
			}
			listed = true
		}
	}
	if listed {
		return nil
	}
	return out.Add(diffFields(format, d, solver.Change{}))
}

func diffFields(format table.Format, d store.FileDiff, answer solver.Change) []record.Field {
	change := "changed"
	if d.Old == nil {
		change, d.Old = "added", &store.File{}
	}
	if d.New == nil {
		change, d.New = "removed", &store.File{}
	}
	movedFrom := ""
	if d.Old.SHA256 != d.New.SHA256 {
		movedFrom = d.New.MovedFrom
	}
	if movedFrom != "" && format == table.Table {
		change = "moved from " + movedFrom
	}
	fields := []record.Field{
		record.Text("path", d.Path), record.Text("change", change), record.IntOrNull("case_no", answer.Case),
		record.IntOrNull("pair_no", answer.Pair),
	}
	if format == table.Table {
		return append(fields, record.TextOrNull("old_answer", answer.Old), record.TextOrNull("new_answer", answer.New),
			record.TextOrNull("old_status", standing(d.Old)), record.TextOrNull("new_status", standing(d.New)))
	}
	return append(fields, []record.Field{
		record.TextOrNull("old", answer.Old), record.TextOrNull("new", answer.New),
		record.TextOrNull("old_state", d.Old.State), record.TextOrNull("new_state", d.New.State),
		record.TextOrNull("old_verdict", d.Old.Verdict), record.TextOrNull("new_verdict", d.New.Verdict),
		record.IntOrNull("old_version", d.Old.Version), record.IntOrNull("new_version", d.New.Version),
		record.TextOrNull("moved_from", movedFrom),
	}...)
}

// standing is the verdict of a solved file, and the state of any other.
func standing(f *store.File) string {
	if f.Version > 0 && f.State == "" {
		return "unknown"
	}
	return cmp.Or(string(f.Verdict), string(f.State))
}
