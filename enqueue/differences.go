package enqueue

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/store"
)

// lacksRows is the SQL condition that outcome o is a current mismatch of batch $1 with only its first difference
// stored, as in formats 1 and 2.
const lacksRows = `o.batch_id = $1 AND o.problem_path IS NOT NULL AND o.verdict = 'mismatch' AND o.differences IS NULL`

// listDifferences computes all differences of the mismatches that meet lacksRows, and stores them for the view
// differences. It works from the stored bytes, and makes no new version.
func (a *applier) listDifferences(ctx context.Context) error {
	if a.repeated || a.scan == 1 {
		return nil
	}
	var needed bool
	err := a.db.Read(ctx, "find mismatches", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.outcome o WHERE `+lacksRows+`)`, a.batch).Scan(&needed)
	})
	if err != nil || !needed {
		return err
	}
	var step listed
	for f, err := range (*store.Store)(a.db).Files(ctx, store.Filter{Batch: a.name, Verdict: store.Mismatch, Differences: true}) {
		if err == nil && step.size > pack.MaxBytes {
			err, step = a.storeDifferences(ctx, step), listed{}
		}
		if err != nil {
			return err
		}
		if len(f.Differences) > 0 {
			rows := words.Differences(f.Differences)
			step = listed{append(step.paths, f.Path), append(step.firsts, f.Differences[0].Description), append(step.rows, rows), step.size + len(rows)}
		}
	}
	return a.storeDifferences(ctx, step)
}

// listed holds the differences of the files that one transaction writes.
type listed struct {
	paths, firsts, rows []string
	size                int
}

// storeDifferences stores the lists. It also rewrites each file's description of its first difference, so that it
// agrees with the first row of the list. The history keeps the old description.
func (a *applier) storeDifferences(ctx context.Context, l listed) error {
	return a.write(ctx, "list differences", func(tx pgx.Tx) error {
		// The id is 0 for a file that already has its list, or has been replaced.
		ids, err := postgres.Collect(ctx, tx, pgx.RowTo[int64], `
			SELECT coalesce((SELECT o.file_id FROM _puzzleq.outcome o WHERE `+lacksRows+` AND o.problem_path = l.path), 0)
			FROM unnest($2::text[]) WITH ORDINALITY l (path, n) ORDER BY l.n`, a.batch, l.paths)
		if err != nil {
			return err
		}
		return pack.ChangeInPlace(ctx, tx, ids, `
			WITH ended AS (UPDATE _puzzleq.file f SET changed_at = `+pack.EndPhase+` WHERE f.id = ANY ($1))
			UPDATE _puzzleq.outcome o SET difference = l.first, differences = l.rows::jsonb
			FROM unnest($1::bigint[], $2::text[], $3::text[]) l (id, first, rows) WHERE o.file_id = l.id`, ids, l.firsts, l.rows)
	})
}
