package worker

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/postgres"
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
}

// report notes how a call to the server went.
func (h *health) report(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	well := h.cause == ""
	switch {
	case err != nil:
		h.cause, h.failedAt = err.Error(), time.Now()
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

func (h *health) fine() bool { return h.trouble() == "" }

// trouble says what keeps the worker waiting for the server, if anything.
func (h *health) trouble() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cause == "" {
		return ""
	}
	return "waiting for " + h.server + ": " + h.cause
}
