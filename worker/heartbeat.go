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

// maxTrouble limits, in bytes, the stored text that says why a worker is waiting.
const maxTrouble = 500

var (
	// claimTerm is how long after its last renewal a worker counts as dead.
	claimTerm = 8 * pace.Unit
	// outageGrace is how long live workers have to renew their claims after an outage, before anyone takes them back.
	outageGrace = 4 * pace.Unit
	// reconnectTerm is how long a worker's claims last once its heartbeat connection has closed. It is enough for a
	// live worker to reconnect and renew them.
	reconnectTerm = 3 * pace.Unit / 2
)

// A heartbeat keeps a worker registered as alive and renews its claims. It is safe for concurrent use.
type heartbeat struct {
	db          *postgres.DB
	worker      string
	concurrency int
	batch       string // the only batch that the worker takes packs of, or "" for all

	mu         sync.Mutex
	onLoss     map[uuid.UUID]func() // what to call if a claim is lost, by its token
	renewedAt  time.Time
	graceUntil time.Time
	// backend is the process id of the Postgres backend that served the last renewal. It is 0 behind a pooler.
	backend       int32
	reconnectedAt time.Time
}

const upsertWorker = `INSERT INTO _puzzleq.worker (name, concurrency, deadline, trouble, batch) VALUES ($1, $2, now() + $3, $4, $5)
	ON CONFLICT (name) DO UPDATE SET deadline = excluded.deadline, trouble = excluded.trouble`

// begin registers the worker, and deletes the rows of dead workers.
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
	// Renew once, to open the heartbeat connection before the first claim. If that fails, the next renewal opens it.
	h.renewedAt, h.onLoss = time.Now(), map[uuid.UUID]func(){}
	_ = h.renew(ctx, "")
	return nil
}

// keep renews a claim until drop is called. If the claim is cancelled or taken over, it calls onLoss.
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

// renew extends the worker's registration and claims, and stores trouble, the reason why the worker is waiting, if any.
// It gives up after a few seconds, since the next call is the retry. It also records which backend serves it, so that
// other workers notice when that connection closes.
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

// steady reports whether this worker has been in touch with Postgres for long enough to declare other workers dead.
func (h *heartbeat) steady() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.renewedAt) < outageGrace && time.Now().After(h.graceUntil)
}

// unshaken reports whether this worker's own heartbeat connection has been working without a recent break. If not, the
// same fault may have closed the connections of other workers, and that is no sign of their death.
func (h *heartbeat) unshaken() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.renewedAt) < reconnectTerm && time.Since(h.reconnectedAt) > outageGrace
}

// end unregisters the worker. If that fails, the registration expires within seconds.
func (h *heartbeat) end(ctx context.Context) {
	_ = h.db.Heartbeat(ctx, "take the worker off the list", func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `DELETE FROM _puzzleq.worker WHERE name = $1`, h.worker)
		return err
	})
}
