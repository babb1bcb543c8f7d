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
}

func (c *fileChoice) addFlags(cmd *cobra.Command) {
	flags, filter := cmd.Flags(), &c.filter
	choiceFlag(cmd, &filter.State, "state", "only files in this state", store.States()...)
	choiceFlag(cmd, &filter.Verdict, "verdict", "only files with this verdict", store.Match, store.Mismatch, store.Unchecked)
	choiceFlag(cmd, &filter.Cause, "cause", "only files that failed this way", store.Causes()...)
	choiceFlag(cmd, &filter.Kind, "kind", "only files of this kind", solver.Kinds()...)
	flags.StringVar(&filter.Glob, "path", "", "only paths that match `GLOB`, in its letter case; one without a slash matches base names")
	flags.BoolVar(&filter.Problems, "problems", false, "only what needs a person: invalid, failed and mismatched files; with --strict, also those that deviate")
	flags.BoolVar(&filter.Warned, "warnings", false, "only files that were answered with a warning")
	flags.BoolVar(&filter.Ours, "skip-others", false, "leave out the inputs of other problems")
	flags.BoolVar(&filter.Missing, "missing", false, "only files that the last whole reading of the source lacked")
	c.run.addFlag(cmd, "run", "only the versions that the run with this `ID`, or the last, made or queued again")
	timeFlag(cmd, &filter.AsOf, "as-of", "the files as they stood at `TIME`")
	positiveFlag(cmd, &filter.Limit, "limit", "take at most this many files")
	strictFlag(cmd, &filter.Strict)
}

// chooseFiles checks the batch, which may be "" for all, and looks up the run.
func (a *app) chooseFiles(ctx context.Context, db *store.Store, name string, c fileChoice) (store.Filter, error) {
	if c.filter.Batch = name; name != "" {
		batch, err := findBatch(ctx, db, name)
		if err != nil {
			return c.filter, err
		}
		if c.filter.Missing && batch.MissingUnknown {
			a.stderr.say("Which files are missing is not known until the batch is run again.")
		}
	}
	err := a.chooseRun(ctx, db, c.run, &c.filter)
	return c.filter, err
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
	switch run.Command {
	case "cancel":
		a.stderr.say("Run %d was a cancel, which makes no version. See what it left with --state cancelled.", run.ID)
	case "pause", "resume":
		a.stderr.say("Run %d was a %s, which makes no version.", run.ID, run.Command)
	}
	filter.Run = run.ID
	return err
}
