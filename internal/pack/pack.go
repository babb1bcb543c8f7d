// Package pack is the protocol between producers and workers. A pack is a group
// of files that one worker solves and records together. It is a row in Postgres,
// and its task in Redis is only a pointer to that row, so a task that is lost or
// delivered twice costs time and nothing else.
//
// A [Packer] makes packs. A worker's [Shift] takes a [Claim] on one, and takes
// back the packs of workers that have died.
package pack

import (
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// Bounds of a pack.
const (
	// MaxFiles makes the fixed cost of a task and of each COPY small, and fits one step of the sequence file_block.
	MaxFiles = 4000
	// MaxBytes keeps the blob that is read to get one small file small.
	MaxBytes = 2 << 20
	// maxWork keeps a more urgent batch from waiting long for a slot.
	maxWork = 200 * time.Millisecond
)

// A Load measures the files gathered for one pack. The zero value is empty.
type Load struct {
	files int
	bytes int64
	work  time.Duration
}

// Add counts a file in and reports true, unless it would overfill the pack. An
// empty pack takes any file.
func (l *Load) Add(size int64, work time.Duration) bool {
	next := Load{l.files + 1, l.bytes + size, l.work + work}
	if l.files > 0 && next.over() {
		return false
	}
	*l = next
	return true
}

// Full reports whether no further file fits.
func (l *Load) Full() bool { return Load{l.files + 1, l.bytes, l.work}.over() }

// HalfFull reports whether as much again would not fit. It is no method, since those of a Load are public.
func HalfFull(l Load) bool { return Load{2 * l.files, 2 * l.bytes, 2 * l.work}.over() }

func (l Load) over() bool {
	return l.files > MaxFiles || l.bytes > MaxBytes || l.work > maxWork
}

// A Priority orders batches: a worker takes all higher work first.
type Priority string

// The priorities.
const (
	High   Priority = "high"
	Normal Priority = "normal"
	Low    Priority = "low"
)

func (p Priority) validate() error {
	if p != "" && p != High && p != Normal && p != Low {
		return fmt.Errorf("priority %q is not high, normal or low", p)
	}
	return nil
}

// Defaults of a [Policy].
const (
	DefaultTimeout     = 10 * time.Minute
	DefaultMaxAttempts = 3
)

// A Policy says how any worker treats the files enqueued under it. Zero fields
// take their defaults.
type Policy struct {
	Priority    Priority      // becomes the batch's; the default is the one that it has
	Timeout     time.Duration // for one try at one file
	MaxAttempts int
}

func (p Policy) withDefaults() (Policy, error) {
	if p.Timeout == 0 {
		p.Timeout = DefaultTimeout
	}
	if p.MaxAttempts == 0 {
		p.MaxAttempts = DefaultMaxAttempts
	}
	if p.Timeout < 0 || p.MaxAttempts < 0 {
		return p, errors.New("the timeout and the attempt limit must be positive")
	}
	return p, p.Priority.validate()
}

// A Task tells workers of a committed pack. Dispatch counts the pack's tasks, of which only the last is valid.
type Task struct {
	Pack     [16]byte
	Dispatch int
	Priority string
	Express  bool
	Delay    time.Duration // until it may run
}

// Fragments of SQL about a pack p.
const (
	// taskColumns selects its Task.
	taskColumns = `p.id, p.dispatch, p.priority, p.express, greatest(p.not_before - now(), interval '0')`
	batchName   = `(SELECT coalesce(name, '') FROM _puzzleq.batch WHERE id = p.batch_id)`
	isPaused    = `(SELECT paused FROM _puzzleq.batch WHERE id = p.batch_id)`
	isUnclaimed = `NOT EXISTS (SELECT FROM _puzzleq.claim WHERE pack_id = p.id)`
)

var rowToTask = pgx.RowToStructByPos[Task]
