package worker

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Each kind of log line is limited to a burst of problemBurst, and after that to one line per problemEvery.
	problemBurst = 50
	problemEvery = time.Second
	// summaryEvery is the time between the log lines that count what was left out.
	summaryEvery = 10 * time.Second
)

// A problemLog logs failed, invalid and mismatched files. It limits its rate, so that a million of them cannot flood
// the log.
type problemLog struct {
	log             *slog.Logger
	attempts, packs *rate.Limiter

	unloggedAttempts, unloggedInvalid, unloggedMismatched atomic.Int64
}

func newProblemLog(log *slog.Logger) *problemLog {
	limiter := func() *rate.Limiter { return rate.NewLimiter(rate.Every(problemEvery), problemBurst) }
	return &problemLog{log: log, attempts: limiter(), packs: limiter()}
}

func (l *problemLog) add(end *closing, invalid, mismatched int) {
	for _, f := range end.failures {
		if l.attempts.Allow() {
			l.log.Warn("an attempt failed", "batch", end.batchName, "path", f.path, "cause", f.cause, "final", end.lastAttempt, "error", f.message)
		} else {
			l.unloggedAttempts.Add(1)
		}
	}
	switch {
	case invalid+mismatched == 0:
	case l.packs.Allow():
		l.log.Info("some files are invalid or mismatched", "batch", end.batchName, "invalid", invalid, "mismatched", mismatched, "pack", end.pack)
	default:
		l.unloggedInvalid.Add(int64(invalid))
		l.unloggedMismatched.Add(int64(mismatched))
	}
}

// summarize logs how many problems the rate limit left out, at intervals and once more when ctx ends.
func (l *problemLog) summarize(ctx context.Context) {
	for more := true; more; {
		more = sleep(ctx, summaryEvery)
		if attempts := l.unloggedAttempts.Swap(0); attempts > 0 {
			l.log.Warn("too many attempts failed to log each; the SQL view attempts lists them all", "attempts", attempts)
		}
		if invalid, mismatched := l.unloggedInvalid.Swap(0), l.unloggedMismatched.Swap(0); invalid+mismatched > 0 {
			l.log.Info("more files are invalid or mismatched than the log shows", "invalid", invalid, "mismatched", mismatched)
		}
	}
}
