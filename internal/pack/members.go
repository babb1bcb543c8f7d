package pack

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Count adds the given files to the counts of their packs, which the caller has locked. Only current versions count. A
// batch's counts are sums over its packs, so they are cheap to query however many files it has.
func Count(ctx context.Context, tx pgx.Tx, files []int64) error { return count(ctx, tx, files, +1) }

func count(ctx context.Context, tx pgx.Tx, files []int64, sign int) error {
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack p
		SET files = p.files + n.files * $2, solved = p.solved + n.solved * $2, invalid = p.invalid + n.invalid * $2,
		    failed = p.failed + n.failed * $2, matched = p.matched + n.matched * $2, mismatched = p.mismatched + n.mismatched * $2,
		    warned = p.warned + n.warned * $2, deviating = p.deviating + n.deviating * $2, others = p.others + n.others * $2,
		    missing = p.missing + n.missing * $2
		FROM (
		    SELECT f.pack_id, count(*) AS files,
		           count(*) FILTER (WHERE o.state = 'solved') AS solved,
		           count(*) FILTER (WHERE o.state = 'invalid') AS invalid,
		           count(*) FILTER (WHERE o.state = 'failed') AS failed,
		           count(*) FILTER (WHERE o.verdict = 'match') AS matched,
		           count(*) FILTER (WHERE o.verdict = 'mismatch') AS mismatched,
		           count(o.warnings) AS warned,
		           count(*) FILTER (WHERE o.deviations IS NOT NULL OR o.answer_format IS NOT NULL) AS deviating,
		           count(*) FILTER (WHERE o.state = 'invalid' AND f.other_problem) AS others,
		           count(*) FILTER (WHERE f.missing) AS missing
		    FROM _puzzleq.file f LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
		    WHERE f.id = ANY ($1) AND f.is_current GROUP BY f.pack_id) n
		WHERE p.id = n.pack_id`, files, sign)
	return err
}

// Amend runs change and keeps the packs' counts right: it locks the files' packs, subtracts the files from the counts,
// calls change, and adds them again. So that no one else moves the files, the caller must hold the batch's lock
// exclusively, or have locked the one pack that they are in.
func Amend(ctx context.Context, tx pgx.Tx, files []int64, change func() error) error {
	if len(files) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		SELECT FROM _puzzleq.pack WHERE id = ANY (ARRAY(SELECT DISTINCT pack_id FROM _puzzleq.file WHERE id = ANY ($1)))
		ORDER BY id FOR UPDATE`, files)
	if err != nil {
		return err
	}
	if err := count(ctx, tx, files, -1); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return Count(ctx, tx, files)
}

// EndPhase is SQL for the new changed_at of a file f. A statement given to [ChangeInPlace] must set that column to it.
const EndPhase = `f.changed_at || (SELECT until FROM _puzzleq.phase WHERE file_id = f.id ORDER BY number DESC LIMIT 1)`

// ChangeInPlace is [Amend] for a statement that changes what the view files shows of existing versions. It first copies
// their old values to the table phase, from which their history is read. The statement must set changed_at to
// [EndPhase].
func ChangeInPlace(ctx context.Context, tx pgx.Tx, files []int64, statement string, args ...any) error {
	return Amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			INSERT INTO _puzzleq.phase (file_id, number, until, paired_at, pack_id, missing, other_problem, expected_path, expected_sha256,
			                            state, verdict, difference, answer_format, cause, error)
			SELECT f.id, coalesce(cardinality(f.changed_at), 0), greatest(statement_timestamp(), f.changed_at[cardinality(f.changed_at)]),
			       f.paired_at, f.pack_id, f.missing, f.other_problem, f.expected_path, f.expected_sha256,
			       o.state, o.verdict, o.difference, o.answer_format, o.cause, CASE WHEN o.state = 'failed' THEN o.error END
			FROM _puzzleq.file f LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id WHERE f.id = ANY ($1)`, files)
		if err == nil {
			_, err = tx.Exec(ctx, statement, args...)
		}
		return err
	})
}

// Move moves files[i] to packs[i]. It deletes any outcome that a file has, so that a failed file is queued again.
func Move(ctx context.Context, tx pgx.Tx, files []int64, packs [][16]byte) error {
	return ChangeInPlace(ctx, tx, files, `
		WITH failure AS (DELETE FROM _puzzleq.outcome WHERE file_id = ANY ($1))
		UPDATE _puzzleq.file f SET pack_id = m.pack, changed_at = `+EndPhase+`
		FROM unnest($1::bigint[], $2::uuid[]) m (id, pack) WHERE f.id = m.id`, files, packs)
}
