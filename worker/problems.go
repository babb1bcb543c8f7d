package worker

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// Each sort of line may come problemBurst times at once, and after that once in problemEvery.
	problemBurst = 50
	problemEvery = time.Second
	// summaryEvery spaces the lines that count what was left out.
	summaryEvery = 10 * time.Second
)

// A problemLog tells of bad files, at a rate that a million of them cannot flood.
type problemLog struct {
	log             *slog.Logger
	attempts, packs *rate.Limiter

	unloggedAttempts, unloggedInvalid, unloggedMismatched atomic.Int64
}

func newProblemLog(log *slog.Logger) *problemLog {
	limiter := func() *rate.Limiter { return rate.NewLimiter(rate.Every(problemEvery), problemBurst) }
	return &problemLog{log: log, attempts: limiter(), packs: limiter()}
}

func (l *problemLog) add(r pack.Report) {
	for _, f := range r.Failures {
		if l.attempts.Allow() {
			l.log.Warn("an attempt failed", "batch", r.Batch, "path", f.Path, "cause", f.Cause, "final", r.Final, "error", f.Message)
		} else {
			l.unloggedAttempts.Add(1)
		}
	}
	switch invalid, mismatched := r.Outcomes[store.Invalid], r.Verdicts[store.Mismatch]; {
	case invalid+mismatched == 0:
	case l.packs.Allow():
		l.log.Info("a pack has problems", "batch", r.Batch, "invalid", invalid, "mismatched", mismatched, "pack", r.Pack)
	default:
		l.unloggedInvalid.Add(int64(invalid))
		l.unloggedMismatched.Add(int64(mismatched))
	}
}

// summarize accounts for the lines that were left out, now and then and once more when ctx ends.
func (l *problemLog) summarize(ctx context.Context) {
	for more := true; more; {
		more = sleep(ctx, summaryEvery)
		if attempts := l.unloggedAttempts.Swap(0); attempts > 0 {
			l.log.Warn("more attempts failed than are logged; the view attempts has them all", "attempts", attempts)
		}
		if invalid, mismatched := l.unloggedInvalid.Swap(0), l.unloggedMismatched.Swap(0); invalid+mismatched > 0 {
			l.log.Info("more packs have problems than are logged", "invalid", invalid, "mismatched", mismatched)
		}
	}
}
