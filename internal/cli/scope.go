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
	if r.Run = run; r.Waited {
		r.Batch, err = await()
	} else {
		r.Batch, err = db.Batch(ctx, r.Name)
	}
	if r.batchFiles = r.Batch.Files; err == nil && r.scope == runScope {
		r.Batch, err = db.Scope(ctx, r.Batch, run)
	}
	return err
}

// scopedRun is the Scope of a [store.Filter] for the report's files.
func (r report) scopedRun() int {
	if r.scope == runScope {
		return r.Run
	}
	return 0
}

// inherited counts the files in the scope of a run that earlier, interrupted ones had queued.
func (r report) inherited() int64 {
	if r.scope != runScope || r.Tally == nil {
		return 0
	}
	return max(r.Batch.Files-r.Batch.Missing-r.Tally.New-r.Tally.Changed-r.Tally.Resumed, 0)
}
