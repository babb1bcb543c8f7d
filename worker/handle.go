package worker

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxTurn is how long finished files wait for the rest of their pack. The
	// rest then goes back to the queue, and more urgent work gets the slot.
	maxTurn = 2 * time.Second
	// After Postgres has refused a call, as with a full disk, the pause doubles from the first of these to the second.
	firstRefusalPause, maxRefusalPause = 2 * time.Second, 30 * time.Second
)

// handle works off one delivered task. An error has asynq deliver it again.
func (w *worker) handle(solving, recording context.Context, task pack.Task) error {
	solving, abandon := context.WithCancel(solving)
	defer abandon()
	claiming, _, done := w.postgres.follow(recording)
	claim, err := w.shift.Claim(claiming, task.Pack, task.Dispatch, abandon)
	done()
	if errors.Is(err, store.ErrLost) {
		return nil
	}
	if err != nil {
		if recording.Err() == nil {
			w.postgres.report(err)
		}
		return err
	}
	defer claim.Close()

	share := min(claim.Memory, w.options.Memory)
	if claim.Alone {
		share = w.options.Memory
	}
	var tries []ledger.Try
	if w.budget.Acquire(solving, share) == nil {
		defer w.budget.Release(share)
		tries = w.solvePack(solving, claim)
	}

	var children []pack.Task
	var outcomes map[store.State]int
	err = w.insist(recording, func(ctx context.Context) (err error) {
		outcomes, children, err = claim.Record(ctx, tries)
		return err
	})
	id := uuid.UUID(task.Pack)
	if err != nil {
		// The pack is someone else's now, or will be when the claim lapses.
		w.log.Debug("pack not recorded", "pack", id, "error", err)
		return nil
	}
	w.dispatch(children)
	w.metrics.observe(outcomes, tries)
	w.log.Debug("pack recorded", "pack", id, "files", len(tries))
	return nil
}

// solvePack tries the claim's files in order, until ctx ends or its turn is over.
func (w *worker) solvePack(ctx context.Context, claim *pack.Claim) []ledger.Try {
	var jobs []pack.Job
	err := w.insist(ctx, func(ctx context.Context) (err error) {
		jobs, err = claim.Jobs(ctx)
		return err
	})
	if err != nil {
		return nil
	}
	tries := make([]ledger.Try, 0, len(jobs))
	var spent time.Duration
	limit := timeLimit{parent: ctx, timeout: claim.Timeout}
	defer limit.stop()
	for _, job := range jobs {
		try, finished := w.try(&limit, job)
		if !finished {
			break
		}
		tries = append(tries, try)
		if spent += try.Elapsed; spent > maxTurn {
			break
		}
	}
	return tries
}

// insist repeats a call to the store until it succeeds, the claim is lost or ctx
// ends. Giving up would let the claim lapse, and blame the files for a server's trouble.
func (w *worker) insist(ctx context.Context, call func(context.Context) error) error {
	ctx, failed, done := w.postgres.follow(ctx)
	defer done()
	pause := &backoff.ExponentialBackOff{InitialInterval: firstRefusalPause, MaxInterval: maxRefusalPause, Multiplier: 2, RandomizationFactor: 0.2}
	for {
		err := call(ctx)
		if err == nil || errors.Is(err, store.ErrLost) || ctx.Err() != nil {
			return err
		}
		if failed(err); errors.Is(err, store.ErrUnavailable) {
			pause.Reset() // the call has paced its own tries for a minute
		}
		if !sleep(ctx, pause.NextBackOff()) {
			return err
		}
	}
}
