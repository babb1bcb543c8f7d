package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A fileChoice is the flags that choose files for results and export.
type fileChoice struct {
	filter store.Filter
	run    runChoice
	asOf   moment
}

func (c *fileChoice) addFlags(cmd *cobra.Command) {
	flags, filter := cmd.Flags(), &c.filter
	choiceFlag(cmd, &filter.State, "state", "only files in this state", store.States()...)
	choiceFlag(cmd, &filter.Verdict, "verdict", "only files with this verdict", store.Verdicts()...)
	choiceFlag(cmd, &filter.Cause, "cause", "only files that failed this way", store.Causes()...)
	choiceFlag(cmd, &filter.Kind, "kind", "only files of this puzzle", solver.Kinds()...)
	flags.StringVar(&filter.Glob, "path", "", "only paths that match `GLOB`; letter case counts, and a GLOB without a slash matches file names")
	flags.BoolVar(&filter.Problems, "problems", false, "only invalid, failed and mismatched files; with --strict, also those that fail it")
	flags.BoolVar(&filter.Warned, "warnings", false, "only files that were answered with a warning")
	flags.BoolVar(&filter.Ours, "skip-others", false, "leave out inputs of other puzzles")
	flags.BoolVar(&filter.Missing, "missing", false, "only files that are no longer in the source")
	c.run.addFlag(cmd, "run", "only the files that one run added, changed or retried; `ID` is "+runForms)
	c.asOf.addEndFlag(cmd, "as-of", "the files as they were at `TIME`")
	positiveFlag(cmd, &filter.Limit, "limit", "take at most this many files")
	strictFlag(cmd, &filter.Strict)
}

// chooseFiles turns the flags into a filter, looking up the runs that they name. A zero batch means all batches.
func (a *app) chooseFiles(ctx context.Context, db *store.Store, batch store.Batch, c fileChoice) (_ store.Filter, err error) {
	if c.filter.Missing && batch.MissingUnknown {
		a.stderr.say("Which files are missing is not known until the batch is run again.")
	}
	if c.filter.AsOf, c.filter.Batch, err = c.asOf.find(ctx, db, batch.Name); err != nil {
		return c.filter, err
	}
	if c.filter.Batch != batch.Name {
		a.stderr.say("That run belongs to %s, so only that batch is listed.", quote(c.filter.Batch))
	}
	err = a.chooseRun(ctx, db, c.run, &c.filter)
	return c.filter, err
}

// warnIfPruned comes after the listing of a run, since a prune may go on beside that.
func (a *app) warnIfPruned(ctx context.Context, db *store.Store, filter store.Filter) {
	if filter.Run == 0 {
		return
	}
	if run, err := db.Run(ctx, "", filter.Run); err == nil && run.Pruned {
		a.stderr.say("Some versions of run %d were pruned, so they are not listed.", run.ID)
	}
}

func (a *app) chooseRun(ctx context.Context, db *store.Store, choice runChoice, filter *store.Filter) error {
	if choice == "" {
		return nil
	}
	run, err := choice.find(ctx, db, filter.Batch)
	if run.Removed > 0 {
		a.stderr.say("Run %d also removed %s; the SQL view history lists them, with removed_at.", run.ID, count(run.Removed, "file"))
	}
	switch run.Command {
	case "cancel":
		a.stderr.say("Run %d was a cancel, so it added and changed no file. List what it stopped with --state cancelled.", run.ID)
	case "pause", "resume":
		a.stderr.say("Run %d was a %s, so it added and changed no file.", run.ID, run.Command)
	}
	filter.Run = run.ID
	return err
}
