package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/time/rate"
)

const (
	// patience is how long a call waits for Postgres to come back.
	patience = time.Minute
	// hiccup is how long a call may keep failing before the delay is reported.
	hiccup = time.Second
	// remindEvery is the least time between the log lines of [LogDelays].
	remindEvery = 30 * time.Second
)

type listenerKey struct{}

// OnDelay returns a context whose database calls report to hear why they are delayed, repeatedly while that lasts.
func OnDelay(ctx context.Context, hear func(cause error)) context.Context {
	return context.WithValue(ctx, listenerKey{}, hear)
}

// LogDelays is [OnDelay] with a listener that logs the cause, for a user who is waiting.
func LogDelays(ctx context.Context, log *slog.Logger) context.Context {
	reminder := &rate.Sometimes{Interval: remindEvery}
	return OnDelay(ctx, func(cause error) { reminder.Do(func() { log.Warn("waiting for Postgres", "error", cause) }) })
}

func tellDelay(ctx context.Context, step string, cause error) {
	if hear, found := ctx.Value(listenerKey{}).(func(error)); found {
		hear(fmt.Errorf("%s: %w", step, cause))
	}
}

// persist repeats attempt while it fails with a transient error, for up to patience. It is the one place where driver
// errors become this package's. An attempt that wrote leaves dead rows behind, so the pauses after those grow faster.
func persist(ctx context.Context, step string, attempt func() (wrote bool, err error)) error {
	eager := &backoff.ExponentialBackOff{InitialInterval: 10 * time.Millisecond, MaxInterval: time.Second, Multiplier: 2, RandomizationFactor: 0.3}
	sparing := &backoff.ExponentialBackOff{InitialInterval: 20 * time.Millisecond, MaxInterval: 15 * time.Second, Multiplier: 4, RandomizationFactor: 0.3}
	var failingSince time.Time
	for {
		wrote, err := attempt()
		plain, isPlain := errors.AsType[*plainError](err)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return fmt.Errorf("%s: %w", step, ctx.Err())
		case isPlain:
			return plain
		case sqlState(err) == codeDiskFull:
			return fmt.Errorf("%s: %w: %w", step, ErrDiskFull, err)
		case sqlState(err) == codeNoPrivilege:
			return fmt.Errorf("%s: this database login lacks the permission: %w", step, err)
		case !transient(err):
			return fmt.Errorf("%s: %w", step, err)
		case failingSince.IsZero():
			failingSince = time.Now()
		case time.Since(failingSince) > patience:
			return unavailable(step, err)
		case time.Since(failingSince) > hiccup:
			tellDelay(ctx, step, err)
		}
		pause := eager
		if wrote {
			pause = sparing
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w (%w)", unavailable(step, err), ctx.Err())
		case <-time.After(pause.NextBackOff()):
		}
	}
}

func unavailable(step string, err error) error {
	if unreachable(err) {
		return fmt.Errorf("%s: %w: %w", step, ErrUnavailable, err)
	}
	return Plain(errors.Join(ErrUnavailable, err), "%s: Postgres keeps refusing: %v", step, err)
}
