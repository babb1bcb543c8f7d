package store

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/intake"
)

// A Batch is a named set of paths. It has Name, State, Paused, Priority, CreatedAt and
// ActiveAt, and counts of its current versions: Files, one for each [State], and of the
// solved, Matched, Mismatched, Warned, Deviating and Unexamined, and of the invalid, OtherProblems.
// Missing counts the files that the source lacks, unless MissingUnknown. Unreadable counts what
// could not be read whole, and Rate the files finished a second. Its history is whole from
// PrunedBefore on. Its methods are Done, Busy and TimeLeft.
type Batch = catalog.Batch

// A BatchState says how far a batch has come.
type BatchState = catalog.BatchState

// The states of a batch.
const (
	Enqueueing  = catalog.Enqueueing
	Interrupted = catalog.Interrupted // the last enqueue stopped before the end of its sources
	Unfinished  = catalog.Unfinished
	Finished    = catalog.Finished
)

// Batches lists every batch by name.
func (s *Store) Batches(ctx context.Context) ([]Batch, error) { return s.reader().Batches(ctx) }

// Batch returns the named batch, or [ErrNotFound].
func (s *Store) Batch(ctx context.Context, name string) (Batch, error) {
	return s.reader().Batch(ctx, name)
}

// Wait returns the named batch once it is no longer Busy, or [ErrNotFound]. It solves nothing, so it
// goes on while the batch is paused or has no worker. If ctx ends first, it returns the batch as last read, with ctx's error.
func (s *Store) Wait(ctx context.Context, batch string) (Batch, error) {
	return s.reader().Wait(ctx, batch, func(Batch) error { return nil })
}

// A Tally accounts for every file that one enqueue met. Inputs are New, Changed
// or Unchanged; other files are expected Answers, Skipped or Unreadable. Resumed
// counts cancelled files that were queued again, Left the paths that stay though they were
// not met as inputs, and Removed those taken out of the batch. MissingPaths names those
// of Left that the source lacks, and RemovedPaths those of Removed. OtherProblems counts the
// inputs that look like another problem's. Unpaired counts the skipped files that look
// like our judge's output and found no input; FirstUnpaired is the path of one.
type Tally = intake.Tally

// A SkipCount is how many Files were passed over for one Reason, with the FirstPath among them.
type SkipCount = intake.SkipCount

// Skipped groups by reason the files of a batch that were passed over, apart from the unreadable.
func (s *Store) Skipped(ctx context.Context, batch Batch) ([]SkipCount, error) {
	return s.reader().Skipped(ctx, batch)
}

// A Skip is the Path of a file that was passed over, the Reason, and whether it was Unreadable.
type Skip = intake.Skip

// Unreadable lists the first files and archives, by path, that the batch's last enqueue could not read whole.
func (s *Store) Unreadable(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return s.reader().Unreadable(ctx, batch, limit)
}

// A FailureCount is how many Files of a Batch failed of one Cause, with the FirstPath and its FirstReason.
type FailureCount = catalog.FailureCount

// Failures groups the failed files of a batch, or of every batch for "", by cause.
func (s *Store) Failures(ctx context.Context, batch string) ([]FailureCount, error) {
	return s.reader().Failures(ctx, batch)
}

// A Worker is a live worker process: its Name, Concurrency, StartedAt, how many
// files it has Running, any Trouble that keeps it from working, and the Batch if it keeps to one.
type Worker = catalog.Worker

// Workers lists the live workers by name.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) { return s.reader().Workers(ctx) }

// A Backlog is the unfinished work of all batches: Packs, the files Queued and
// Running, the OldestWait of a pack that is due, the live Producers, and
// whether Postgres is ReadOnly for this login. What a pause holds is left out of those; Paused counts its files.
type Backlog = catalog.Backlog

// Backlog measures the unfinished work.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) { return s.reader().Backlog(ctx) }
