package store

import (
	"fmt"
)

// madeOrQueuedBy is the condition for [Filter.Run] on f, a row of file_state.
func madeOrQueuedBy(batch int32, run int) string {
	return fmt.Sprintf(`f.run_id = %[2]d OR f.pack_id IN (SELECT id FROM _puzzleq.pack WHERE batch_id = %[1]d AND run_id = %[2]d)`, batch, run)
}

// changedBy is the condition for [Filter.ChangedBy] on f. A row does not record which run cancelled or removed it, so
// the run is found by time. That works because a cancel is one transaction, and the runs that read sources into a
// batch never overlap.
func changedBy(batch int32, run int) string {
	began := fmt.Sprintf(`(SELECT started_at FROM _puzzleq.run WHERE batch_id = %d AND id = %d)`, batch, run)
	wasReading := fmt.Sprintf(`(SELECT %s FROM _puzzleq.run WHERE id = %d)`, isReading, run)
	nextReading := fmt.Sprintf(`(SELECT coalesce(min(started_at), 'infinity') FROM _puzzleq.run
		WHERE batch_id = %d AND id > %d AND %s)`, batch, run, isReading)
	packs := fmt.Sprintf(`(SELECT p.id FROM _puzzleq.run r, _puzzleq.pack p WHERE r.id = %d AND p.batch_id = %d AND
		CASE WHEN r.command = 'cancel' THEN p.state = 'cancelled' AND p.finished_at = r.started_at ELSE p.run_id = r.id END)`, run, batch)

	removed := `f.removed_at >= ` + began + ` AND f.removed_at < ` + nextReading
	movedOnSince := `EXISTS (SELECT FROM _puzzleq.phase WHERE file_id = f.id AND (pack_id IN ` + packs + `) IS TRUE OFFSET 0)`
	// A cancelled pack can also hold versions that had been replaced while they waited.
	wasCurrent := `f.is_current OR coalesce(f.superseded_at, f.removed_at) >= ` + began
	return fmt.Sprintf(`(f.run_id = %d OR f.pack_id IN %s OR CASE WHEN %s THEN %s ELSE %s END) AND (%s)`,
		run, packs, wasReading, removed, movedOnSince, wasCurrent)
}

// packsInScope returns a query for the ids of the packs in a run's scope (see [Filter.Scope]). Beside the
// run's own packs, those are:
//
//   - If the run read sources, the packs of the runs just before it that have the same note or were interrupted. It
//     finishes their work, and their problems have not been reported yet. A later run of a watch (the column narrow)
//     looks back only to the last run that read its sources whole, since the watch reports that one separately.
//   - The packs of a retry that started among those runs, or before this run finished, since it may have
//     taken over their files.
//
// A pack of files that only moved has no run_id, and counts only if one of its files has failed.
func packsInScope(batch int32, run int) string {
	return fmt.Sprintf(`
		SELECT id FROM _puzzleq.pack WHERE batch_id = %[1]d
		AND coalesce(run_id, CASE WHEN failed > 0 THEN (SELECT f.run_id FROM _puzzleq.file f WHERE f.id = first_file) END) = ANY (ARRAY(
		    SELECT r.id FROM _puzzleq.run this, LATERAL (
		        SELECT coalesce(min(id), this.id) AS id FROM _puzzleq.run
		        WHERE batch_id = %[1]d AND %[3]s AND this.%[3]s AND id > (
		            SELECT coalesce(max(id), 0) FROM _puzzleq.run WHERE batch_id = %[1]d AND id < %[2]d AND whole
		            AND (this.narrow OR finished_at IS NOT NULL AND (note = this.note) IS NOT TRUE))) first, _puzzleq.run r
		    WHERE this.id = %[2]d AND r.batch_id = %[1]d AND r.id >= first.id
		    AND (r.id <= this.id OR r.command = 'retry' AND r.started_at < coalesce(this.finished_at, 'infinity'))))`, batch, run, isReading)
}

// isReading is the condition that a run has read sources.
const isReading = `command IN ('run', 'enqueue')`

// leftAt returns an SQL expression for the time at which a run had made all its changes. It is NULL unless a later
// run has read sources into the batch.
func leftAt(run int) string {
	return fmt.Sprintf(`(SELECT applied_at FROM _puzzleq.run r WHERE id = %d
		AND EXISTS (SELECT FROM _puzzleq.run WHERE batch_id = r.batch_id AND id > r.id AND %s))`, run, isReading)
}

// leftBy returns the SQL conditions that f was current, and that it was missing, when a run had made all its changes.
func leftBy(run int) (current, missing string) {
	at := leftAt(run)
	current = `CASE WHEN ` + at + ` IS NULL THEN f.is_current
		ELSE f.enqueued_at <= ` + at + ` AND coalesce(f.superseded_at, f.removed_at, 'infinity') > ` + at + ` END`
	missing = `CASE WHEN ` + at + ` IS NULL THEN f.missing
		ELSE coalesce((SELECT missing FROM _puzzleq.phase WHERE file_id = f.id AND until > ` + at + ` ORDER BY number LIMIT 1), f.missing) END`
	return current, missing
}
