package enqueue

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// Pause keeps workers from starting on a batch's queued files, including files that are added later,
// until [Resume]. Workers finish the files that they already have, or hand them back without using up an
// attempt. caller is recorded with the run.
func Pause(ctx context.Context, db *store.Store, batch string, caller store.Caller) error {
	r := run{command: "pause", caller: caller}
	err := r.open(ctx, (*postgres.DB)(db), batch, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = true WHERE id = $1`, r.batch); err != nil {
			return err
		}
		// Void the tasks, to stop a worker that saw the batch unpaused and is waiting for a pack's lock to claim it.
		_, err := replaceTasks(ctx, tx, r.batch, "")
		return err
	})
	if err != nil {
		return err
	}
	return finishRun(ctx, db, r.id)
}

// ResumeOptions adjusts [Resume] and [SetPriority]. Every field is optional.
type ResumeOptions struct {
	// Priority, if set, becomes the batch's priority, also for the files that are already queued.
	Priority store.Priority
	// Caller is recorded with the run.
	Caller store.Caller
	// RedisURL, if set, is used to tell workers of the files at once. Without it, or if Redis is down, they find the
	// files within seconds.
	RedisURL string
	// Logger, if set, gets warnings about trouble that only causes a delay.
	Logger *slog.Logger
}

// Resume undoes [Pause]. If the batch is not paused, Resume only sets its priority.
func Resume(ctx context.Context, db *store.Store, batch string, options ResumeOptions) error {
	return steer(ctx, db, batch, options, func(tx pgx.Tx, r *run, moved []pack.Task) ([]pack.Task, error) {
		tag, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = false WHERE id = $1 AND paused`, r.batch)
		if err != nil || tag.RowsAffected() == 0 {
			return moved, err
		}
		return replaceTasks(ctx, tx, r.batch, "")
	})
}

// SetPriority sets a batch's priority without resuming it. The run's command is recorded as "pause" if the batch is
// paused, and as "resume" otherwise.
func SetPriority(ctx context.Context, db *store.Store, batch string, options ResumeOptions) error {
	return steer(ctx, db, batch, options, func(tx pgx.Tx, r *run, moved []pack.Task) ([]pack.Task, error) {
		tag, err := tx.Exec(ctx, `
			UPDATE _puzzleq.run SET command = 'pause' WHERE id = $1 AND (SELECT paused FROM _puzzleq.batch WHERE id = $2)`, r.id, r.batch)
		if err != nil || tag.RowsAffected() == 0 {
			return moved, err
		}
		return nil, nil // a paused batch needs no tasks
	})
}

// steer records a run and sets the batch's priority. In the same transaction it calls the function then with the
// tasks that the new priority has moved. After the commit it dispatches the tasks that the function returned.
func steer(ctx context.Context, db *store.Store, batch string, options ResumeOptions, then func(pgx.Tx, *run, []pack.Task) ([]pack.Task, error)) error {
	if err := (store.Policy{Priority: options.Priority}).Validate(); err != nil {
		return err
	}
	log, r := cmp.Or(options.Logger, silent), run{command: "resume", caller: options.Caller}
	ctx = postgres.LogDelays(ctx, log)
	var tasks []pack.Task
	err := r.open(ctx, (*postgres.DB)(db), batch, func(tx pgx.Tx) (err error) {
		if tasks, err = prioritize(ctx, tx, r.batch, options.Priority); err == nil {
			tasks, err = then(tx, &r, tasks)
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(tasks) > 0 {
		if dispatch, closeQueue, err := openDispatcher(ctx, db, options.RedisURL, log); err != nil {
			log.Warn(awaitsRedis, "error", err)
		} else {
			dispatch(tasks)
			closeQueue()
		}
	}
	return finishRun(ctx, db, r.id)
}

// prioritize sets a batch's priority, unless priority is empty. The caller holds the batch's lock. It returns new
// tasks for the waiting packs, which must move to that priority's queue.
func prioritize(ctx context.Context, tx pgx.Tx, batch int32, priority store.Priority) ([]pack.Task, error) {
	if priority == "" {
		return nil, nil
	}
	tasks, err := replaceTasks(ctx, tx, batch, priority)
	if err != nil {
		return nil, err
	}
	for i := range tasks {
		tasks[i].Priority = string(priority)
	}
	// A claimed pack keeps its task. It gets the priority too, so that the packs made from its unfinished
	// files inherit it.
	_, err = tx.Exec(ctx, `
		WITH packs AS (UPDATE _puzzleq.pack SET priority = $2 WHERE batch_id = $1 AND state = 'open' AND priority <> $2)
		UPDATE _puzzleq.batch SET priority = $2 WHERE id = $1`, batch, priority)
	return tasks, err
}

// replaceTasks voids the tasks of a batch's unclaimed packs, and returns new ones, oldest first. It skips packs with
// the priority except. The caller holds the batch's lock.
func replaceTasks(ctx context.Context, tx pgx.Tx, batch int32, except store.Priority) ([]pack.Task, error) {
	const chosen = `p.batch_id = $1 AND p.state = 'open' AND p.priority <> $2`
	// The locks come first, so that the next statement sees every claim.
	if _, err := tx.Exec(ctx, `SELECT FROM _puzzleq.pack p WHERE `+chosen+` ORDER BY id FOR UPDATE`, batch, except); err != nil {
		return nil, err
	}
	return pack.Tasks(ctx, tx, `
		WITH p AS (UPDATE _puzzleq.pack p SET dispatch = dispatch + 1 WHERE `+chosen+` AND `+pack.IsUnclaimed+` RETURNING *)
		SELECT `+pack.TaskColumns+` FROM p ORDER BY p.first_file`, batch, except)
}
