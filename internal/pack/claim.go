package pack

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// LeastMemory is what any claim takes: it covers a blob that is being read, solving a light file,
// and the results of a full pack, which are up to five times its bytes.
const LeastMemory = (1+5)*MaxBytes + MaxFiles<<10 + ledger.LightMemory

// A Claim is a worker's sole right to solve a pack: [Claim.Jobs], then [Claim.Record], and always [Claim.Close].
type Claim struct {
	// Timeout limits one try at one file.
	Timeout time.Duration
	// Memory is an upper estimate of the bytes that the pack takes while it is worked on.
	Memory int64
	// Alone says that workers have died under this pack. Nothing else may run
	// in the worker from the call to Jobs on, so that another death is its fault.
	Alone bool

	shift     *Shift
	token     uuid.UUID
	onLoss    func()
	release   func() // of the connection for its renewals
	pack      uuid.UUID
	dispatch  int
	batch     int32
	batchName string
	startedAt time.Time
	lastTry   bool
	members   []member
	handover  *Handover // nil unless the members came from it
	jobsRead  bool
}

type member struct {
	id     int64
	path   string
	forced solver.Kind
	input  blob.Span
}

// A Job is one file to solve.
type Job struct {
	Path string
	Data []byte
	Kind solver.Kind // empty unless it overrides detection
	// Err, if set, stands in for Data. It is a [*solver.Error] if the file was too large to store.
	Err error
}

// Claim takes the pack of a delivered task. It returns [ledger.ErrLost] if the pack is
// unknown, closed, paused, claimed by another or dispatched anew. If the claim is later
// cancelled or taken over, [Shift.Renew] calls onLoss.
func (s *Shift) Claim(ctx context.Context, pack [16]byte, dispatch int, onLoss func()) (*Claim, error) {
	c := &Claim{shift: s, token: uuid.New(), onLoss: onLoss, pack: pack, dispatch: dispatch, handover: s.tray.take(pack)}
	c.release = s.db.Reserve()
	err := c.write(ctx, "claim a pack", func(tx pgx.Tx) error {
		var revised bool
		err := tx.QueryRow(ctx, `
			WITH p AS (
			    SELECT * FROM _puzzleq.pack p WHERE id = $1 AND state = 'open' AND dispatch = $2
			    AND NOT (`+isPaused+` AND `+isUnclaimed+`) FOR SHARE),
			c AS (
			    INSERT INTO _puzzleq.claim AS old (pack_id, token, worker, deadline) SELECT id, $3, $4, now() + $5 FROM p
			    ON CONFLICT (pack_id) DO UPDATE SET deadline = excluded.deadline WHERE old.token = excluded.token
			    RETURNING started_at)
			SELECT p.batch_id, `+batchName+`, p.timeout_ns, p.alone, p.attempts_used + 1 >= p.max_attempts, c.started_at, p.revised
			FROM p, c`,
			c.pack, dispatch, c.token, s.options.Worker, claimTerm).
			Scan(&c.batch, &c.batchName, (*int64)(&c.Timeout), &c.Alone, &c.lastTry, &c.startedAt, &revised)
		if errors.Is(err, pgx.ErrNoRows) {
			return ledger.ErrLost
		}
		if err != nil {
			return err
		}
		if c.handover != nil && !revised {
			c.takeMembers()
			return nil
		}
		c.handover = nil
		return c.readMembers(ctx, tx)
	})
	if err != nil {
		c.release()
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claims[c.token] = c
	return c, nil
}

func (c *Claim) write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return c.shift.db.WriteUnder(ctx, c.token, step, fn)
}

// A demand sums up what a pack's members need in memory.
type demand struct{ inputs, mostMemory, allExpected, mostExpected int64 }

func (d *demand) add(input, memory, expected int64) {
	d.inputs, d.mostMemory = d.inputs+min(input, solver.MaxFileSize), max(d.mostMemory, memory)
	d.allExpected, d.mostExpected = d.allExpected+expected, max(d.mostExpected, expected)
}

// Files are solved one after the other, so only their bytes and results add
// up. The compressed bytes are in memory beside the plain ones for a moment.
func (d *demand) total() int64 {
	return LeastMemory + d.mostMemory + 2*(d.inputs+max(min(d.allExpected, ledger.MaxExpectedBytes), d.mostExpected))
}

func (c *Claim) takeMembers() {
	var d demand
	c.members = make([]member, len(c.handover.Versions))
	for i := range c.members {
		v := &c.handover.Versions[i]
		c.members[i] = member{id: c.handover.First + int64(i), path: v.Path, input: v.At}
		if v.KindForced {
			c.members[i].forced = v.Profile.Kind
		}
		d.add(v.At.Size, v.Profile.Memory, v.Expected.At.Size)
	}
	c.Memory = d.total()
}

func (c *Claim) readMembers(ctx context.Context, tx pgx.Tx) error {
	var m member
	var memory, expected int64
	var d demand
	c.members = nil
	err := postgres.Each(ctx, tx, []any{
		&m.id, &m.path, (*zeronull.Text)(&m.forced), &memory, &expected, &m.input.Blob, &m.input.Offset, &m.input.Size,
	}, func() {
		c.members = append(c.members, m)
		d.add(m.input.Size, memory, expected)
	}, `SELECT f.id, f.path, CASE WHEN f.kind_forced THEN f.kind END, coalesce(f.memory, 0), coalesce(f.expected_size, 0), `+ledger.InputSpan+`
		FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+ledger.IsMember+` WHERE p.id = $1 ORDER BY f.id`, c.pack)
	c.Memory = d.total()
	return err
}

func (c *Claim) readInputs(ctx context.Context) (contents [][]byte, err error) {
	if c.handover != nil {
		return c.handover.Data, nil
	}
	spans := make([]blob.Span, len(c.members))
	for i, m := range c.members {
		spans[i] = m.input
	}
	err = c.write(ctx, "read a pack", func(tx pgx.Tx) (err error) {
		if contents, err = blob.Read(ctx, tx, spans); err == nil && c.Alone {
			_, err = tx.Exec(ctx, `UPDATE _puzzleq.claim SET alone = true WHERE pack_id = $1 AND token = $2`, c.pack, c.token)
		}
		return err
	})
	return contents, err
}

// Jobs reads the pack's files.
func (c *Claim) Jobs(ctx context.Context) ([]Job, error) {
	contents, err := c.readInputs(ctx)
	if err != nil {
		return nil, err
	}
	jobs := make([]Job, len(c.members))
	for i, m := range c.members {
		jobs[i] = Job{Path: m.path, Data: contents[i], Kind: m.forced}
		if m.input.Blob == 0 {
			jobs[i].Err = solver.TooLarge()
		} else if contents[i] == nil && c.handover == nil {
			jobs[i].Err = blob.ErrDamaged
		}
	}
	c.jobsRead = true
	return jobs, nil
}

// Close stops the renewals. A claim that was not recorded then lapses.
func (c *Claim) Close() {
	c.shift.mu.Lock()
	defer c.shift.mu.Unlock()
	delete(c.shift.claims, c.token)
	c.release()
}

// endClaims is the statement that deletes the claims which meet a condition, and notes in their
// packs, which the caller has locked, how long they held. It returns worker, started_at and alone.
func endClaims(condition string) string {
	return `
		WITH ended AS (DELETE FROM _puzzleq.claim WHERE ` + condition + ` RETURNING *)
		UPDATE _puzzleq.pack p SET claimed = claimed || tstzrange(c.started_at, greatest(c.started_at, least(c.deadline, now())))
		FROM ended c WHERE p.id = c.pack_id RETURNING c.worker, c.started_at, c.alone`
}
