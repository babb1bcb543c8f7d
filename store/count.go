package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// An Extent chooses the files that [Store.Count] counts. Its fields are run ids, and mean the same as [Filter.LeftBy]
// and [Filter.Scope]. The zero value chooses all current files.
type Extent struct{ LeftBy, Scope int }

// Count returns the named batch with its counts limited to the files in extent. The commands base their exit status
// on these counts. A missing file counts in Files, Missing, Queued and Running, but its outcome is not counted.
func (s *Store) Count(ctx context.Context, batch string, extent Extent) (Batch, error) {
	return s.count(ctx, batch, extent, false)
}

// count implements Count. With onlyAtRest, it returns early for a busy batch, since leaving out the outcomes of
// missing files reads every row of the batch.
func (s *Store) count(ctx context.Context, name string, extent Extent, onlyAtRest bool) (b Batch, err error) {
	err = s.db().Read(ctx, "count files", func(tx pgx.Tx) error {
		if b, err = queryBatch(ctx, tx, name); err != nil {
			return err
		}
		overtaken, err := b.isOvertaken(ctx, tx, extent.LeftBy)
		if err != nil {
			return err
		}
		whole := Filter{LeftBy: extent.LeftBy}
		if overtaken {
			err = b.countRows(ctx, tx, whole)
		}
		if err != nil || onlyAtRest && b.Busy() {
			return err
		}
		if err := b.dropMissing(ctx, tx, whole); err != nil {
			return err
		}
		hasAnswers := b.Matched+b.Mismatched > 0
		if extent.Scope != 0 {
			err = b.countScope(ctx, tx, Filter{LeftBy: extent.LeftBy, Scope: extent.Scope}, overtaken)
		}
		if hasAnswers {
			b.Unanswered = b.Solved - b.Matched - b.Mismatched
		}
		return err
	})
	return b, err
}

// isOvertaken reports whether a later run has read sources into the batch, and so may have changed what this run
// left. It is false for run 0.
func (b *Batch) isOvertaken(ctx context.Context, tx pgx.Tx, run int) (overtaken bool, err error) {
	if run == 0 {
		return false, nil
	}
	err = tx.QueryRow(ctx, `SELECT `+leftAt(run)+` IS NOT NULL FROM _puzzleq.run WHERE id = $1 AND batch_id = $2`, run, b.id).Scan(&overtaken)
	if errors.Is(err, pgx.ErrNoRows) {
		return false, postgres.NoBatch(b.Name) // the run's batch was pruned, and another batch has its name
	}
	return overtaken, err
}

// counts returns pointers to the counts, in the order in which countRows and countScope select them.
func (b *Batch) counts() []any {
	return []any{
		&b.Files, &b.Queued, &b.Running, &b.Missing,
		&b.Solved, &b.Invalid, &b.Failed, &b.Cancelled, &b.Matched, &b.Mismatched, &b.Warned, &b.OtherProblems, &b.Deviating, &b.Unexamined,
	}
}

// countRows recomputes the counts and the state from the files that pass filter.
func (b *Batch) countRows(ctx context.Context, tx pgx.Tx, filter Filter) error {
	_, isMissing := filter.currentAndMissing()
	columns := `count(*)`
	for _, condition := range []string{
		`f.state = 'queued'`, `f.state = 'running'`, isMissing,
		`f.state = 'solved'`, `f.state = 'invalid'`, `f.state = 'failed'`, `f.state = 'cancelled'`, `f.verdict = 'match'`, `f.verdict = 'mismatch'`,
		`f.warnings <> '{}'`, `f.other_problem`, `f.deviations <> '{}'`, isUnexamined,
	} {
		columns += `, count(*) FILTER (WHERE ` + condition + `)`
	}
	err := tx.QueryRow(ctx, `SELECT `+columns+` FROM `+filter.selection(*b).rows()+` f`).Scan(b.counts()...)
	if b.State = Finished; b.Done() < b.Files {
		b.State = Unfinished
	}
	return err
}

// countScope narrows the counts to the scope of a run. It sums the counts of the run's packs, unless a later run has
// overtaken it and may have taken files out of them. Then it counts rows.
func (b *Batch) countScope(ctx context.Context, tx pgx.Tx, filter Filter, overtaken bool) (err error) {
	if overtaken {
		err = b.countRows(ctx, tx, filter)
	} else {
		err = tx.QueryRow(ctx, `
			SELECT coalesce(sum(files), 0), coalesce(sum(queued), 0), coalesce(sum(running), 0), coalesce(sum(missing), 0),
			       coalesce(sum(solved), 0), coalesce(sum(invalid), 0), coalesce(sum(failed), 0), coalesce(sum(cancelled), 0),
			       coalesce(sum(matched), 0), coalesce(sum(mismatched), 0), coalesce(sum(warned), 0), coalesce(sum(others), 0),
			       coalesce(sum(deviating), 0), coalesce(sum(unexamined), 0)
			FROM (`+packsInScope(b.id, filter.Scope)+`) scope JOIN _puzzleq.pack_counts USING (id)`).Scan(b.counts()...)
	}
	if err != nil {
		return err
	}
	return b.dropMissing(ctx, tx, filter)
}

// dropMissing subtracts the outcomes of missing files from the counts. filter must be the one that the
// counts were made with.
func (b *Batch) dropMissing(ctx context.Context, tx pgx.Tx, filter Filter) error {
	if b.Missing == 0 {
		return nil
	}
	m := *b
	filter.Missing = true
	err := m.countRows(ctx, tx, filter)
	b.Solved, b.Invalid, b.Failed, b.Cancelled = b.Solved-m.Solved, b.Invalid-m.Invalid, b.Failed-m.Failed, b.Cancelled-m.Cancelled
	b.Matched, b.Mismatched, b.Warned = b.Matched-m.Matched, b.Mismatched-m.Mismatched, b.Warned-m.Warned
	b.OtherProblems, b.Deviating, b.Unexamined = b.OtherProblems-m.OtherProblems, b.Deviating-m.Deviating, b.Unexamined-m.Unexamined
	return err
}
