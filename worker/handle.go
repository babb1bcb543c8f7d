package worker

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/store"
)

var (
	// maxTurn is the solving time after which a worker starts no further file of a pack. It records the finished files
	// and returns the rest to the queue, so that results appear and more urgent work can run.
	maxTurn = 2 * time.Second
	// When Postgres refuses a call, as with a full disk, the pause between repeats doubles from firstRefusalPause up to
	// maxRefusalPause.
	firstRefusalPause, maxRefusalPause = 2 * pace.Unit, 30 * pace.Unit
)

// handle claims, solves and records the pack of one task. If it returns an error, asynq delivers the task again.
func (w *worker) handle(solving, recording context.Context, task pack.Task) error {
	// Wait until the memory budget has room for the smallest pack. Claiming sooner would only keep the pack from other
	// workers.
	if least := min(leastMemory, w.options.Memory); w.budget.Acquire(solving, least) == nil {
		w.budget.Release(least)
	}
	defer w.db.Reserve()() // keep polls off the heartbeat's connection while there is a claim to renew
	c := &claim{db: w.db, token: uuid.New(), worker: w.heartbeat.worker, pack: task.Pack, dispatch: task.Dispatch}
	claiming, _, done := w.postgres.follow(recording)
	err := c.take(claiming)
	switch done(); {
	case err == nil:
		solving, abandon := context.WithCancel(solving)
		defer abandon()
		defer w.heartbeat.keep(c.token, abandon)()
		w.workOff(solving, recording, c)
	case errors.Is(err, store.ErrLost):
		return nil
	case recording.Err() == nil:
		w.postgres.report(err)
	}
	return err
}

func (w *worker) workOff(solving, recording context.Context, c *claim) {
	share := min(c.memory, w.options.Memory)
	if c.alone {
		share = w.options.Memory
	}
	var attempts []attempt
	if w.budget.Acquire(solving, share) == nil {
		defer w.budget.Release(share)
		attempts = w.solvePack(solving, c)
	}
	var end *closing
	err := w.insist(recording, func(ctx context.Context) (err error) {
		end, err = c.record(ctx, attempts)
		return err
	})
	if err != nil {
		// The pack is closed or another worker has it, or one will take it when the claim lapses.
		w.log.Debug("pack not recorded", "pack", c.pack, "error", err)
		return
	}
	w.dispatch(end.tasks)
	w.report(end)
	w.metrics.time(attempts)
	w.log.Debug("pack recorded", "pack", c.pack, "files", len(attempts))
}

// report updates the metrics and the log after a closing has committed.
func (w *worker) report(end *closing) {
	states, verdicts := map[store.State]int{}, map[store.Verdict]int{}
	for _, a := range end.outcomes {
		if states[a.state()]++; a.verdict != "" {
			verdicts[a.verdict]++
		}
	}
	w.metrics.count(states, verdicts, end.failures)
	w.problems.add(end, states[store.Invalid], verdicts[store.Mismatch])
}

// solvePack attempts the claim's files in order, until ctx ends or maxTurn is used up.
func (w *worker) solvePack(ctx context.Context, c *claim) []attempt {
	var inputs, expected [][]byte
	err := w.insist(ctx, func(ctx context.Context) (err error) {
		inputs, expected, err = c.readBytes(ctx)
		return err
	})
	if err != nil {
		return nil
	}
	attempts := make([]attempt, 0, len(c.members))
	var spent time.Duration
	for i := 0; i < len(c.members) && spent <= maxTurn; i++ {
		a, finished := w.attempt(ctx, c.timeout, &c.members[i], inputs[i], expected[i])
		if !finished {
			break
		}
		attempts, spent = append(attempts, a), spent+a.elapsed
	}
	return attempts
}

// insist repeats a call to Postgres until it succeeds, the claim is lost or ctx ends. Giving up would let the claim
// lapse, and the files would be blamed for a fault of the server.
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
			pause.Reset() // the call itself has already retried for a minute
		}
		if !sleep(ctx, pause.NextBackOff()) {
			return err
		}
	}
}
