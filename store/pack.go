package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Bounds of a pack.
const (
	// maxPackFiles makes a task's fixed cost vanish, and fits one block of file ids.
	maxPackFiles = 2000
	// maxPackBytes keeps the blob that is read to get one small file small.
	maxPackBytes = 2 << 20
	// maxExpectedBytes bounds the expected answers in memory together. They can join a
	// pack after it is made, and the right ones are up to six times their inputs' size.
	maxExpectedBytes = 8 * maxPackBytes
	// maxPackWork keeps a slot from being held long against a more urgent batch.
	maxPackWork = 200 * time.Millisecond
	// expressPacks is how many of a batch's first packs pass the queue.
	expressPacks = 3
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

func (l Load) over() bool {
	return l.files > maxPackFiles || l.bytes > maxPackBytes || l.work > maxPackWork
}

// fitting returns how many of the first items stay within limit together. One always does.
func fitting[T any](items []T, limit int64, size func(*T) int64) int {
	for i := range items {
		if limit -= size(&items[i]); limit < 0 {
			return max(i, 1)
		}
	}
	return len(items)
}

// A Priority orders batches: a worker takes all higher work first.
type Priority string

// The priorities.
const (
	High   Priority = "high"
	Normal Priority = "normal"
	Low    Priority = "low"
)

// Defaults of a [Policy].
const (
	DefaultTimeout     = 10 * time.Minute
	DefaultMaxAttempts = 3
)

// A Policy says how any worker treats the files enqueued under it. Zero fields
// take their defaults.
type Policy struct {
	Priority    Priority
	Timeout     time.Duration // for one try at one file
	MaxAttempts int
}

func (p Policy) withDefaults() (Policy, error) {
	if p.Priority == "" {
		p.Priority = Normal
	}
	if p.Timeout == 0 {
		p.Timeout = DefaultTimeout
	}
	if p.MaxAttempts == 0 {
		p.MaxAttempts = DefaultMaxAttempts
	}
	if p.Priority != High && p.Priority != Normal && p.Priority != Low {
		return p, fmt.Errorf("priority %q is not high, normal or low", p.Priority)
	}
	if p.Timeout < 0 || p.MaxAttempts < 0 {
		return p, errors.New("the timeout and the attempt limit must be positive")
	}
	return p, nil
}

// A Ticket is what it takes to put a committed pack's task into the queue.
type Ticket struct {
	Pack     [16]byte
	Dispatch int
	Priority string
	Express  bool
	Delay    time.Duration // until it may run
}

// ticketColumns selects a Ticket from pack p.
const ticketColumns = `p.id, p.dispatch, p.priority, p.express, greatest(p.not_before - now(), interval '0')`

var rowToTicket = pgx.RowToStructByPos[Ticket]

// A packer makes the new packs of one command, of which the first are express.
type packer struct {
	batch  int32
	policy Policy
	made   atomic.Int64
}

// insert adds an open pack. The caller points its members at it.
func (p *packer) insert(ctx context.Context, tx pgx.Tx, first, last int64, files int) (Ticket, error) {
	ticket := Ticket{Pack: uuid.New(), Dispatch: 1, Priority: string(p.policy.Priority), Express: p.made.Add(1) <= expressPacks}
	_, err := tx.Exec(ctx, `
		INSERT INTO _puzzleq.pack (id, batch_id, first_file, last_file, files, priority, express, timeout_ns, max_attempts)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		ticket.Pack, p.batch, first, last, files, ticket.Priority, ticket.Express, int64(p.policy.Timeout), p.policy.MaxAttempts)
	return ticket, err
}

// committed reports whether the transaction that made these tickets took
// effect, though its COMMIT failed. The caller has the batch to itself, so that
// transaction is over.
func committed(ctx context.Context, tx pgx.Tx, tickets []Ticket) (found bool, err error) {
	if len(tickets) > 0 {
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.pack WHERE id = $1)`, tickets[0].Pack).Scan(&found)
	}
	return found, err
}

// takeFileIDs returns the first of maxPackFiles consecutive unused file ids.
func takeFileIDs(ctx context.Context, tx pgx.Tx) (first int64, err error) {
	err = tx.QueryRow(ctx, `SELECT nextval('_puzzleq.file_block')`).Scan(&first)
	return first, err
}

// isMember is the condition that file f belongs to pack p.
const isMember = `f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id`
