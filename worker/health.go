package worker

import (
	"log/slog"
	"sync"
	"time"
)

// calm is how long a server must go without an error to count as well again.
// One that answers but refuses writes would otherwise flap: a busy worker
// writes to Redis only every five seconds.
const calm = 6 * time.Second

// A health follows one server, and logs only when it changes.
type health struct {
	server string
	log    *slog.Logger

	mu       sync.Mutex
	failedAt time.Time // zero while the server is well
}

// report notes how a call to the server went.
func (h *health) report(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	well := h.failedAt.IsZero()
	switch {
	case err != nil:
		if h.failedAt = time.Now(); well {
			h.log.Warn("waiting for "+h.server+"; nothing is lost", "error", err)
		}
	case !well && time.Since(h.failedAt) > calm:
		h.failedAt = time.Time{}
		h.log.Info(h.server + " is back")
	}
}

func (h *health) fine() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failedAt.IsZero()
}
