package store

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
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
	Name string
	// Source is what it was first read from: an escaped absolute path, the name of an upload, or nothing for a stream.
	Source    string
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
	Unpaired                                                   int64 // expected answers that no input took, or that have two readings
	// Unanswered counts the unchecked files, if any other has an expected answer. Only [Store.Count] sets it.
	Unanswered int64
	// Settings says how its sources are read. It is nil if no flag says so.
	Settings *Settings

	// MissingUnknown says that no whole reading has marked the missing files yet, as after an upgrade.
	MissingUnknown bool

	// Rate is the files finished a second of late, or 0 for a batch at rest.
	Rate float64

	id int32
	// Readings of the sources are numbered from 1. These are the latest, and the first that came to their end.
	lastReading, firstWholeReading int32
}

// Settings are the flags that a batch remembers, so that each run reads its sources alike. They are escaped as paths are.
type Settings struct {
	Answers []string
	Kind    solver.Kind
	Root    string // an absolute path
}

// Flags spells the settings as on a command line.
func (s *Settings) Flags() string {
	var flags []string
	add := func(name, value string) {
		if value != "" {
			flags = append(flags, "--"+name+" "+label.ShellQuote(value))
		}
	}
	for _, rule := range s.Answers {
		add("answers", rule)
	}
	add("kind", string(s.Kind))
	add("root", s.Root)
	return strings.Join(flags, " ")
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
func (s *Store) Batches(ctx context.Context) (found []Batch, err error) {
	err = s.db().Read(ctx, "read batches", func(tx pgx.Tx) error {
		found, err = queryBatches(ctx, tx, `true`)
		return err
	})
	return found, err
}

// Batch returns the named batch, or [ErrNotFound].
func (s *Store) Batch(ctx context.Context, name string) (b Batch, err error) {
	err = s.db().Read(ctx, "read batches", func(tx pgx.Tx) error {
		b, err = queryBatch(ctx, tx, name)
		return err
	})
	return b, err
}

// BatchesOf names the batches that were read from an absolute path on disk. A part of a source names none.
func (s *Store) BatchesOf(ctx context.Context, path string) (names []string, err error) {
	path = label.Escape(path)
	err = s.db().Read(ctx, "find the batches of a source", func(tx pgx.Tx) error {
		names, err = postgres.Collect(ctx, tx, pgx.RowTo[string], `
			SELECT name FROM _puzzleq.batch WHERE name IS NOT NULL AND (origin = $1 OR root = $2 OR $2 = ANY (bases)) ORDER BY name`, label.Shorten(path), path)
		return err
	})
	return names, err
}

func queryBatch(ctx context.Context, tx pgx.Tx, name string) (Batch, error) {
	if postgres.RefusesText(name) {
		return Batch{}, postgres.NoBatch(name)
	}
	found, err := queryBatches(ctx, tx, `b.name = $2`, name)
	if len(found) == 0 {
		return Batch{}, cmp.Or(err, postgres.NoBatch(name))
	}
	return found[0], err
}

func queryBatches(ctx context.Context, tx pgx.Tx, condition string, args ...any) ([]Batch, error) {
	return postgres.Collect(ctx, tx, scanBatch, `
		SELECT b.id, b.scan, coalesce(b.first_sealed_scan, b.scan), b.name, steered.origin, b.state, steered.paused, steered.priority, b.created_at, b.active_at,
		       b.files, b.queued, b.running, b.solved, b.invalid, b.failed, b.cancelled, b.matched, b.mismatched, b.warned,
		       b.deviating, b.unexamined, b.other_problems, b.unreadable, coalesce(b.missing, 0), b.missing IS NULL, b.pruned_before,
		       b.unpaired, steered.answers, coalesce(steered.kind, ''), coalesce(steered.root, ''),
		       CASE WHEN NOT steered.paused AND (b.state = 'enqueueing' OR b.queued + b.running > 0) THEN (
		           SELECT coalesce(sum(p.files) / greatest(extract(epoch FROM now() - min(p.started_at)), 0.1), 0)::float8
		           FROM _puzzleq.pack p WHERE p.batch_id = b.id AND p.state = 'done' AND p.finished_at > now() - $1::interval)
		       ELSE 0 END
		FROM _puzzleq.batch_state b JOIN _puzzleq.batch steered USING (id) WHERE `+condition+` ORDER BY b.name`, append([]any{rateWindow}, args...)...)
}

func scanBatch(row pgx.CollectableRow) (b Batch, err error) {
	var s Settings
	err = row.Scan(&b.id, &b.lastReading, &b.firstWholeReading, &b.Name, &b.Source, &b.State, &b.Paused, &b.Priority, &b.CreatedAt, &b.ActiveAt,
		&b.Files, &b.Queued, &b.Running, &b.Solved, &b.Invalid, &b.Failed, &b.Cancelled,
		&b.Matched, &b.Mismatched, &b.Warned, &b.Deviating, &b.Unexamined, &b.OtherProblems,
		&b.Unreadable, &b.Missing, &b.MissingUnknown, orZero(&b.PrunedBefore), &b.Unpaired, &s.Answers, (*string)(&s.Kind), &s.Root, &b.Rate)
	if s.Flags() != "" {
		b.Settings = &s
	}
	return b, err
}

// Skipped groups by reason the files of a batch that were passed over, apart from the unreadable.
func (s *Store) Skipped(ctx context.Context, batch Batch) ([]SkipCount, error) {
	return postgres.List[SkipCount](ctx, s.db(), "group skipped files", `
		SELECT reason, count(*), min(path) FROM _puzzleq.skip WHERE batch_id = $1 AND NOT unreadable GROUP BY reason ORDER BY 2 DESC, 1`, batch.id)
}

// Unreadable lists the first files and archives, by path, that could not be read whole.
func (s *Store) Unreadable(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return postgres.List[Skip](ctx, s.db(), "list unreadable files", `
		SELECT path, reason, true, '' FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable ORDER BY path LIMIT $2`, batch.id, limit)
}

// Unpaired lists the first of the files, by path, that [Batch.Unpaired] counts.
func (s *Store) Unpaired(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return postgres.List[Skip](ctx, s.db(), "list unpaired files", `
		SELECT path, reason, false, advice FROM _puzzleq.skip WHERE batch_id = $1 AND advice IS NOT NULL ORDER BY path LIMIT $2`, batch.id, limit)
}
