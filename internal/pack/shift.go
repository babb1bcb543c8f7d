package pack

import (
	"context"
	"fmt"
	"maps"
	"slices"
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
)

// A Shift is one worker's time at work. The worker calls [Shift.Renew] about
// once a second, and [Shift.End] when it stops. It is safe for concurrent use.
type Shift struct {
	db          *postgres.DB
	worker      string
	concurrency int

	mu         sync.Mutex
	claims     map[uuid.UUID]*Claim // by token
	renewedAt  time.Time
	graceUntil time.Time
}

// BeginShift lists a worker as alive. Its name must be unique.
func BeginShift(ctx context.Context, db *postgres.DB, worker string, concurrency int) (*Shift, error) {
	shift := &Shift{db: db, worker: worker, concurrency: concurrency, claims: map[uuid.UUID]*Claim{}}
	err := postgres.Persist(ctx, "register the worker", func() error {
		_, err := db.Pool().Exec(ctx, `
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

// Renew extends the worker's claims, and calls onLoss for those that are gone. Unlike
// other methods it tries only once, since the next call is the retry.
func (s *Shift) Renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, outageGrace)
	defer cancel()
	tokens := s.tokens()
	rows, _ := s.db.Pulse().Query(ctx, `
		WITH alive AS (`+upsertWorker+`),
		renewed AS (
		    UPDATE _puzzleq.claim SET deadline = now() + $3
		    WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE token = ANY ($4) FOR UPDATE SKIP LOCKED))
		SELECT token FROM _puzzleq.claim WHERE token = ANY ($4)`, s.worker, s.concurrency, claimTerm, tokens)
	valid, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return fmt.Errorf("renew claims: %w", err)
	}
	for _, claim := range s.noteRenewal(tokens, valid) {
		if claim.onLoss != nil {
			claim.onLoss()
		}
	}
	return nil
}

// noteRenewal returns the open claims whose tokens were sent, and are no longer valid.
func (s *Shift) noteRenewal(sent, valid []uuid.UUID) (lost []*Claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.renewedAt) > outageGrace {
		s.graceUntil = time.Now().Add(outageGrace)
	}
	s.renewedAt = time.Now()
	for _, token := range sent {
		if claim := s.claims[token]; claim != nil && !slices.Contains(valid, token) {
			lost = append(lost, claim)
		}
	}
	return lost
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
	_, _ = s.db.Pool().Exec(ctx, `DELETE FROM _puzzleq.worker WHERE name = $1`, s.worker)
}
