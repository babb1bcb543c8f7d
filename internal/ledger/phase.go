package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// endPhase is the value of changed_at for a file f whose phase has just been kept.
const endPhase = `f.changed_at || (SELECT until FROM _puzzleq.phase WHERE file_id = f.id ORDER BY number DESC LIMIT 1)`

// keepPhases copies what can change of files, so that their past can still be read. The
// caller has locked their packs, and sets changed_at to endPhase together with its change.
func keepPhases(ctx context.Context, tx pgx.Tx, files []int64) error {
	if len(files) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO _puzzleq.phase (file_id, number, until, paired_at, pack_id, missing, other_problem, expected_path, expected_sha256,
		                            state, verdict, difference, answer_format, cause, error)
		SELECT f.id, coalesce(cardinality(f.changed_at), 0), greatest(statement_timestamp(), f.changed_at[cardinality(f.changed_at)]),
		       f.paired_at, f.pack_id, f.missing, f.other_problem, f.expected_path, f.expected_sha256,
		       o.state, o.verdict, o.difference, o.answer_format, o.cause, CASE WHEN o.state = 'failed' THEN o.error END
		FROM _puzzleq.file f LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id WHERE f.id = ANY ($1)`, files)
	return err
}

// Move makes each file a member of the open pack at the same index. A failed file is thereby queued again.
func Move(ctx context.Context, tx pgx.Tx, files []int64, packs [][16]byte) error {
	return amend(ctx, tx, files, func() error {
		if err := keepPhases(ctx, tx, files); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			WITH failure AS (DELETE FROM _puzzleq.outcome WHERE file_id = ANY ($1))
			UPDATE _puzzleq.file f SET pack_id = m.pack, changed_at = `+endPhase+`
			FROM unnest($1::bigint[], $2::uuid[]) m (id, pack) WHERE f.id = m.id`, files, packs)
		return err
	})
}

// MarkMissing says whether the source lacks the paths of these files.
func MarkMissing(ctx context.Context, tx pgx.Tx, files []int64, missing bool) error {
	files, err := CurrentOf(ctx, tx, files)
	if err != nil {
		return err
	}
	return amend(ctx, tx, files, func() error {
		if err := keepPhases(ctx, tx, files); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE _puzzleq.file f SET missing = $2, changed_at = `+endPhase+` WHERE id = ANY ($1)`, files, missing)
		return err
	})
}
