package ledger

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A standing is what decides which counts a current version is in. It is zero for one without an outcome.
type standing struct {
	state   State
	verdict Verdict
	cause   Cause
	warned  bool
}

// A delta is a change to one pack's counts. Counts are never taken afresh, so
// a change costs as much as its files, however many packs they lie in.
type delta struct {
	Pack                                                        uuid.UUID
	Files, Solved, Invalid, Failed, Matched, Mismatched, Warned int
	Causes                                                      map[Cause]int `json:",omitempty"`
}

// add counts n files of one standing in, or out if n is negative.
func (d *delta) add(s standing, n int) {
	d.Files += n
	switch s.state {
	case Solved:
		d.Solved += n
	case Invalid:
		d.Invalid += n
	case Failed:
		if d.Causes == nil {
			d.Causes = map[Cause]int{}
		}
		d.Failed += n
		d.Causes[s.cause] += n
	}
	switch s.verdict {
	case Match:
		d.Matched += n
	case Mismatch:
		d.Mismatched += n
	}
	if s.warned {
		d.Warned += n
	}
}

func applyDeltas(ctx context.Context, tx pgx.Tx, deltas ...*delta) error {
	if len(deltas) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack p
		SET files = files + "Files", solved = solved + "Solved", invalid = invalid + "Invalid", failed = failed + "Failed",
		    matched = matched + "Matched", mismatched = mismatched + "Mismatched", warned = warned + "Warned",
		    causes = (SELECT jsonb_object_agg(key, n) FILTER (WHERE n > 0)
		              FROM (SELECT key, sum(value::integer) AS n
		                    FROM (SELECT * FROM jsonb_each(causes) UNION ALL SELECT * FROM jsonb_each("Causes")) c GROUP BY key) sums)
		FROM jsonb_to_recordset($1) d ("Pack" uuid, "Files" integer, "Solved" integer, "Invalid" integer, "Failed" integer,
		                               "Matched" integer, "Mismatched" integer, "Warned" integer, "Causes" jsonb)
		WHERE p.id = "Pack"`, deltas)
	return err
}

// amend locks the packs of the files, runs change, and corrects the counts by
// comparing the files before and after. The caller has seized the batch, or has
// locked the one pack that the files are in, so that no one else moves them.
func amend(ctx context.Context, tx pgx.Tx, files []int64, change func() error) error {
	if len(files) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		SELECT FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT DISTINCT pack_id FROM _puzzleq.file WHERE id = ANY ($1)))
		ORDER BY id FOR UPDATE`, files)
	if err != nil {
		return err
	}
	deltas := map[uuid.UUID]*delta{}
	count := func(sign int) error {
		var pack [16]byte
		var s standing
		var n int
		return postgres.Each(ctx, tx, []any{&pack, &s.state, &s.verdict, &s.cause, &s.warned, &n}, func() {
			if deltas[pack] == nil {
				deltas[pack] = &delta{Pack: pack}
			}
			deltas[pack].add(s, sign*n)
		}, `SELECT f.pack_id, coalesce(o.state, ''), coalesce(o.verdict, ''), coalesce(o.cause, ''), o.warnings IS NOT NULL, count(*)
			FROM _puzzleq.file f LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
			WHERE f.id = ANY ($1) AND f.is_current GROUP BY 1, 2, 3, 4, 5`, files)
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
