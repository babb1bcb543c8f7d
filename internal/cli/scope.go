package cli

import (
	"context"
	"slices"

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

// conclude counts the files in the report's scope as the run has left them, after await if the command waits.
func (r *report) conclude(ctx context.Context, db *store.Store, run int, await func() (store.Batch, error)) (err error) {
	if r.Run = run; r.Waited {
		r.Batch, err = await()
	} else {
		r.Batch, err = db.Count(ctx, r.Name, store.Extent{LeftBy: run})
	}
	if r.batchFiles = r.Batch.Files; err == nil && r.scope == runScope {
		r.Batch, err = db.Count(ctx, r.Name, store.Extent{LeftBy: run, Scope: run})
	}
	return orPruned(r.Name, err)
}

// counted chooses the files whose outcomes the report counts.
func (r report) counted() store.Filter {
	filter := store.Filter{Batch: r.Name, LeftBy: r.Run, Present: true}
	if r.scope == runScope {
		filter.Scope = r.Run
	}
	return filter
}

// oldFaults lists the unreadable and unpaired files of earlier runs that count against one that has read sources.
func (r report) oldFaults() []store.Skip {
	if r.scope == runScope || !r.Waited {
		return nil
	}
	return r.Tally.OldFaults
}

// faults lists the unreadable and unpaired files in the scope of a run. A retry has none.
func (r report) faults() []store.Skip {
	if r.Tally == nil {
		return nil
	}
	return slices.Concat(r.Tally.Faults, r.oldFaults())
}

// inherited counts the files in the scope of a run that earlier ones had queued.
func (r report) inherited() int64 {
	if r.scope != runScope || r.Tally == nil {
		return 0
	}
	return max(r.Batch.Files-r.Batch.Missing-r.Tally.New-r.Tally.Changed-r.Tally.Resumed+r.pureMoves(), 0)
}

// pureMoves counts the new versions that are outside the scope of a run. A failure may have brought some of them in.
func (r report) pureMoves() (n int64) {
	if r.Tally == nil || r.Batch.Failed > 0 {
		return 0
	}
	for _, m := range r.Tally.Moves {
		countIf(&n, m.Pure)
	}
	return n
}
