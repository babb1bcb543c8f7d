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
	Enqueueing  BatchState = "enqueueing"  // a process is enqueueing into it
	Interrupted BatchState = "interrupted" // the last enqueue stopped before the end of its sources
	Unfinished  BatchState = "unfinished"  // files are still queued or running
	Finished    BatchState = "finished"    // every file has an outcome or was cancelled
)

// rateWindow is the period over which [Batch.Rate] is measured.
const rateWindow = 10 * time.Second

// A Batch is a named set of inputs. Its counts cover the current version of each path.
type Batch struct {
	Name string
	// Source is where the batch was first read from: an absolute path, the name of an upload, or empty for a stream.
	// The path is escaped as [File.Path] is.
	Source    string
	State     BatchState
	Paused    bool      // workers leave its queued files alone
	Priority  Priority  // of its waiting files, and of those added later
	CreatedAt time.Time // when it was first enqueued
	ActiveAt  time.Time // when it was last enqueued, or a file of it last finished
	// PrunedBefore is the time from which the history is complete, or zero if [Store.PruneVersions] has
	// deleted nothing.
	PrunedBefore time.Time

	// Files counts all inputs, and the others count those in each [State].
	Files, Queued, Running, Solved, Invalid, Failed, Cancelled int64
	// Matched and Mismatched count the solved files with that [Verdict], and Warned those with warnings.
	Matched, Mismatched, Warned int64
	// Deviating counts the solved files that depart from the contest's exact format, and Unexamined those for
	// which that is not known; see [File.Unexamined].
	Deviating, Unexamined int64
	// OtherProblems counts the invalid files that look like inputs of other puzzles.
	OtherProblems int64
	// Missing counts the files that are in the batch but no longer in its source.
	Missing int64
	// Unreadable counts the files and archives that could not be read to the end.
	Unreadable int64
	// Unpaired counts the expected answers without an input. That includes an answer that fits several inputs, and
	// several answers that fit one input. It also counts a changed input that was skipped because its expected answer
	// was not among the run's sources.
	Unpaired int64
	// Unanswered counts the solved files without an expected answer, but is 0 unless some file of the batch was
	// checked against one. Only [Store.Count] and [Store.Follow] set it.
	Unanswered int64
	// Settings says how the batch's sources are read. It is nil if the batch remembers no setting.
	Settings *Settings

	// MissingUnknown says that Missing is not known yet, because no run has read the whole source and marked the
	// missing files. A batch that an early release has stored starts out so.
	MissingUnknown bool

	// Rate is the files finished per second over the last 10 seconds, or 0 if the batch is idle or paused.
	Rate float64

	id int32
	// The runs that read sources are numbered from 1 in each batch (the column scan). These are the numbers of the
	// latest, and of the first that read its sources to the end.
	lastReading, firstWholeReading int32
}

// Settings are the options that a batch remembers, so that every run reads its sources the same way. Their text is
// escaped as [File.Path] is.
type Settings struct {
	Answers []string    // rules that name an input's expected answer
	Kind    solver.Kind // the puzzle that every input is read as; empty if each file's content decides
	Root    string      // the absolute path of the folder that the batch's paths are relative to
}

// Flags returns the settings as command-line flags, quoted for a shell.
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

// TimeLeft estimates how long the files enqueued so far will take to finish. It is 0 if Rate is 0.
func (b Batch) TimeLeft() time.Duration {
	if b.Rate == 0 {
		return 0
	}
	return time.Duration(float64(b.Files-b.Done()) / b.Rate * float64(time.Second))
}

// Batches lists every batch, sorted by name.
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

// BatchesOf returns the names of the batches that were read from an absolute path on disk. The path must be a source
// or a batch's root; a path inside a source finds nothing.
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

// Skipped counts a batch's skipped files by reason, the commonest reason first. It leaves out unreadable files.
func (s *Store) Skipped(ctx context.Context, batch Batch) ([]SkipCount, error) {
	return postgres.List[SkipCount](ctx, s.db(), "group skipped files", `
		SELECT reason, count(*), min(path) FROM _puzzleq.skip WHERE batch_id = $1 AND NOT unreadable GROUP BY reason ORDER BY 2 DESC, 1`, batch.id)
}

// Unreadable lists up to limit files and archives that could not be read to the end, sorted by path.
func (s *Store) Unreadable(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return postgres.List[Skip](ctx, s.db(), "list unreadable files", `
		SELECT path, reason, true, '' FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable ORDER BY path LIMIT $2`, batch.id, limit)
}

// Unpaired lists up to limit of the files that [Batch.Unpaired] counts, sorted by path.
func (s *Store) Unpaired(ctx context.Context, batch Batch, limit int) ([]Skip, error) {
	return postgres.List[Skip](ctx, s.db(), "list unpaired files", `
		SELECT path, reason, false, advice FROM _puzzleq.skip WHERE batch_id = $1 AND advice IS NOT NULL ORDER BY path LIMIT $2`, batch.id, limit)
}
