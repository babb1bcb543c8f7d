package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Run is one command applied to a batch. It mirrors a row of the SQL view runs; a NULL there is a zero value here.
type Run struct {
	ID        int // a later run has a higher one
	Batch     string
	Command   string   // run, enqueue, retry, cancel, pause or resume
	StartedBy string   // user and host
	Note      string   // see [Caller]
	Sources   []string // the first 100 that it read
	// FinishedAt is zero while the run goes on, or if it was interrupted.
	StartedAt, FinishedAt time.Time
	// These count files. For a retry or a cancel, Changed counts the files that it queued again or cancelled.
	Added, Changed, Unchanged, Missing, Removed int64
	// Sealed says that the run came to the end of its sources. Unchanged and Missing are known only then.
	Sealed bool
	// Pruned says that [Store.PruneVersions] has deleted versions that the run made, queued or removed.
	Pruned bool
	// AsOf is the time to use as [Filter.AsOf] to see the batch after this run. It is the last moment before the
	// batch's next run, not counting pauses and resumes, or the present if there is none.
	AsOf time.Time
	// Queued says that the run queued any file. The counts do not always show that, since an enqueue does not count
	// the cancelled files that it queues again as changed.
	Queued bool
}

// touchesFiles is the SQL condition that a run is not a pause or a resume. Those change no file, so they do not count
// as the latest run, and do not limit another run's AsOf.
const touchesFiles = `command NOT IN ('pause', 'resume')`

// Runs lists up to limit of a batch's latest runs, newest first. If batch is "", it covers every batch.
func (s *Store) Runs(ctx context.Context, batch string, limit int) ([]Run, error) {
	return s.runs(ctx, batch, `true`, limit)
}

// RunsBefore is like [Store.Runs], but lists only the runs with an ID below id.
func (s *Store) RunsBefore(ctx context.Context, batch string, id, limit int) ([]Run, error) {
	return s.runs(ctx, batch, fmt.Sprint(`r.id < `, id), limit)
}

// RunsOf returns the runs that made these versions of one path, keyed by id.
func (s *Store) RunsOf(ctx context.Context, versions []File) (map[int]Run, error) {
	if len(versions) == 0 {
		return nil, nil
	}
	ids := "0"
	for _, f := range versions {
		ids += fmt.Sprint(",", f.Run)
	}
	runs, err := s.runs(ctx, versions[0].Batch, `r.id IN (`+ids+`)`, len(versions))
	byID := make(map[int]Run, len(runs))
	for _, run := range runs {
		byID[run.ID] = run
	}
	return byID, err
}

// Run returns the batch's run with this id, or [ErrNotFound]. If batch is "", it looks in every batch. Id 0 means the
// latest run that is not a pause or a resume.
func (s *Store) Run(ctx context.Context, batch string, id int) (Run, error) {
	if id != 0 {
		return s.latestRun(ctx, batch, fmt.Sprint("run ", id), fmt.Sprint(`r.id = `, id))
	}
	return s.latestRun(ctx, batch, "recorded run", touchesFiles)
}

// RunBefore returns the run of the same batch that came before another, apart from pauses and resumes.
func (s *Store) RunBefore(ctx context.Context, run Run) (Run, error) {
	return s.latestRun(ctx, run.Batch, fmt.Sprint("run before run ", run.ID), fmt.Sprint(touchesFiles, ` AND r.id < `, run.ID))
}

// RunWithNote returns the batch's latest run with that note, or [ErrNotFound]. If batch is "", it looks
// in every batch.
func (s *Store) RunWithNote(ctx context.Context, batch, note string) (Run, error) {
	return s.latestRun(ctx, batch, fmt.Sprintf("run with the note %q", note), `convert_to(r.note, 'UTF8') = $2`, []byte(note))
}

// latestRun returns the latest run that meets condition. wanted describes that run in the error if there is none.
func (s *Store) latestRun(ctx context.Context, batch, wanted, condition string, args ...any) (Run, error) {
	runs, err := s.runs(ctx, batch, condition, 1, args...)
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) > 0:
		return runs[0], nil
	case batch == "":
		return Run{}, postgres.Plain(ErrNotFound, "there is no %s", wanted)
	}
	return Run{}, postgres.Plain(ErrNotFound, "batch %q has no %s", batch, wanted)
}

func (s *Store) runs(ctx context.Context, batch, condition string, limit int, args ...any) (runs []Run, err error) {
	err = s.db().Read(ctx, "list runs", func(tx pgx.Tx) error {
		ofBatch := `b.name IS NOT NULL`
		if batch != "" {
			batchID, err := postgres.BatchID(ctx, tx, batch)
			if err != nil {
				return err
			}
			ofBatch = fmt.Sprint(`b.id = `, batchID)
		}
		runs, err = postgres.Collect(ctx, tx, scanRun, `
			SELECT r.id, b.name, r.command, r.started_by, coalesce(r.note, ''), r.sources, r.started_at, r.finished_at,
			       r.added, r.changed, coalesce(r.unchanged, 0), coalesce(r.missing, 0), r.removed, r.unchanged IS NOT NULL, r.pruned,
			       (SELECT coalesce(min(started_at) - interval '1 microsecond', now()) FROM _puzzleq.run
			        WHERE batch_id = r.batch_id AND id > r.id AND `+touchesFiles+`),
			       r.added > 0 OR EXISTS (SELECT FROM _puzzleq.pack WHERE batch_id = r.batch_id AND run_id = r.id)
			FROM _puzzleq.run r JOIN _puzzleq.batch b ON b.id = r.batch_id WHERE `+ofBatch+` AND `+condition+` ORDER BY r.id DESC LIMIT $1`,
			append([]any{limit}, args...)...)
		return err
	})
	return runs, err
}

func scanRun(row pgx.CollectableRow) (r Run, err error) {
	err = row.Scan(&r.ID, &r.Batch, &r.Command, &r.StartedBy, &r.Note, &r.Sources, &r.StartedAt, orZero(&r.FinishedAt),
		&r.Added, &r.Changed, &r.Unchanged, &r.Missing, &r.Removed, &r.Sealed, &r.Pruned, &r.AsOf, &r.Queued)
	return r, err
}
