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

// conclude reads the batch, through await if the command waits, and keeps the counts of the files in the report's scope.
func (r *report) conclude(ctx context.Context, db *store.Store, run int, await func() (store.Batch, error)) (err error) {
	if r.run = run; r.waited {
		r.batch, err = await()
	} else {
		r.batch, err = db.Batch(ctx, r.name)
	}
	if r.batchFiles = r.batch.Files; err == nil && r.scope == runScope {
		r.batch, err = db.Scope(ctx, r.batch, run)
	}
	return err
}

// scopedRun is the Scope of a [store.Filter] for the report's files.
func (r report) scopedRun() int {
	if r.scope == runScope {
		return r.run
	}
	return 0
}

// inherited counts the files in the scope of a run that earlier, interrupted ones had queued.
func (r report) inherited() int64 {
	if r.scope != runScope || r.tally == nil {
		return 0
	}
	return max(r.batch.Files-r.batch.Missing-r.tally.New-r.tally.Changed-r.tally.Resumed, 0)
}
