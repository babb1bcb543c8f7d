package worker

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// leastMemory is the part of the memory budget that every claim needs. It covers a blob that is being read, the results
// of a full pack (up to five times its bytes), 1 KiB for each file, and solving a file that has no stored estimate.
const leastMemory = (1+5)*pack.MaxBytes + pack.MaxFiles<<10 + pack.LightMemory

// These SQL fragments expect the table pack under the alias p.
const (
	batchName = `(SELECT coalesce(name, '') FROM _puzzleq.batch WHERE id = p.batch_id)`
	isPaused  = `(SELECT paused FROM _puzzleq.batch WHERE id = p.batch_id)`
)

// A claim is a worker's sole right to solve a pack.
type claim struct {
	db        *postgres.DB
	token     uuid.UUID
	worker    string
	startedAt time.Time

	pack      uuid.UUID
	dispatch  int
	batch     int32
	batchName string
	members   []member
	// timeout limits one attempt at one file. lastAttempt is set if a file that fails under this claim is not retried.
	timeout     time.Duration
	lastAttempt bool
	// memory is an upper estimate of the bytes that the pack takes while it is worked on.
	memory int64
	// alone is set if the pack is suspected of killing workers. The worker then runs nothing else from the moment that
	// it reads the pack's bytes, so that another death can be blamed on this pack.
	alone bool
}

// A member is one file of a pack.
type member struct {
	id              int64
	path            string
	forced          solver.Kind // the kind that the user chose; empty means detect it
	input, expected blob.Span
	comparison      solver.Comparison
}

// take claims the pack and reads its list of files. It returns [store.ErrLost] if the pack is unknown, closed or
// paused, is claimed by another worker, or has a newer task.
func (c *claim) take(ctx context.Context) error {
	return c.write(ctx, "claim a pack", func(tx pgx.Tx) error {
		var files int
		err := tx.QueryRow(ctx, `
			WITH p AS (
			    SELECT * FROM _puzzleq.pack p WHERE id = $1 AND state = 'open' AND dispatch = $2
			    AND NOT (`+isPaused+` AND `+pack.IsUnclaimed+`) FOR SHARE),
			c AS (
			    INSERT INTO _puzzleq.claim AS old (pack_id, token, worker, deadline) SELECT id, $3, $4, now() + $5 FROM p
			    ON CONFLICT (pack_id) DO UPDATE SET deadline = excluded.deadline WHERE old.token = excluded.token
			    RETURNING started_at)
			SELECT p.batch_id, `+batchName+`, p.timeout_ns, p.alone, p.attempts_used + 1 >= p.max_attempts, c.started_at, p.files FROM p, c`,
			c.pack, c.dispatch, c.token, c.worker, claimTerm).
			Scan(&c.batch, &c.batchName, (*int64)(&c.timeout), &c.alone, &c.lastAttempt, &c.startedAt, &files)
		if errors.Is(err, pgx.ErrNoRows) {
			return store.ErrLost
		}
		if err != nil {
			return err
		}
		c.members = make([]member, 0, files)
		return c.readMembers(ctx, tx)
	})
}

func (c *claim) write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return c.db.WriteUnder(ctx, c.token, step, fn)
}

func (c *claim) readMembers(ctx context.Context, tx pgx.Tx) error {
	var m member
	var memory, mostMemory, bytes int64
	c.members = c.members[:0]
	err := postgres.Each(ctx, tx, []any{
		&m.id, &m.path, (*zeronull.Text)(&m.forced), &memory, &m.comparison.Case, &m.comparison.Space,
		&m.input.Blob, &m.input.Offset, &m.input.Size, &m.expected.Blob, &m.expected.Offset, &m.expected.Size,
	}, func() {
		c.members = append(c.members, m)
		mostMemory, bytes = max(mostMemory, memory), bytes+min(m.input.Size, solver.MaxFileSize)+m.expected.Size
	}, `SELECT f.id, f.path, CASE WHEN f.kind_forced THEN f.kind END, coalesce(f.memory, 0), f.case_sensitive, f.space_sensitive,
		       `+blob.InputSpan+`, `+blob.ExpectedSpan+`
		FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+pack.IsMember+` WHERE p.id = $1 ORDER BY f.id`, c.pack)
	// Files are solved one at a time, so only the largest estimate for solving counts. Their bytes count twice, because
	// the compressed and the plain form are both in memory for a moment.
	c.memory = leastMemory + mostMemory + 2*bytes
	return err
}

// readBytes returns each member's input and expected answer, with nil for damaged or absent bytes as in [blob.Read].
// For a pack that runs alone, it also notes in the claim that a death from here on is the pack's fault.
func (c *claim) readBytes(ctx context.Context) (inputs, expected [][]byte, err error) {
	n := len(c.members)
	spans := make([]blob.Span, 2*n)
	for i, m := range c.members {
		spans[i], spans[n+i] = m.input, m.expected
	}
	err = c.write(ctx, "read a pack", func(tx pgx.Tx) error {
		contents, err := blob.Read(ctx, tx, spans)
		if inputs, expected = contents[:n], contents[n:]; err == nil && c.alone {
			_, err = tx.Exec(ctx, `UPDATE _puzzleq.claim SET alone = true WHERE pack_id = $1 AND token = $2`, c.pack, c.token)
		}
		return err
	})
	return inputs, expected, err
}
