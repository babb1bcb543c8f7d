package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func scopeFlag(cmd *cobra.Command, scope *runner.Scope) {
	*scope = runner.WholeBatch
	choiceFlag(cmd, scope, "scope", "count the whole batch in the summary and the exit status, or only what this run adds or changes", runner.WholeBatch, runner.ThisRun)
}

func (a *app) summarize(ctx context.Context, db *store.Store, r runner.Report, format table.Format) (err error) {
	switch format {
	case table.Table:
		err = a.writeSummary(ctx, db, r)
	case junitFormat:
		err = a.writeTestReport(ctx, db, r)
	default:
		err = record.WriteOne(a.stdout, format, r.Fields())
	}
	if err == nil && format != table.Table {
		for _, line := range faultLines(r) {
			a.stderr.say("%s", line)
		}
	}
	if err == nil && r.Strict && r.Batch.Unexamined > 0 {
		a.suggestExamining(r.Name)
	}
	if err == nil {
		a.suggestNext(ctx, db, r)
	}
	return problemsIf(r.HasProblems(), runner.OrPruned(r.Name, err))
}
