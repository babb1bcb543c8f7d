// Package pack is what producers and workers share. A pack is a group of files that one
// worker solves and records together. It is a row in Postgres, and its task in Redis only
// points at that row, so a task that is lost or delivered twice costs time and nothing else.
package pack

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Bounds of a pack.
const (
	// MaxFiles makes the fixed cost of a task and of each COPY small, and fits one step of the sequence file_block.
	MaxFiles = 4000
	// MaxBytes keeps the blob that is read to get one small file small.
	MaxBytes = 2 << 20
	// maxWork keeps a more urgent batch from waiting long for a slot.
	maxWork = 200 * time.Millisecond
	// LightMemory is what solving a file may take without its estimate being stored.
	LightMemory = 1 << 20
)

// A Load measures the files gathered for one pack. The zero value is empty.
type Load struct {
	files int
	bytes int64
	work  time.Duration
}

// Add counts in a file with its expected answer and reports true, unless it would overfill the pack. An empty pack takes any file.
func (l *Load) Add(size int64, work time.Duration) bool {
	next := Load{l.files + 1, l.bytes + size, l.work + work}
	if l.files > 0 && (next.files > MaxFiles || next.bytes > MaxBytes || next.work > maxWork) {
		return false
	}
	*l = next
	return true
}

// A Task tells workers of a committed pack. Dispatch counts the pack's tasks, of which only the last is valid.
type Task struct {
	Pack     [16]byte
	Dispatch int
	Priority string
	Express  bool
	Delay    time.Duration // until it may run
	// Keepers are the live workers that keep to its batch, and General says that one is alive that takes any.
	Keepers []string
	General bool
}

// Fragments of SQL about a pack p.
const (
	// IsMember is the condition that file f belongs to it.
	IsMember    = `f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id`
	IsUnclaimed = `NOT EXISTS (SELECT FROM _puzzleq.claim WHERE pack_id = p.id)`
	// TaskColumns selects what [Tasks] reads.
	TaskColumns = `p.id, p.dispatch, p.priority, p.express, greatest(p.not_before - now(), interval '0'),
		ARRAY(SELECT w.name FROM _puzzleq.worker w JOIN _puzzleq.batch b ON b.name = w.batch WHERE b.id = p.batch_id AND w.deadline > now()),
		EXISTS (SELECT FROM _puzzleq.worker WHERE batch = '' AND deadline > now())`
)

// Tasks runs a statement that gives [TaskColumns].
func Tasks(ctx context.Context, tx pgx.Tx, sql string, args ...any) ([]Task, error) {
	return postgres.Collect(ctx, tx, pgx.RowToStructByPos[Task], sql, args...)
}

// EndClaims is the statement that deletes the claims which meet a condition, and notes in their
// packs, which the caller has locked, how long they held. It returns worker, started_at and alone.
func EndClaims(condition string) string {
	return `
		WITH ended AS (DELETE FROM _puzzleq.claim WHERE ` + condition + ` RETURNING *)
		UPDATE _puzzleq.pack p SET claimed = claimed || tstzrange(c.started_at, greatest(c.started_at, least(c.deadline, now())))
		FROM ended c WHERE p.id = c.pack_id RETURNING c.worker, c.started_at, c.alone`
}
