package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// recount takes the counts of locked packs from their members again. They are grouped by cause,
// so one group has all the solved files, and the only minority that is not NULL.
func recount(ctx context.Context, tx pgx.Tx, packs []uuid.UUID) error {
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack p SET (files, solved, invalid, failed, matched, mismatched, warned, causes, minority) = (
		    SELECT coalesce(sum(files), 0), coalesce(sum(solved), 0), coalesce(sum(invalid), 0), coalesce(sum(failed), 0),
		           coalesce(sum(matched), 0), coalesce(sum(mismatched), 0), coalesce(sum(warned), 0),
		           jsonb_object_agg(cause, failed) FILTER (WHERE cause IS NOT NULL),
		           max(CASE WHEN `+matchIsRarer("g")+` THEN matched_ids ELSE unchecked_ids END)
		    FROM (
		        SELECT o.cause, count(*) AS files,
		               count(*) FILTER (WHERE o.state = 'solved') AS solved,
		               count(*) FILTER (WHERE o.state = 'invalid') AS invalid,
		               count(*) FILTER (WHERE o.state = 'failed') AS failed,
		               count(*) FILTER (WHERE o.verdict = 'match') AS matched,
		               count(*) FILTER (WHERE o.verdict = 'mismatch') AS mismatched,
		               count(o.warnings) AS warned,
		               array_agg(f.id) FILTER (WHERE o.verdict = 'match') AS matched_ids,
		               array_agg(f.id) FILTER (WHERE o.verdict = 'unchecked') AS unchecked_ids
		        FROM _puzzleq.file f
		        LEFT JOIN (SELECT * FROM _puzzleq.outcome WHERE file_id BETWEEN p.first_file AND p.last_file) o ON o.file_id = f.id
		        WHERE `+isMember+` AND f.is_current GROUP BY o.cause) g)
		WHERE p.id = ANY ($1)`, packs)
	return err
}

// amend runs change, which alters the given files, under the locks of their
// packs, and leaves the packs' counts right. The caller has the batch to itself.
func amend(ctx context.Context, tx pgx.Tx, files []int64, change func() error) error {
	if len(files) == 0 {
		return nil
	}
	packs, err := collect(ctx, tx, pgx.RowTo[uuid.UUID], `SELECT DISTINCT pack_id FROM _puzzleq.file WHERE id = ANY ($1)`, files)
	if err != nil {
		return err
	}
	if err := lockPacks(ctx, tx, packs); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return recount(ctx, tx, packs)
}

// supersede moves files into the history. One that is still queued stays so,
// and gets its outcome there.
func supersede(ctx context.Context, tx pgx.Tx, files []int64) error {
	return amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			WITH old AS (UPDATE _puzzleq.file SET is_current = false WHERE id = ANY ($1))
			UPDATE _puzzleq.outcome SET problem_path = NULL WHERE file_id = ANY ($1) AND problem_path IS NOT NULL`, files)
		return err
	})
}
