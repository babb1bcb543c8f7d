package cli

import (
	"context"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

func strictFlag(cmd *cobra.Command, strict *bool) {
	cmd.Flags().BoolVar(strict, "strict", false, "count a deviation from the contest's format as a problem: list it, and exit with 1")
}

// checkStrict refuses a check that would pass only because nothing is solved yet.
func checkStrict(strict, wait, dryRun bool) error {
	if strict && dryRun {
		return usagef("--dry-run solves nothing, so --strict has nothing to check; puzzleq solve --strict stores nothing either")
	}
	if strict && !wait {
		return usagef("--strict goes with --wait; or ask later, with puzzleq results BATCH --problems --strict")
	}
	return nil
}

// deviates reports whether --strict fails a batch. A file that was never examined cannot pass.
func deviates(b store.Batch) bool { return b.Deviating+b.Unexamined > 0 }

// failsStrict reports whether a file is anything but solved, right and in the contest's format.
func failsStrict(f store.File) bool {
	return f.State != store.Solved || f.Verdict == store.Mismatch || len(record.Deviations(f)) > 0
}

func (a *app) sayDeviations(path string, deviations []string) {
	for _, deviation := range deviations {
		a.stderr.say("%s: %s", path, deviation)
	}
}

func (a *app) suggestExamining(batch string) {
	a.stderr.say("Files that were %s cannot pass --strict. Examine them with: puzzleq retry %s --stale --wait", record.Unexamined, quote(batch))
}

// describeDeviations spells out those of the first few files of a batch, or of a run's scope in it. It needs there to be some.
func describeDeviations(ctx context.Context, p *page, db *store.Store, b store.Batch, run int) error {
	shown := min(b.Deviating, problemsShown)
	for f, err := range db.Files(ctx, store.Filter{Batch: b.Name, Scope: run, Deviating: true, Limit: int(shown)}) {
		if err != nil {
			return err
		}
		for _, deviation := range f.Deviations {
			p.line("%s: %s", f.Path, deviation)
		}
	}
	if b.Deviating > shown {
		p.line("... and %s more with deviations", humanize.Comma(b.Deviating-shown))
	}
	return nil
}
