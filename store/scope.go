package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// madeOrQueuedBy is the condition for [Filter.Run] on f, a row of file_state.
func madeOrQueuedBy(batch int32, run int) string {
	return fmt.Sprintf(`f.run_id = %[2]d OR f.pack_id IN (SELECT id FROM _puzzleq.pack WHERE batch_id = %[1]d AND run_id = %[2]d)`, batch, run)
}

// changedBy is the condition for [Filter.ChangedBy] on f. Rows do not name the run that cancelled or removed
// them, but their times do: a cancel is one transaction, and the readings of a batch take turns.
func changedBy(batch int32, run int) string {
	began := fmt.Sprintf(`(SELECT started_at FROM _puzzleq.run WHERE batch_id = %d AND id = %d)`, batch, run)
	wasReading := fmt.Sprintf(`(SELECT command IN ('run', 'enqueue') FROM _puzzleq.run WHERE id = %d)`, run)
	nextReading := fmt.Sprintf(`(SELECT coalesce(min(started_at), 'infinity') FROM _puzzleq.run
		WHERE batch_id = %d AND id > %d AND command IN ('run', 'enqueue'))`, batch, run)
	packs := fmt.Sprintf(`(SELECT p.id FROM _puzzleq.run r, _puzzleq.pack p WHERE r.id = %d AND p.batch_id = %d AND
		CASE WHEN r.command = 'cancel' THEN p.state = 'cancelled' AND p.finished_at = r.started_at ELSE p.run_id = r.id END)`, run, batch)

	removed := `f.removed_at >= ` + began + ` AND f.removed_at < ` + nextReading
	movedOnSince := `EXISTS (SELECT FROM _puzzleq.phase WHERE file_id = f.id AND (pack_id IN ` + packs + `) IS TRUE OFFSET 0)`
	// A cancelled pack can also hold versions that had been replaced while they waited.
	wasCurrent := `f.is_current OR coalesce(f.superseded_at, f.removed_at) >= ` + began
	return fmt.Sprintf(`(f.run_id = %d OR f.pack_id IN %s OR CASE WHEN %s THEN %s ELSE %s END) AND (%s)`,
		run, packs, wasReading, removed, movedOnSince, wasCurrent)
}

// packsInScope selects the ids of the packs that a run answers for. A reading also answers for the readings before it
// that were cut short: it finishes their work, and nobody has heard of their problems. A narrow one leaves out
// those that are sealed, which its own process still waits for. A retry while it waits may take over its files.
func packsInScope(batch int32, run int) string {
	return fmt.Sprintf(`
		SELECT id FROM _puzzleq.pack WHERE batch_id = %[1]d AND run_id = ANY (ARRAY(
		    SELECT r.id FROM _puzzleq.run this, _puzzleq.run r
		    WHERE this.id = %[2]d AND r.batch_id = %[1]d AND CASE
		        WHEN r.id = this.id THEN true
		        WHEN r.id > this.id THEN r.command = 'retry' AND r.started_at < coalesce(this.finished_at, 'infinity')
		        ELSE this.command IN ('run', 'enqueue') AND r.command IN ('run', 'enqueue') AND r.id > (
		            SELECT coalesce(max(id), 0) FROM _puzzleq.run WHERE batch_id = %[1]d AND id < %[2]d AND whole
		            AND (finished_at IS NOT NULL OR this.narrow))
		        END))`, batch, run)
}

// Scope returns b with the counts of only those files that [Filter.Scope] chooses.
func (s *Store) Scope(ctx context.Context, b Batch, run int) (Batch, error) {
	err := s.db().Read(ctx, "count the files of a run", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			SELECT coalesce(sum(files), 0), coalesce(sum(queued), 0), coalesce(sum(running), 0), coalesce(sum(solved), 0),
			       coalesce(sum(invalid), 0), coalesce(sum(failed), 0), coalesce(sum(cancelled), 0), coalesce(sum(matched), 0),
			       coalesce(sum(mismatched), 0), coalesce(sum(warned), 0), coalesce(sum(others), 0), coalesce(sum(missing), 0),
			       coalesce(sum(deviating), 0), coalesce(sum(unexamined), 0)
			FROM (`+packsInScope(b.id, run)+`) scope JOIN _puzzleq.pack_counts USING (id)`).
			Scan(&b.Files, &b.Queued, &b.Running, &b.Solved, &b.Invalid, &b.Failed, &b.Cancelled,
				&b.Matched, &b.Mismatched, &b.Warned, &b.OtherProblems, &b.Missing, &b.Deviating, &b.Unexamined)
	})
	return b, err
}
