package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A BatchState says how far a batch has come.
type BatchState string

// The states of a batch.
const (
	Enqueueing  BatchState = "enqueueing"
	Interrupted BatchState = "interrupted" // the last enqueue stopped before the end of its sources
	Unfinished  BatchState = "unfinished"
	Finished    BatchState = "finished"
)

// rateWindow is the past over which a batch's rate is taken.
const rateWindow = 10 * time.Second

// A Batch is a named set of paths, with counts of their current versions.
type Batch struct {
	Name      string
	State     BatchState
	Paused    bool      // workers leave its queued files alone
	Priority  Priority  // of its waiting files, and of those added later
	CreatedAt time.Time // when it was first enqueued
	ActiveAt  time.Time // when it was last enqueued, or a file of it last finished
	// PrunedBefore is the time from which its history is whole, or zero if no version was pruned.
	PrunedBefore time.Time

	Files, Queued, Running, Solved, Invalid, Failed, Cancelled int64 // all paths, and those in each state
	Matched, Mismatched, Warned                                int64 // of the solved
	Deviating, Unexamined                                      int64 // of the solved
	OtherProblems                                              int64 // of the invalid
	Missing                                                    int64 // files that the source lacks
	Unreadable                                                 int64 // files and archives that could not be read whole

	// MissingUnknown says that no whole reading has marked the missing files yet, as after an upgrade.
	MissingUnknown bool

	// Rate is the files finished a second of late, or 0 for a batch at rest.
	Rate float64

	id int32
	// Readings of the sources are numbered from 1. These are the latest, and the first that came to their end.
	lastReading, firstWholeReading int32
}

// Done returns how many files have an outcome or were cancelled.
func (b Batch) Done() int64 { return b.Files - b.Queued - b.Running }

// Busy reports whether files are still being enqueued, queued or solved.
func (b Batch) Busy() bool {
	return b.State == Enqueueing || b.State == Unfinished || b.Done() < b.Files
}

// TimeLeft estimates the wait for the files enqueued so far. It is 0 if there is no rate.
func (b Batch) TimeLeft() time.Duration {
	if b.Rate == 0 {
		return 0
	}
	return time.Duration(float64(b.Files-b.Done()) / b.Rate * float64(time.Second))
}

// Batches lists every batch by name.
func (s *Store) Batches(ctx context.Context) ([]Batch, error) { return s.batches(ctx, `true`) }

// Batch returns the named batch, or [ErrNotFound].
func (s *Store) Batch(ctx context.Context, name string) (Batch, error) {
	if postgres.RefusesText(name) {
		return Batch{}, postgres.NoBatch(name)
	}
	found, err := s.batches(ctx, `b.name = $2`, name)
	if err != nil {
		return Batch{}, err
	}
	if len(found) == 0 {
		return Batch{}, postgres.NoBatch(name)
	}
	return found[0], nil
}

func (s *Store) batches(ctx context.Context, condition string, args ...any) (found []Batch, err error) {
	err = s.db().Read(ctx, "read batches", func(tx pgx.Tx) error {
		found, err = postgres.Collect(ctx, tx, scanBatch, `
			SELECT b.id, b.scan, coalesce(b.first_sealed_scan, b.scan), b.name, b.state, steered.paused, steered.priority, b.created_at, b.active_at,
			       b.files, b.queued, b.running, b.solved, b.invalid, b.failed, b.cancelled, b.matched, b.mismatched, b.warned,
			       b.deviating, b.unexamined, b.other_problems, b.unreadable, coalesce(b.missing, 0), b.missing IS NULL, b.pruned_before,
			       CASE WHEN NOT steered.paused AND (b.state = 'enqueueing' OR b.queued + b.running > 0) THEN (
			           SELECT coalesce(sum(p.files) / greatest(extract(epoch FROM now() - min(p.started_at)), 0.1), 0)::float8
			           FROM _puzzleq.pack p WHERE p.batch_id = b.id AND p.state = 'done' AND p.finished_at > now() - $1::interval)
			       ELSE 0 END
			FROM _puzzleq.batch_state b JOIN _puzzleq.batch steered USING (id) WHERE `+condition+` ORDER BY b.name`, append([]any{rateWindow}, args...)...)
		return err
	})
	return found, err
}

func scanBatch(row pgx.CollectableRow) (b Batch, err error) {
	err = row.Scan(&b.id, &b.lastReading, &b.firstWholeReading, &b.Name, &b.State, &b.Paused, &b.Priority, &b.CreatedAt, &b.ActiveAt,
		&b.Files, &b.Queued, &b.Running, &b.Solved, &b.Invalid, &b.Failed, &b.Cancelled,
		&b.Matched, &b.Mismatched, &b.Warned, &b.Deviating, &b.Unexamined, &b.OtherProblems,
		&b.Unreadable, &b.Missing, &b.MissingUnknown, orZero(&b.PrunedBefore), &b.Rate)
	return b, err
}

// Skipped groups by reason the files of a batch that were passed over, apart from the unreadable.
func (s *Store) Skipped(ctx context.Context, batch Batch) ([]SkipCount, error) {
	return postgres.List[SkipCount](ctx, s.db(), "group skipped files", `
		SELECT reason, count(*), min(path) FROM _puzzleq.skip WHERE batch_id = $1 AND NOT unreadable GROUP BY reason ORDER BY 2 DESC, 1`, batch.id)
}

// Unreadable lists the first files and archives, by path, that the batch's last enqueue could not read whole.
func (s *Store) Unreadable(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return postgres.List[Skip](ctx, s.db(), "list unreadable files", `
		SELECT path, reason, true FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable ORDER BY path LIMIT $2`, batch.id, limit)
}
