package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

// A Scope is the files that a report counts.
type Scope string

// The scopes, as --scope names them.
const (
	WholeBatch Scope = "batch"
	ThisRun    Scope = "run"
)

// A Report is what run, enqueue and retry have found at their end.
type Report struct {
	record.Report  // its Batch has the counts of the scope
	Scope          Scope
	Strict, Synced bool
	BatchFiles     int64 // of the whole batch, whatever the scope
	Settings       store.Settings
}

// Conclude counts the files in the scope as the run has left them. If r.Waited is set, it calls await first.
func (r *Report) Conclude(ctx context.Context, db *store.Store, run int, await Await) (err error) {
	if r.Run = run; r.Waited {
		r.Batch, err = await(ctx, r.Name, run)
	} else {
		r.Batch, err = db.Count(ctx, r.Name, store.Extent{LeftBy: run})
	}
	if r.BatchFiles = r.Batch.Files; err == nil && r.Scope == ThisRun {
		r.Batch, err = db.Count(ctx, r.Name, store.Extent{LeftBy: run, Scope: run})
	}
	return OrPruned(r.Name, err)
}

// HasProblems reports whether the run fails, which for a command is exit status 1.
func (r Report) HasProblems() bool {
	b := r.Batch
	if r.Tally != nil || r.Scope == ThisRun {
		b.Unreadable, b.Unpaired = 0, 0 // Faults has this run's own; a later run may have changed the batch's
	}
	if r.Scope == ThisRun {
		b.State = store.Finished
	}
	return r.FoundNothing() || len(r.Faults()) > 0 || r.Waited && BatchFails(b, r.Strict)
}

// BatchFails reports whether anything in a finished batch is other than solved and right. It takes what [store.Store.Count] gives.
// Under strict, a file that was never examined for deviations cannot pass.
func BatchFails(b store.Batch, strict bool) bool {
	return ProblemCount(b) > 0 || b.State == store.Interrupted || strict && b.Deviating+b.Unexamined+b.Unanswered > 0
}

// ProblemCount counts the files that make a batch fail.
func ProblemCount(b store.Batch) int64 {
	return b.Invalid + b.Failed + b.Mismatched + b.Cancelled + b.Unreadable + b.Unpaired
}

// Counted chooses the files whose outcomes the report counts.
func (r Report) Counted() store.Filter {
	filter := store.Filter{Batch: r.Name, LeftBy: r.Run, Present: true}
	if r.Scope == ThisRun {
		filter.Scope = r.Run
	}
	return filter
}

// Faults lists the unreadable files and unused answers that count against the run. A retry reads no source, and has none.
func (r Report) Faults() []store.Skip {
	if r.Tally == nil {
		return nil
	}
	return slices.Concat(r.Tally.Faults, r.OldFaults())
}

// OldFaults lists those of Faults that earlier runs found, in sources that this run did not read.
func (r Report) OldFaults() []store.Skip {
	if r.Scope == ThisRun || !r.Waited {
		return nil
	}
	return r.Tally.OldFaults
}

// Inherited counts the files in the scope of a run that earlier runs had queued.
func (r Report) Inherited() int64 {
	if r.Scope != ThisRun || r.Tally == nil {
		return 0
	}
	return max(r.Batch.Files-r.Batch.Missing-r.Tally.New-r.Tally.Changed-r.Tally.Resumed+r.OnlyMoved(), 0)
}

// OnlyMoved counts the new versions that the scope of a run leaves out, since only their path has changed.
// It gives 0 if a file has failed, because a moved file that fails enters the scope.
func (r Report) OnlyMoved() (n int64) {
	if r.Tally == nil || r.Batch.Failed > 0 {
		return 0
	}
	for _, m := range r.Tally.Moves {
		if m.Pure {
			n++
		}
	}
	return n
}

// OrPruned explains why a batch that was found a moment ago is not found. The new error is no [store.ErrNotFound], which would mean wrong usage.
func OrPruned(batch string, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("batch %q was pruned while this command was waiting for it, so its result is not known", batch)
	}
	return err
}
