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
	// calm is how long a server must go without an error to count as well again.
	// One that answers but refuses writes would otherwise flap: a busy worker
	// writes to Redis only every five seconds.
	calm = 6 * pace.Unit
	// remindEvery spaces the log lines of an outage whose cause changes.
	remindEvery = 30 * time.Second
)

// A health follows one server, and logs only when it changes.
type health struct {
	server string
	calm   time.Duration
	log    *slog.Logger

	mu                 sync.Mutex
	cause              string // empty while the server is well
	failedAt, loggedAt time.Time
	logged             string
	stalled            int // calls that have failed, and will be repeated
	// unanswered says that the cause is an outage rather than a refusal, and answered that a call has gone well since.
	unanswered, answered bool
}

// isOutage tells a server that could not be reached from one that has refused a call.
func isOutage(err error) bool {
	_, notConnected := errors.AsType[*pgconn.ConnectError](err)
	_, cutOff := errors.AsType[net.Error](err)
	return notConnected || cutOff || errors.Is(err, postgres.ErrUnavailable) || errors.Is(err, queue.ErrUnavailable) ||
		strings.Contains(err.Error(), local.StartCommand)
}

// report notes how a call to the server went.
func (h *health) report(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	well := h.cause == ""
	switch h.answered = err == nil; {
	case err != nil:
		h.cause, h.failedAt, h.unanswered = err.Error(), time.Now(), isOutage(err)
		// A server that stops first breaks a connection, and only the next attempt finds out why.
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

// follow is for a call that pauses between its attempts for longer than calm. From the first
// failure that it is told of, or that its context hears of, the server is unwell until done is called.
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

// fine reports that the server has been calm.
func (h *health) fine() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.cause == ""
}

// trouble says what keeps the worker waiting for the server, if anything. People read it as news,
// so an outage is over with the first answer. A refusal may only not have been met again, and needs the calm.
func (h *health) trouble() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cause == "" || h.unanswered && h.answered && h.stalled == 0 {
		return ""
	}
	return "waiting for " + h.server + ": " + h.cause
}
