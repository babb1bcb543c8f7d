package store

import (
	"context"
	"time"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store/internal/prune"
)

// A Policy says how any worker treats the files enqueued under it: their
// Priority, the Timeout of one try at one file, and MaxAttempts. Zero fields take their defaults.
// A Priority becomes the batch's, and so moves its waiting files; the default is the one that the batch has.
type Policy = pack.Policy

// Defaults of a [Policy].
const (
	DefaultTimeout     = pack.DefaultTimeout
	DefaultMaxAttempts = pack.DefaultMaxAttempts
)

// A Priority orders batches: a worker takes all higher work first.
type Priority = pack.Priority

// The priorities.
const (
	High   = pack.High
	Normal = pack.Normal
	Low    = pack.Low
)

// RetryOptions chooses the files to queue again, and their Policy. The zero value
// chooses every failed and cancelled file; Paths and Cause narrow that. All
// chooses solved and invalid files too, and gives each chosen file a new version.
// Stale does so for what an older solver has answered. DryRun only counts.
// The Caller is recorded with the run.
type RetryOptions = pack.RetryOptions

// A Ticket is a task, which tells workers of a pack of files through Redis.
type Ticket = pack.Task

// Retry queues files again from their stored bytes, and returns how many.
// Unfinished files are left as they are. It needs no Redis: pass nil for dispatch,
// and workers find the files within seconds. To tell them at once, use enqueue.Retry.
func (s *Store) Retry(ctx context.Context, batch string, options RetryOptions, dispatch func([]Ticket)) (int64, error) {
	run, files, err := pack.Retry(ctx, s.db(), batch, options, dispatch)
	if err != nil {
		return files, err
	}
	return files, run.Finish(ctx, s.db())
}

// Cancel stops a batch's unfinished files, and its producer if it has one. It
// returns how many files it cancelled. Workers notice within seconds, and what
// they finish meanwhile is not recorded.
func (s *Store) Cancel(ctx context.Context, batch string) (int64, error) {
	return s.CancelWith(ctx, batch, CancelOptions{})
}

// CancelOptions has the Caller, which is recorded with the run. With Paths, only those are cancelled, and a producer goes on.
type CancelOptions = pack.CancelOptions

// CancelWith is [Store.Cancel] with options.
func (s *Store) CancelWith(ctx context.Context, batch string, options CancelOptions) (int64, error) {
	_, files, err := pack.Cancel(ctx, s.db(), batch, options)
	return files, err
}

// Pause keeps workers from starting on a batch's queued files, also those that are added
// later, until enqueue.Resume. What they hold is finished or handed back, at no cost of an attempt.
func (s *Store) Pause(ctx context.Context, batch string, caller Caller) error {
	return pack.Pause(ctx, s.db(), batch, caller)
}

// Prune deletes batches with their whole history, and the stored bytes that no
// other batch uses. A batch that is being enqueued, or has been since it was
// read, stays: the others go, and the error is [ErrBusy]. A batch vanishes at
// once; its rows go in short transactions, and any later call finishes what an
// interrupted one left.
func (s *Store) Prune(ctx context.Context, batches []Batch) error {
	return prune.Batches(ctx, s.db(), batches)
}

// PruneVersions deletes the versions that were superseded or removed longer ago than age,
// and the stored bytes that only they used. It returns how many. Current versions and runs
// stay. A question about a time when a deleted version was current then gets [ErrPruned].
// It is safe beside producers and workers, and a later call finishes an interrupted one.
func (s *Store) PruneVersions(ctx context.Context, batch Batch, age time.Duration) (int64, error) {
	return prune.Versions(ctx, s.db(), batch, age)
}

// OldVersions counts what [Store.PruneVersions] would delete.
func (s *Store) OldVersions(ctx context.Context, batch Batch, age time.Duration) (int64, error) {
	return prune.CountVersions(ctx, s.db(), batch, age)
}
