// Package pack holds the limits and the SQL for packs that producers and workers share. A pack is a group of files that
// one worker solves and records together. It is a row in Postgres, and its task in Redis only points at that row, so a
// task that is lost or delivered twice costs time and nothing else.
package pack

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Bounds of a pack.
const (
	// MaxFiles is large enough that the fixed cost of a task and of each COPY hardly counts. It must not exceed the
	// step of the sequence file_block, from which a pack's files get their ids.
	MaxFiles = 4000
	// MaxBytes limits the size of a pack's shared blob, all of which must be read to get one small file.
	MaxBytes = 2 << 20
	// maxWork limits a pack's estimated solving time, so that a more urgent batch never waits long for a worker.
	maxWork = 200 * time.Millisecond
	// LightMemory is the memory that workers allow for solving a file that has no stored estimate.
	LightMemory = 1 << 20
)

// A Load measures the files gathered for one pack. The zero value is empty.
type Load struct {
	files int
	bytes int64
	work  time.Duration
}

// Add adds a file, whose size includes its expected answer. If that would overfill the pack, it adds nothing and
// returns false. An empty pack takes any file.
func (l *Load) Add(size int64, work time.Duration) bool {
	next := Load{l.files + 1, l.bytes + size, l.work + work}
	if l.files > 0 && (next.files > MaxFiles || next.bytes > MaxBytes || next.work > maxWork) {
		return false
	}
	*l = next
	return true
}

// A Task tells workers that a pack is ready. Dispatch numbers the pack's tasks, and only the latest is valid.
type Task struct {
	Pack     [16]byte
	Dispatch int
	Priority string
	Express  bool
	Delay    time.Duration // how long until the pack may run
	// Keepers names the live workers that take only this pack's batch. General is set if some live worker takes all
	// batches.
	Keepers []string
	General bool
}

// These SQL fragments expect the table pack under the alias p.
const (
	// IsMember is the condition that file f belongs to pack p.
	IsMember    = `f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id`
	IsUnclaimed = `NOT EXISTS (SELECT FROM _puzzleq.claim WHERE pack_id = p.id)`
	// TaskColumns selects what [Tasks] reads.
	TaskColumns = `p.id, p.dispatch, p.priority, p.express, greatest(p.not_before - now(), interval '0'),
		ARRAY(SELECT w.name FROM _puzzleq.worker w JOIN _puzzleq.batch b ON b.name = w.batch WHERE b.id = p.batch_id AND w.deadline > now()),
		EXISTS (SELECT FROM _puzzleq.worker WHERE batch = '' AND deadline > now())`
)

// Tasks runs a statement that returns [TaskColumns], and scans its rows.
func Tasks(ctx context.Context, tx pgx.Tx, sql string, args ...any) ([]Task, error) {
	return postgres.Collect(ctx, tx, pgx.RowToStructByPos[Task], sql, args...)
}

// EndClaims returns a statement that deletes the claims which meet condition, and records in each one's pack when it
// was held. The caller must have locked the packs. The statement returns worker, started_at and alone.
func EndClaims(condition string) string {
	return `
		WITH ended AS (DELETE FROM _puzzleq.claim WHERE ` + condition + ` RETURNING *)
		UPDATE _puzzleq.pack p SET claimed = claimed || tstzrange(c.started_at, greatest(c.started_at, least(c.deadline, now())))
		FROM ended c WHERE p.id = c.pack_id RETURNING c.worker, c.started_at, c.alone`
}
