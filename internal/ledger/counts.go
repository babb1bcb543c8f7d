package ledger

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A standing is what decides which counts a current version is in. Without an outcome, it has only missing.
type standing struct {
	state                                    State
	verdict                                  Verdict
	cause                                    Cause
	warned, deviating, otherProblem, missing bool
}

// A delta is a change to one pack's counts. Counts are never taken afresh, so
// a change costs as much as its files, however many packs they lie in.
type delta struct {
	pack                                                                                    uuid.UUID
	files, solved, invalid, failed, matched, mismatched, warned, deviating, others, missing int
	causes                                                                                  map[Cause]int
}

// add counts n files of one standing in, or out if n is negative.
func (d *delta) add(s standing, n int) {
	d.files += n
	switch s.state {
	case Solved:
		d.solved += n
	case Invalid:
		d.invalid += n
		if s.otherProblem {
			d.others += n
		}
	case Failed:
		if d.causes == nil {
			d.causes = map[Cause]int{}
		}
		d.failed += n
		d.causes[s.cause] += n
	}
	switch s.verdict {
	case Match:
		d.matched += n
	case Mismatch:
		d.mismatched += n
	}
	if s.warned {
		d.warned += n
	}
	if s.deviating {
		d.deviating += n
	}
	if s.missing {
		d.missing += n
	}
}

func applyDeltas(ctx context.Context, tx pgx.Tx, deltas ...*delta) error {
	var statements pgx.Batch
	for _, d := range deltas {
		statements.Queue(`
			UPDATE _puzzleq.pack SET files = files + $2, solved = solved + $3, invalid = invalid + $4, failed = failed + $5,
			       matched = matched + $6, mismatched = mismatched + $7, warned = warned + $8, others = others + $9,
			       missing = missing + $10, deviating = deviating + $11
			WHERE id = $1`, d.pack, d.files, d.solved, d.invalid, d.failed, d.matched, d.mismatched, d.warned, d.others, d.missing, d.deviating)
		if d.causes != nil {
			statements.Queue(`
				UPDATE _puzzleq.pack SET causes = (
				    SELECT jsonb_object_agg(key, n) FILTER (WHERE n > 0)
				    FROM (SELECT key, sum(value::integer) AS n
				          FROM (SELECT * FROM jsonb_each(causes) UNION ALL SELECT * FROM jsonb_each($2)) c GROUP BY key) sums)
				WHERE id = $1`, d.pack, d.causes)
		}
	}
	return tx.SendBatch(ctx, &statements).Close()
}

// amend locks the packs of the files and marks them as revised, runs change, and corrects
// the counts by comparing the files before and after. The caller has seized the batch,
// or has locked the one pack that the files are in, so that no one else moves them.
func amend(ctx context.Context, tx pgx.Tx, files []int64, change func() error) error {
	if len(files) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack SET revised = true WHERE id = ANY (ARRAY(
		    SELECT id FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT DISTINCT pack_id FROM _puzzleq.file WHERE id = ANY ($1)))
		    ORDER BY id FOR UPDATE))`, files)
	if err != nil {
		return err
	}
	deltas := map[uuid.UUID]*delta{}
	count := func(sign int) error {
		var pack [16]byte
		var s standing
		var n int
		return postgres.Each(ctx, tx, []any{&pack, &s.state, &s.verdict, &s.cause, &s.warned, &s.deviating, &s.otherProblem, &s.missing, &n}, func() {
			if deltas[pack] == nil {
				deltas[pack] = &delta{pack: pack}
			}
			deltas[pack].add(s, sign*n)
		}, `SELECT f.pack_id, coalesce(o.state, ''), coalesce(o.verdict, ''), coalesce(o.cause, ''), o.warnings IS NOT NULL,
			       o.deviations IS NOT NULL OR o.answer_format IS NOT NULL, f.other_problem, f.missing, count(*)
			FROM _puzzleq.file f LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
			WHERE f.id = ANY ($1) AND f.is_current GROUP BY 1, 2, 3, 4, 5, 6, 7, 8`, files)
	}
	if err := count(-1); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	if err := count(+1); err != nil {
		return err
	}
	return applyDeltas(ctx, tx, slices.Collect(maps.Values(deltas))...)
}
