package store

import (
	"context"
	"iter"
	"time"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/ledger"
)

// A File is one version of a path, as the view history has it. What is NULL there is zero here.
//
//	Batch, Path, Version, Current              which version it is
//	Run, Reason, Missing                       what made it and why, and whether the source lacks it
//	Kind, KindForced, SHA256, Size, Data       the input; Data only where asked for
//	State, Cases, Warnings, Result             what solving gave; Result only where asked for
//	Deviations, Unexamined                     how it departs from the contest's format, or that this was not recorded
//	Verdict, ExpectedPath, Difference          how that compares with the expected answer
//	ExpectedSHA256, Comparison                 what it is compared with, and how strictly
//	Error, ErrorLine, ErrorColumn, Cause       why it is invalid or failed
//	OtherProblem                               it is invalid, and looks like another problem's input
//	Attempts, Worker, SolverVersion            who solved it
//	EnqueuedAt, FinishedAt, SolveTime          when
//	SupersededAt, RemovedAt                    when it ceased to be current
type File = catalog.File

// A Reason is why a version exists: "new", "input changed", "answer changed", "kind changed", "retry" or "restored".
type Reason = ledger.Reason

// A State says how far a file has come.
type State = ledger.State

// The states of a file.
const (
	Queued    = ledger.Queued
	Running   = ledger.Running
	Solved    = ledger.Solved
	Invalid   = ledger.Invalid // the file's own fault; never retried
	Failed    = ledger.Failed  // see [Cause]
	Cancelled = ledger.Cancelled
)

// States returns every state of a file.
func States() []State { return []State{Queued, Running, Solved, Invalid, Failed, Cancelled} }

// A Verdict says how a solved file compares with its expected answer.
type Verdict = ledger.Verdict

// The verdicts.
const (
	Match     = ledger.Match
	Mismatch  = ledger.Mismatch
	Unchecked = ledger.Unchecked // it has no expected answer
)

// A Cause is why a try at a file failed.
type Cause = ledger.Cause

// The causes.
const (
	Timeout = ledger.Timeout
	Panic   = ledger.Panic   // a defect: the solver panicked, or Postgres refused its result
	Crash   = ledger.Crash   // the worker died with nothing else running
	Damaged = ledger.Damaged // the stored bytes fail their checksum
)

// Causes returns every cause that a file can fail of.
func Causes() []Cause { return ledger.Causes() }

// A Filter chooses files. A zero field chooses all.
//
//	Batch, State, Verdict, Cause, Kind   only files with this value
//	Problems   only invalid and failed files, and mismatches
//	Strict     to Problems, add the files with Deviations and the Unexamined
//	Warned     only solved files with warnings
//	Deviating  only solved files with deviations
//	Ours       no files with OtherProblem
//	Others     only those
//	Missing    only files that the source lacks
//	AsOf       the files as they stood then, or [ErrPruned]
//	Run        the versions that this run made or was the last to queue, current or not
//	Scope      the current ones among those, and among those of the interrupted runs whose work it finished
//	Glob       whole paths, or base names if it has no slash; it knows *, **, ?, [a-z] and {a,b}
//	Search     a part of the path, or whole names in it with *, ** and ?, as in week?/*.in.
//	           Case and Unicode composition do not matter, and a backslash also stands for a slash
//	After      only paths that sort after this one, byte by byte
//	Limit      at most this many
//	Results    fill in each file's Result
//	Data       fill in each solved file's Data, which stays nil if damaged; this may take a temporary file
type Filter = catalog.Filter

// Files yields the files that pass the filter, by batch and path. It
// reads a page at a time, so it needs neither much memory nor a long transaction.
// After an error it yields nothing more.
func (s *Store) Files(ctx context.Context, filter Filter) iter.Seq2[File, error] {
	return s.reader().Files(ctx, filter)
}

// File returns one version of a path with its Result; version 0 is the latest.
func (s *Store) File(ctx context.Context, batch, path string, version int) (File, error) {
	return s.reader().File(ctx, batch, path, version)
}

// Versions lists every version of a path, oldest first and without Result. The last is the current one, unless the path has left the batch.
func (s *Store) Versions(ctx context.Context, batch, path string) ([]File, error) {
	return s.reader().Versions(ctx, batch, path)
}

// Input returns a file's exact bytes, or [ErrNotFound] if it was too large to store.
func (s *Store) Input(ctx context.Context, file File) ([]byte, error) {
	return s.reader().Input(ctx, file)
}

// Expected returns the exact bytes of a file's expected answer, or [ErrNotFound] if it has none.
func (s *Store) Expected(ctx context.Context, file File) ([]byte, error) {
	return s.reader().Expected(ctx, file)
}

// An Attempt is one try at a file: its Number, Worker, StartedAt, FinishedAt and
// Error, and whether it Counted toward the limit. Its Outcome is "solved",
// "invalid", a [Cause], or "lost" if the worker vanished.
type Attempt = catalog.Attempt

// Attempts lists the tries at one version of a file, oldest first.
func (s *Store) Attempts(ctx context.Context, file File) ([]Attempt, error) {
	return s.reader().Attempts(ctx, file)
}

// A FileDiff is a Path whose state, verdict or result differs between the files
// Old and New. Old is nil for a path that was added, and New for one that was removed.
type FileDiff = catalog.FileDiff

// Diff yields, by path, how the batch named after differs from the one named
// before. If after is empty, it compares each current version in before with the
// version it replaced, counts as added what came after the first enqueue that ran to its end,
// and as removed what has left the batch. It passes over a version whose predecessor was pruned.
func (s *Store) Diff(ctx context.Context, before, after string) iter.Seq2[FileDiff, error] {
	return s.reader().Diff(ctx, before, after)
}

// DiffSince yields, by path, how a batch differs from what it was at a time, or [ErrPruned].
func (s *Store) DiffSince(ctx context.Context, batch string, then time.Time) iter.Seq2[FileDiff, error] {
	return s.reader().DiffSince(ctx, batch, then)
}
