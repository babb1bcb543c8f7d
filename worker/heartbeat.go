package worker

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// maxTrouble bounds the text that a worker records.
const maxTrouble = 500

var (
	// claimTerm is how long after its last renewal a worker counts as dead.
	claimTerm = 8 * pace.Unit
	// outageGrace lets live workers renew after an outage before anyone takes their claims for lapsed.
	outageGrace = 4 * pace.Unit
	// reconnectTerm is what is left of its claims to a worker whose heartbeat connection has closed. A live one renews them in time.
	reconnectTerm = 3 * pace.Unit / 2
)

// A heartbeat lists a worker as alive and renews its claims. It is safe for concurrent use.
type heartbeat struct {
	db          *postgres.DB
	worker      string
	concurrency int
	batch       string // the only one that the worker takes packs of, or ""

	mu         sync.Mutex
	onLoss     map[uuid.UUID]func() // by the tokens of its claims
	renewedAt  time.Time
	graceUntil time.Time
	// backend served the last renewal. It is 0 behind a pooler.
	backend       int32
	reconnectedAt time.Time
}

const upsertWorker = `INSERT INTO _puzzleq.worker (name, concurrency, deadline, trouble, batch) VALUES ($1, $2, now() + $3, $4, $5)
	ON CONFLICT (name) DO UPDATE SET deadline = excluded.deadline, trouble = excluded.trouble`

// begin lists the worker as alive.
func (h *heartbeat) begin(ctx context.Context) error {
	err := h.db.Write(ctx, "register the worker", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH dead AS (DELETE FROM _puzzleq.worker WHERE name IN (
			    SELECT name FROM _puzzleq.worker WHERE deadline < now() AND name <> $1 FOR UPDATE SKIP LOCKED))
			`+upsertWorker, h.worker, h.concurrency, claimTerm, "", h.batch)
		return err
	})
	if err != nil {
		return err
	}
	// Its connection must be there before the first claim. If this fails, the next renewal makes it.
	h.renewedAt, h.onLoss = time.Now(), map[uuid.UUID]func(){}
	_ = h.renew(ctx, "")
	return nil
}

// keep renews a claim until the function that it returns is called. If the claim is cancelled or taken over, it calls onLoss.
func (h *heartbeat) keep(token uuid.UUID, onLoss func()) (drop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.onLoss[token] = onLoss
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.onLoss, token)
	}
}

// renew extends the claims, and records what keeps the worker from working, if anything. It gives up after a few
// seconds, since the next call is the retry. When the connection that it uses closes, others take the worker for dead.
func (h *heartbeat) renew(ctx context.Context, trouble string) error {
	trouble = strings.Join(strings.Fields(strings.ReplaceAll(trouble, "\x00", "?")), " ")
	trouble = strings.ToValidUTF8(trouble[:min(len(trouble), maxTrouble)], "?")
	tokens := h.tokens()
	var valid []uuid.UUID
	var backend int32
	err := h.db.Heartbeat(ctx, "renew claims", func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `
			WITH alive AS (`+upsertWorker+`),
			beat AS (
			    INSERT INTO _puzzleq.heartbeat VALUES ($1, CASE WHEN `+postgres.IsDirect(conn)+` THEN pg_backend_pid() END, pg_postmaster_start_time())
			    ON CONFLICT (worker) DO UPDATE SET backend = excluded.backend, server_started_at = excluded.server_started_at RETURNING backend),
			renewed AS (
			    UPDATE _puzzleq.claim SET deadline = now() + $3
			    WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE token = ANY ($6) FOR UPDATE SKIP LOCKED))
			SELECT coalesce(backend, 0), ARRAY(SELECT token FROM _puzzleq.claim WHERE token = ANY ($6)) FROM beat`,
			h.worker, h.concurrency, claimTerm, trouble, h.batch, tokens).Scan(&backend, &valid)
	})
	if err == nil {
		h.noteRenewal(backend, tokens, valid)
	}
	return err
}

func (h *heartbeat) noteRenewal(backend int32, sent, valid []uuid.UUID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.renewedAt) > outageGrace {
		h.graceUntil = time.Now().Add(outageGrace)
	}
	if h.backend != 0 && h.backend != backend {
		h.reconnectedAt = time.Now()
	}
	h.renewedAt, h.backend = time.Now(), backend
	for _, token := range sent {
		if onLoss := h.onLoss[token]; onLoss != nil && !slices.Contains(valid, token) {
			onLoss()
		}
	}
}

func (h *heartbeat) tokens() []uuid.UUID {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.AppendSeq([]uuid.UUID{}, maps.Keys(h.onLoss))
}

// steady reports that this worker has been in touch with Postgres for long enough to judge others.
func (h *heartbeat) steady() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.renewedAt) < outageGrace && time.Now().After(h.graceUntil)
}

// unshaken reports that whatever has closed the heartbeat connection of another worker has spared this one's.
func (h *heartbeat) unshaken() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.renewedAt) < reconnectTerm && time.Since(h.reconnectedAt) > outageGrace
}

// end takes the worker off the list. If that fails, it drops off within seconds.
func (h *heartbeat) end(ctx context.Context) {
	_ = h.db.Heartbeat(ctx, "take the worker off the list", func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `DELETE FROM _puzzleq.worker WHERE name = $1`, h.worker)
		return err
	})
}
