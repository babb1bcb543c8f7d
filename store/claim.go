package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/solver"
)

// packMemory covers a blob that is being read, and the results of a full pack, which are up to five times its bytes.
const packMemory = (1+5)*maxPackBytes + maxPackFiles<<10

// A Claim is a worker's hold on a pack: [Claim.Jobs], then [Claim.Record], and always [Claim.Close].
type Claim struct {
	// Timeout limits one try at one file.
	Timeout time.Duration
	// Memory is an upper estimate of the bytes that the pack takes while it is worked on.
	Memory int64
	// Alone says that workers have died under this pack. Nothing else may run
	// in the worker from the call to Jobs on, so that another death is its fault.
	Alone bool

	session
	shift     *Shift
	token     uuid.UUID
	onLoss    func()
	pack      uuid.UUID
	dispatch  int
	batch     int32
	revision  int32
	startedAt time.Time
	lastTry   bool
	members   []member
	reach     int // how many of the members are jobs; the rest are left to a child pack
	expected  [][]byte
}

type member struct {
	id              int64
	path            string
	forced          solver.Kind
	current         bool
	memory          int64
	input, expected span
}

// A Job is one file to solve.
type Job struct {
	Path string
	Data []byte
	Kind solver.Kind // empty unless it overrides detection
	// Err, if set, stands in for Data. It is a [*solver.Error] if the file was too large to store.
	Err error
}

// Claim takes the pack of a delivered task. It returns [ErrLost] if the pack is
// unknown, closed, held by another or dispatched anew. If the claim is later
// cancelled or taken over, [Shift.Renew] calls onLoss.
func (s *Shift) Claim(ctx context.Context, pack [16]byte, dispatch int, onLoss func()) (*Claim, error) {
	c := &Claim{shift: s, token: uuid.New(), onLoss: onLoss, pack: pack, dispatch: dispatch}
	c.session = s.store.labelled(leaseLabel(c.token))
	err := c.write(ctx, "claim a pack", func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			WITH p AS (SELECT * FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR SHARE),
			c AS (
			    INSERT INTO _puzzleq.claim AS old (pack_id, token, worker, deadline) SELECT id, $3, $4, now() + $5 FROM p
			    ON CONFLICT (pack_id) DO UPDATE SET deadline = excluded.deadline WHERE old.token = excluded.token
			    RETURNING started_at)
			SELECT p.batch_id, p.revision, p.timeout_ns, p.alone, p.attempts_used + 1 >= p.max_attempts, c.started_at FROM p, c`,
			c.pack, dispatch, c.token, s.worker, claimTerm).
			Scan(&c.batch, &c.revision, (*int64)(&c.Timeout), &c.Alone, &c.lastTry, &c.startedAt)
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrLost
		}
		if err != nil {
			return err
		}
		return c.readMembers(ctx, tx)
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claims[c.token] = c
	return c, nil
}

func (c *Claim) readMembers(ctx context.Context, tx pgx.Tx) error {
	rows, err := tx.Query(ctx, `
		SELECT f.id, f.path, CASE WHEN f.kind_forced THEN f.kind END, f.is_current, f.memory, `+inputSpan+`, `+expectedSpan+`
		FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+isMember+` WHERE p.id = $1 ORDER BY f.id`, c.pack)
	if err != nil {
		return err
	}
	var m member
	c.members = nil
	_, err = pgx.ForEachRow(rows, []any{
		&m.id, &m.path, (*zeronull.Text)(&m.forced), &m.current, &m.memory,
		&m.input.blob, &m.input.offset, &m.input.size, &m.expected.blob, &m.expected.offset, &m.expected.size,
	}, func() error {
		c.members = append(c.members, m)
		return nil
	})
	c.reach = fitting(c.members, maxExpectedBytes, func(m *member) int64 { return m.expected.size })
	var largest, held int64
	for _, m := range c.members[:c.reach] {
		// The compressed bytes are in memory beside the plain ones for a moment.
		held += 2 * (min(m.input.size, solver.MaxFileSize) + m.expected.size)
		largest = max(largest, m.memory)
	}
	// Files are solved one after the other, so only their bytes and results add up.
	c.Memory = packMemory + held + largest
	return err
}

// Jobs reads the pack's files: all, or the first few if their expected answers are huge.
func (c *Claim) Jobs(ctx context.Context) ([]Job, error) {
	members := c.members[:c.reach]
	spans := make([]span, 2*len(members))
	for i, m := range members {
		spans[i], spans[len(members)+i] = m.input, m.expected
	}
	var contents [][]byte
	err := c.write(ctx, "read a pack", func(tx pgx.Tx) (err error) {
		if contents, err = readSpans(ctx, tx, spans); err == nil && c.Alone {
			_, err = tx.Exec(ctx, `UPDATE _puzzleq.claim SET alone = true WHERE pack_id = $1 AND token = $2`, c.pack, c.token)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	c.expected = contents[len(members):]
	jobs := make([]Job, len(members))
	for i, m := range members {
		jobs[i] = Job{Path: m.path, Data: contents[i], Kind: m.forced}
		if m.input.blob == 0 {
			jobs[i].Err = solver.TooLarge()
		} else if m.input.damaged(contents[i]) {
			jobs[i].Err = errDamaged
		}
	}
	return jobs, nil
}

// Close stops the renewals. A claim that was not recorded then lapses.
func (c *Claim) Close() {
	c.shift.mu.Lock()
	defer c.shift.mu.Unlock()
	delete(c.shift.claims, c.token)
}
