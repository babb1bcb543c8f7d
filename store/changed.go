package store

import (
	"fmt"
)

// A change is a run whose files are asked for.
type change struct {
	run     int
	command string
	files   int64 // about how many
}

// ChangedBy chooses the versions that a run made, queued again, cancelled or removed, whatever has
// become of them since.
func ChangedBy(f Filter, run Run) Filter {
	f.changedBy = change{run.ID, run.Command, run.Added + run.Changed + run.Removed}
	return f
}

// condition is on f. Rows do not name the run that cancelled or removed them, but their times do:
// a cancel is one transaction, and the readings of a batch take turns.
// mayHavePhases spares a look at those of each file, where f can tell.
func (c change) condition(batch int32, mayHavePhases string) string {
	began := fmt.Sprintf(`(SELECT started_at FROM _puzzleq.run WHERE id = %d)`, c.run)
	packs := packsOfRun(batch, c.run)
	if c.command == "cancel" {
		packs = fmt.Sprintf(`(SELECT id FROM _puzzleq.pack WHERE batch_id = %d AND state = 'cancelled' AND finished_at = %s)`, batch, began)
	}
	// A file that has moved on since has a phase in one of those packs.
	otherwise := mayHavePhases + ` AND EXISTS (SELECT FROM _puzzleq.phase WHERE file_id = f.id AND pack_id IN ` + packs + ` OFFSET 0)`
	if c.command == "run" || c.command == "enqueue" {
		otherwise = fmt.Sprintf(`f.removed_at >= %s AND f.removed_at < (
			SELECT coalesce(min(started_at), 'infinity') FROM _puzzleq.run WHERE batch_id = %d AND id > %d AND command IN ('run', 'enqueue'))`,
			began, batch, c.run)
	}
	// A cancelled pack can also hold versions that had been replaced while they waited.
	return fmt.Sprintf(`(f.run_id = %d OR f.pack_id IN %s OR %s) AND (f.is_current OR coalesce(f.superseded_at, f.removed_at) >= %s)`,
		c.run, packs, otherwise, began)
}

// QueuedFiles reports whether a run has queued any file. One that only resumed what was cancelled counts none as changed.
func QueuedFiles(run Run) bool { return run.queued }
