package cli

import (
	"context"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

func strictFlag(cmd *cobra.Command, strict *bool) {
	cmd.Flags().BoolVar(strict, "strict", false, "also fail if a file departs from the contest's format, or has no expected answer while other inputs have one")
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

// failsStrict reports whether a file that is not missing is anything but solved, right and in the contest's format.
func failsStrict(f store.File) bool {
	return !f.Missing && (f.State != store.Solved || f.Verdict == store.Mismatch || f.Unanswered || len(record.Deviations(f)) > 0)
}

// describeUnanswered names the first few inputs that lack an expected answer where others have one.
func describeUnanswered(ctx context.Context, p *page, db *store.Store, b store.Batch, filter store.Filter, strict bool) error {
	if b.Unanswered == 0 {
		return nil
	}
	var paths []string
	filter.Verdict, filter.Limit = store.Unchecked, int(min(b.Unanswered, problemsShown))
	for f, err := range db.Files(ctx, filter) {
		if err != nil {
			return err
		}
		paths = append(paths, f.Path)
	}
	p.item("Unchecked", unansweredText(b.Unanswered, paths, strict))
	return nil
}

func unansweredText(inputs int64, firstPaths []string, strict bool) string {
	text := count(inputs, "input") + " without an expected answer " + examples(inputs, firstPaths...)
	if !strict {
		text += "; --strict would fail on that"
	}
	return text
}

func (a *app) sayDeviations(path string, deviations []string) {
	for _, deviation := range deviations {
		a.stderr.say("%s: %s", path, deviation)
	}
}

func (a *app) suggestExamining(batch string) {
	a.stderr.say("Files that were %s cannot pass --strict. Examine them with: puzzleq retry %s --stale --wait", record.Unexamined, quote(batch))
}

// describeDeviations lists the deviations of the first few files that pass the filter. b.Deviating must be above zero.
func describeDeviations(ctx context.Context, p *page, db *store.Store, b store.Batch, filter store.Filter) error {
	shown := min(b.Deviating, problemsShown)
	filter.Deviating, filter.Limit = true, int(shown)
	for f, err := range db.Files(ctx, filter) {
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
