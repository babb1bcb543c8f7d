package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

const (
	// claimTerm is how long after its last renewal a worker counts as dead.
	claimTerm = 8 * time.Second
	// outageGrace lets live workers renew after an outage before anyone takes their claims for lapsed.
	outageGrace = 4 * time.Second
)

// A Shift is one worker's time at work. The worker calls [Shift.Renew] about
// once a second, and [Shift.End] when it stops. It is safe for concurrent use.
type Shift struct {
	store       *Store
	worker      string
	concurrency int

	mu         sync.Mutex
	claims     map[uuid.UUID]*Claim // by token
	renewedAt  time.Time
	graceUntil time.Time
}

// BeginShift lists a worker as alive. Its name must be unique.
func (s *Store) BeginShift(ctx context.Context, worker string, concurrency int) (*Shift, error) {
	shift := &Shift{store: s, worker: worker, concurrency: concurrency, claims: map[uuid.UUID]*Claim{}}
	err := persist(ctx, "register the worker", func() error {
		_, err := s.pool.Exec(ctx, `
			WITH dead AS (DELETE FROM _puzzleq.worker WHERE name IN (
			    SELECT name FROM _puzzleq.worker WHERE deadline < now() AND name <> $1 FOR UPDATE SKIP LOCKED))
			`+upsertWorker, worker, concurrency, claimTerm)
		return err
	})
	shift.renewedAt = time.Now()
	return shift, err
}

const upsertWorker = `INSERT INTO _puzzleq.worker (name, concurrency, deadline) VALUES ($1, $2, now() + $3)
	ON CONFLICT (name) DO UPDATE SET deadline = excluded.deadline`

// Renew extends the worker's claims, and tells those that are gone. Unlike
// other methods it tries only once, since the next call is the retry.
func (s *Shift) Renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, outageGrace)
	defer cancel()
	tokens := s.tokens()
	rows, _ := s.store.pulse.Query(ctx, `
		WITH alive AS (`+upsertWorker+`),
		renewed AS (
		    UPDATE _puzzleq.claim SET deadline = now() + $3
		    WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE token = ANY ($4) FOR UPDATE SKIP LOCKED))
		SELECT token FROM _puzzleq.claim WHERE token = ANY ($4)`, s.worker, s.concurrency, claimTerm, tokens)
	held, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return fmt.Errorf("renew claims: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.renewedAt) > outageGrace {
		s.graceUntil = time.Now().Add(outageGrace)
	}
	s.renewedAt = time.Now()
	for _, token := range tokens {
		if claim := s.claims[token]; claim != nil && !slices.Contains(held, token) {
			claim.onLoss()
		}
	}
	return nil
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

// End takes the worker off the list. If that fails, it drops off within seconds.
func (s *Shift) End(ctx context.Context) {
	_, _ = s.store.pool.Exec(ctx, `DELETE FROM _puzzleq.worker WHERE name = $1`, s.worker)
}

// A Worker is a live worker process.
type Worker struct {
	Name        string
	Concurrency int
	StartedAt   time.Time
	Running     int64 // files in the packs that it holds
}

// Workers lists the live workers by name.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return list[Worker](ctx, s.session, "list workers", `
		SELECT w.name, w.concurrency, w.started_at,
		       (SELECT coalesce(sum(p.files), 0) FROM _puzzleq.claim c JOIN _puzzleq.pack p ON p.id = c.pack_id WHERE c.worker = w.name)
		FROM _puzzleq.worker w WHERE w.deadline > now() ORDER BY w.name`)
}
