package pack

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

const (
	// claimTerm is how long after its last renewal a worker counts as dead.
	claimTerm = 8 * time.Second
	// outageGrace lets live workers renew after an outage before anyone takes their claims for lapsed.
	outageGrace = 4 * time.Second
	// reconnectTerm is what is left of its claims to a worker whose lifeline has closed. A live one renews them in time.
	reconnectTerm = 1500 * time.Millisecond
	// maxTrouble bounds the text that a worker records.
	maxTrouble = 500
)

// A Shift is one worker's time at work. The worker calls [Shift.Renew] at
// least once a second, and [Shift.End] when it stops. It is safe for concurrent use.
type Shift struct {
	db      *postgres.DB
	options ShiftOptions
	tray    *tray

	mu         sync.Mutex
	claims     map[uuid.UUID]*Claim // by token
	renewedAt  time.Time
	graceUntil time.Time
	trouble    string
	// backend served the last renewal. It is 0 behind a pooler.
	backend       int32
	reconnectedAt time.Time
}

// ShiftOptions describes a worker.
type ShiftOptions struct {
	Worker      string // its name, which must be unique
	Concurrency int
	Batch       string // the only one that it takes packs of, or ""
	// OnReport, if set, hears of each pack that it records, and of each crash that it finds.
	OnReport func(Report)
}

// BeginShift lists a worker as alive.
func BeginShift(ctx context.Context, db *postgres.DB, options ShiftOptions) (*Shift, error) {
	if options.OnReport == nil {
		options.OnReport = func(Report) {}
	}
	shift := &Shift{db: db, options: options, tray: &tray{bell: make(chan struct{}, 1)}, claims: map[uuid.UUID]*Claim{}}
	err := db.Write(ctx, "register the worker", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH dead AS (DELETE FROM _puzzleq.worker WHERE name IN (
			    SELECT name FROM _puzzleq.worker WHERE deadline < now() AND name <> $1 FOR UPDATE SKIP LOCKED))
			`+upsertWorker, options.Worker, options.Concurrency, claimTerm, "", options.Batch)
		return err
	})
	if err != nil {
		return shift, err
	}
	if options.Batch != "" {
		db.Shared().LoadOrStore(trayKey(options.Batch), shift.tray) // a second such shift only polls
	}
	// The lifeline must be there before the first claim. If it fails, the next renewal makes it.
	shift.renewedAt = time.Now()
	_ = shift.Renew(ctx)
	return shift, nil
}

const upsertWorker = `INSERT INTO _puzzleq.worker (name, concurrency, deadline, trouble, batch) VALUES ($1, $2, now() + $3, $4, $5)
	ON CONFLICT (name) DO UPDATE SET deadline = excluded.deadline, trouble = excluded.trouble`

// SetTrouble has the renewals record why the worker cannot work, or with "" that it can.
// It is no method, since those of a Shift are public.
func SetTrouble(s *Shift, trouble string) {
	trouble = strings.Join(strings.Fields(strings.ReplaceAll(trouble, "\x00", "?")), " ")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trouble = strings.ToValidUTF8(trouble[:min(len(trouble), maxTrouble)], "?")
}

// Renew extends the worker's claims, and calls onLoss once for each that is gone. A callback may call
// any method. Unlike the others, Renew gives up after a few seconds, since the next call is the retry.
//
// The connection that it uses is the worker's lifeline: when that closes, others take the worker for dead.
func (s *Shift) Renew(ctx context.Context) error {
	tokens := s.tokens()
	s.mu.Lock()
	trouble := s.trouble
	s.mu.Unlock()
	var valid []uuid.UUID
	var backend int32
	err := s.db.Pulse(ctx, "renew claims", func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `
			WITH alive AS (`+upsertWorker+`),
			lifeline AS (
			    INSERT INTO _puzzleq.lifeline VALUES ($1, CASE WHEN `+postgres.IsDirect(conn)+` THEN pg_backend_pid() END, pg_postmaster_start_time())
			    ON CONFLICT (worker) DO UPDATE SET backend = excluded.backend, server_started_at = excluded.server_started_at RETURNING backend),
			renewed AS (
			    UPDATE _puzzleq.claim SET deadline = now() + $3
			    WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE token = ANY ($6) FOR UPDATE SKIP LOCKED))
			SELECT coalesce(backend, 0), ARRAY(SELECT token FROM _puzzleq.claim WHERE token = ANY ($6)) FROM lifeline`,
			s.options.Worker, s.options.Concurrency, claimTerm, trouble, s.options.Batch, tokens).Scan(&backend, &valid)
	})
	if err != nil {
		return err
	}
	for _, onLoss := range s.noteRenewal(backend, tokens, valid) {
		onLoss()
	}
	return nil
}

// noteRenewal takes the callbacks of the open claims whose tokens were sent, and are no longer valid.
func (s *Shift) noteRenewal(backend int32, sent, valid []uuid.UUID) (onLosses []func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.renewedAt) > outageGrace {
		s.graceUntil = time.Now().Add(outageGrace)
	}
	if s.backend != 0 && s.backend != backend {
		s.reconnectedAt = time.Now()
	}
	s.renewedAt, s.backend = time.Now(), backend
	for _, token := range sent {
		if claim := s.claims[token]; claim != nil && claim.onLoss != nil && !slices.Contains(valid, token) {
			onLosses, claim.onLoss = append(onLosses, claim.onLoss), nil
		}
	}
	return onLosses
}

func (s *Shift) tokens() []uuid.UUID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq([]uuid.UUID{}, maps.Keys(s.claims))
}

// steady reports that this worker has been in touch with Postgres for long enough to judge others.
func (s *Shift) steady() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.renewedAt) < outageGrace && time.Now().After(s.graceUntil)
}

// unshaken reports that whatever has closed the lifeline of another worker has spared this one's.
func (s *Shift) unshaken() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.renewedAt) < reconnectTerm && time.Since(s.reconnectedAt) > outageGrace
}

// End takes the worker off the list. If that fails, it drops off within seconds.
func (s *Shift) End(ctx context.Context) {
	s.db.Shared().CompareAndDelete(trayKey(s.options.Batch), s.tray)
	_ = s.db.Pulse(ctx, "take the worker off the list", func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `DELETE FROM _puzzleq.worker WHERE name = $1`, s.options.Worker)
		return err
	})
}
