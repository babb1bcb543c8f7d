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
	// While the budget has no room for any pack, a claim would only keep it from other workers.
	if least := min(pack.LeastMemory, w.options.Memory); w.budget.Acquire(solving, least) == nil {
		w.budget.Release(least)
	}
	work, err := w.claim(solving, recording, task)
	if work != nil {
		work()
	}
	if err != nil && recording.Err() == nil {
		w.postgres.report(err)
	}
	return err
}

// claim returns the work that a task's pack now needs, which its caller must do, or nil if the pack is not to be had.
func (w *worker) claim(solving, recording context.Context, task pack.Task) (work func(), err error) {
	solving, abandon := context.WithCancel(solving)
	claiming, _, done := w.postgres.follow(recording)
	claim, err := w.shift.Claim(claiming, task.Pack, task.Dispatch, abandon)
	done()
	if err == nil {
		return func() { defer abandon(); w.workOff(solving, recording, claim, task.Pack) }, nil
	}
	abandon()
	if errors.Is(err, store.ErrLost) {
		return nil, nil
	}
	return nil, err
}

func (w *worker) workOff(solving, recording context.Context, claim *pack.Claim, id uuid.UUID) {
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
	err := w.insist(recording, func(ctx context.Context) (err error) {
		_, children, err = claim.Record(ctx, tries)
		return err
	})
	if err != nil {
		// The pack is someone else's now, or will be when the claim lapses.
		w.log.Debug("pack not recorded", "pack", id, "error", err)
		return
	}
	w.dispatch(children)
	w.metrics.timeTries(tries)
	w.log.Debug("pack recorded", "pack", id, "files", len(tries))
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
