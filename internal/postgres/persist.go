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
	// hiccup is how long a call may fail before that is worth a word.
	hiccup = time.Second
	// remindEvery spaces the words of [LogDelays].
	remindEvery = 30 * time.Second
)

type listenerKey struct{}

// OnDelay returns a context whose calls tell hear why they stand still, again and again while they do.
func OnDelay(ctx context.Context, hear func(cause error)) context.Context {
	return context.WithValue(ctx, listenerKey{}, hear)
}

// LogDelays is [OnDelay] for a person who waits.
func LogDelays(ctx context.Context, log *slog.Logger) context.Context {
	reminder := &rate.Sometimes{Interval: remindEvery}
	return OnDelay(ctx, func(cause error) { reminder.Do(func() { log.Warn("waiting for Postgres", "error", cause) }) })
}

func tellDelay(ctx context.Context, step string, cause error) {
	if hear, found := ctx.Value(listenerKey{}).(func(error)); found {
		hear(fmt.Errorf("%s: %w", step, cause))
	}
}

// persist repeats attempt while it fails for a passing reason, and is the one place where
// driver errors become this package's. An attempt that wrote leaves dead rows, so it is repeated ever more seldom.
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
			return fmt.Errorf("%s: this database login may not do that: %w", step, err)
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
