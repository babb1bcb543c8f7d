package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/store"
)

// A scope is what a summary and its exit status cover.
type scope string

const (
	batchScope scope = "batch"
	runScope   scope = "run"
)

func (s *scope) addFlag(cmd *cobra.Command) {
	*s = batchScope
	choiceFlag(cmd, s, "scope", "what the summary and the exit status cover", batchScope, runScope)
}

// narrow leaves in the report's counts only the files in its scope.
func (r *report) narrow(ctx context.Context, db *store.Store) (err error) {
	if r.batchFiles = r.batch.Files; r.scope != runScope {
		return nil
	}
	r.batch, err = db.Scope(ctx, r.batch, r.run)
	return err
}

// filter chooses the files in the report's scope.
func (r report) filter() store.Filter {
	if r.scope == runScope {
		return store.Filter{Batch: r.name, Scope: r.run}
	}
	return store.Filter{Batch: r.name}
}

// inherited counts the files in the scope of a run that earlier, interrupted ones had queued.
func (r report) inherited() int64 {
	if r.scope != runScope || r.tally == nil {
		return 0
	}
	return max(r.batch.Files-r.batch.Missing-r.tally.New-r.tally.Changed-r.tally.Resumed, 0)
}
