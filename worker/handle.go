package worker

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxTurn is how long finished files wait for the rest of their pack. The
	// rest then goes back to the queue, and more urgent work gets the slot.
	maxTurn = 2 * time.Second
	// refusalPause is the wait after Postgres has refused a write, as with a full disk.
	refusalPause = 2 * time.Second
)

// handle works off one delivered task. An error has asynq deliver it again.
func (w *worker) handle(solving, recording context.Context, task pack.Task) error {
	solving, abandon := context.WithCancel(solving)
	defer abandon()
	claim, err := w.shift.Claim(recording, task.Pack, task.Dispatch, abandon)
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
	err = w.insist(recording, func() (err error) {
		outcomes, children, err = claim.Record(recording, tries)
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
	err := w.insist(ctx, func() (err error) {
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
func (w *worker) insist(ctx context.Context, call func() error) error {
	for {
		err := call()
		if err == nil || errors.Is(err, store.ErrLost) || ctx.Err() != nil {
			return err
		}
		w.postgres.report(err)
		if !sleep(ctx, refusalPause) {
			return err
		}
	}
}
