package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// The same solver gives the same bytes the same result, so Postgres can clear most paths of a diff by itself, one
// stretch of paths after another. The others are suspects, whose files are read and compared.
//
// Looking up each outcome would take several times as long as all the rest, so the search infers it: a file in a
// pack that is done has one; the index of problems has the current ones that are invalid, failed or a mismatch; and
// any other is a match if its file has an expected answer.

const (
	// A stretch has this many versions of each side. A short one gives output early. A long one visits
	// each block of the table less often, which counts for a batch that was stored in no order.
	shortStretch = 20_000
	longStretch  = 400_000
	// maxSuspects ends a long stretch early.
	maxSuspects = 2 * shortStretch

	// planByBlock has a stretch read in the table's order, and joined in memory.
	planByBlock = `SET LOCAL enable_indexscan = off; SET LOCAL enable_bitmapscan = on; SET LOCAL enable_hashjoin = on; SET LOCAL work_mem = '32MB'`
)

// A stretch is the paths beyond after, as far as size versions go.
type stretch struct {
	after string
	size  int64
}

// search returns the suspects of a stretch in order, and the next stretch, which is zero at the end.
func (d *diff) search(ctx context.Context, tx pgx.Tx, s stretch) (suspects []string, next stretch, err error) {
	end, err := d.endOf(ctx, tx, s)
	if err != nil {
		return nil, next, err
	}
	if _, err := tx.Exec(ctx, planByBlock); err != nil {
		return nil, next, err
	}
	suspects, err = postgres.Collect(ctx, tx, pgx.RowTo[string], d.suspectsQuery(end != ""), pgx.NamedArgs{
		"old": d.old.batch.id, "new": d.new.batch.id, "as_of": d.old.versions.asOf, "after": s.after, "end": end, "limit": maxSuspects,
	})
	switch found := int64(len(suspects)); {
	case found == maxSuspects:
		next = stretch{suspects[found-1], shortStretch}
	case end == "":
	case found*longStretch/s.size < maxSuspects:
		next = stretch{end, longStretch}
	default:
		next = stretch{end, shortStretch}
	}
	return suspects, next, err
}

// endOf returns the last path of a stretch, or "" if that takes in all that is left.
func (d *diff) endOf(ctx context.Context, tx pgx.Tx, s stretch) (end string, err error) {
	if s.size == longStretch && max(d.old.batch.Files, d.new.batch.Files) <= longStretch {
		return "", nil // until a vacuum, to count would be to read the table in order of path
	}
	err = tx.QueryRow(ctx, `
		SELECT coalesce(min(last.path), '') FROM _puzzleq.batch b,
		LATERAL (SELECT path FROM _puzzleq.file WHERE batch_id = b.id AND path > $3 ORDER BY path OFFSET $4 LIMIT 1) last
		WHERE b.id IN ($1, $2)`, d.old.batch.id, d.new.batch.id, s.after, s.size-1).Scan(&end)
	return end, err
}

// suspectsQuery groups the pairs of files by their packs, so as to look at those once for many.
func (d *diff) suspectsQuery(hasEnd bool) string {
	inStretch := `path > @after`
	if hasEnd {
		inStretch += ` AND path <= @end`
	}
	files := func(batch string, s selection) string {
		return `(SELECT * FROM _puzzleq.file f WHERE batch_id = ` + batch + ` AND ` + inStretch + ` AND ` + s.onFile() + `)`
	}
	problems := func(batch string) string {
		return `(SELECT * FROM (SELECT problem_path AS path, state FROM _puzzleq.outcome WHERE batch_id = ` + batch + `) o WHERE ` + inStretch + `)`
	}
	standing := func(file string) string {
		return `(SELECT coalesce(verdict, state) FROM _puzzleq.outcome WHERE file_id = ` + file + `.id)`
	}
	// A file of the past is as it is now only if nothing has happened to it since.
	var fileAtRest, packAtRest string
	if !d.old.versions.asOf.IsZero() {
		fileAtRest = ` AND (a.paired_at > @as_of OR @as_of < ANY (a.changed_at)) IS NOT TRUE`
		packAtRest = ` AND finished_at <= @as_of`
	}
	return `
		SELECT unnest(g.paths) AS path FROM (
		    SELECT a.pack_id AS old_pack, b.pack_id AS new_pack, array_agg(path) AS paths,
		           a.sha256 = b.sha256 AND a.kind IS NOT DISTINCT FROM b.kind AND a.kind_forced = b.kind_forced
		           AND (a.expected_blob IS NULL) = (b.expected_blob IS NULL)` + fileAtRest + `
		           AND (a.is_current OR ` + standing(`a`) + ` = ` + standing(`b`) + `) AS alike
		    FROM ` + files(`@old`, d.old.versions) + ` a FULL JOIN ` + files(`@new`, d.new.versions) + ` b USING (path)
		    GROUP BY old_pack, new_pack, alike) g
		WHERE (g.alike AND (SELECT solver_version FROM _puzzleq.pack WHERE id = g.old_pack AND state = 'done'` + packAtRest + `)
		                 = (SELECT solver_version FROM _puzzleq.pack WHERE id = g.new_pack AND state = 'done')) IS NOT TRUE
		UNION
		SELECT path FROM ` + problems(`@old`) + ` a FULL JOIN ` + problems(`@new`) + ` b USING (path) WHERE a.state IS DISTINCT FROM b.state
		ORDER BY path LIMIT @limit`
}
