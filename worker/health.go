package worker

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
)

var (
	// calm is how long a server must go without an error to count as healthy again. A busy worker writes to Redis only
	// every five seconds, so with a shorter time a Redis that answers but refuses writes would flap.
	calm = 6 * pace.Unit
	// remindEvery is the least time between log lines when the cause of an outage changes.
	remindEvery = 30 * time.Second
)

// A health tracks whether one server is working, and logs only when that changes.
type health struct {
	server string
	calm   time.Duration
	log    *slog.Logger

	mu                 sync.Mutex
	cause              string // the last error; empty while the server is healthy
	failedAt, loggedAt time.Time
	logged             string
	stalled            int // calls that have failed, and will be repeated
	// unanswered is set if cause is an outage rather than a refused call. answered is set if a call has succeeded
	// since.
	unanswered, answered bool
}

// isOutage reports whether err means that the server could not be reached, rather than that it refused a call.
func isOutage(err error) bool {
	_, notConnected := errors.AsType[*pgconn.ConnectError](err)
	_, cutOff := errors.AsType[net.Error](err)
	return notConnected || cutOff || errors.Is(err, postgres.ErrUnavailable) || errors.Is(err, queue.ErrUnavailable) ||
		strings.Contains(err.Error(), local.StartCommand)
}

// report records the result of a call to the server. A nil err is a success.
func (h *health) report(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	well := h.cause == ""
	switch h.answered = err == nil; {
	case err != nil:
		h.cause, h.failedAt, h.unanswered = err.Error(), time.Now(), isOutage(err)
		// When a private server stops, the first error is only a broken connection. The next one says how to start the
		// server again, so log that too.
		hasRemedy := strings.Contains(h.cause, local.StartCommand) && !strings.Contains(h.logged, local.StartCommand)
		if well || hasRemedy || h.cause != h.logged && time.Since(h.loggedAt) > remindEvery {
			h.logged, h.loggedAt = h.cause, time.Now()
			h.log.Warn("waiting for "+h.server+"; nothing is lost", "error", err)
		}
	case !well && h.stalled == 0 && time.Since(h.failedAt) > h.calm:
		h.cause = ""
		h.log.Info(h.server + " is back")
	}
}

// follow tracks a call whose pauses between repeats can be longer than calm. After the call's first failure, the server
// counts as unhealthy until done is called. Failures arrive through failed, or from Postgres calls that use the
// returned context.
func (h *health) follow(ctx context.Context) (followed context.Context, failed func(error), done func()) {
	var mine int
	count := func(now int) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.stalled, mine = h.stalled+now-mine, now
	}
	failed = func(err error) {
		count(1)
		h.report(err)
	}
	return postgres.OnDelay(ctx, failed), failed, func() { count(0) }
}

// fine reports whether the server counts as healthy.
func (h *health) fine() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.cause == ""
}

// trouble says why the worker is waiting for the server, or returns "". Users see it as the worker's current state, so
// an outage is cleared by the first successful call. A refusal is cleared only after calm, because the call that
// succeeded may not be of the kind that the server refuses.
func (h *health) trouble() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cause == "" || h.unanswered && h.answered && h.stalled == 0 {
		return ""
	}
	return "waiting for " + h.server + ": " + h.cause
}
