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

// Pause keeps workers from starting on a batch's queued files, also those that are added
// later, until [Resume]. What they hold is finished or handed back, at no cost of an attempt.
func Pause(ctx context.Context, db *store.Store, batch string, caller store.Caller) error {
	r := run{command: "pause", caller: caller}
	err := r.open(ctx, (*postgres.DB)(db), batch, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = true WHERE id = $1`, r.batch); err != nil {
			return err
		}
		// This stops a claim that has seen the batch unpaused, and now waits for its pack's lock.
		_, err := replaceTasks(ctx, tx, r.batch, "")
		return err
	})
	if err != nil {
		return err
	}
	return finishRun(ctx, db, r.id)
}

// ResumeOptions adjusts [Resume]. All may be zero.
type ResumeOptions struct {
	// Priority becomes the batch's, and moves its waiting files.
	Priority store.Priority
	// Caller is recorded with the run.
	Caller store.Caller
	// RedisURL tells workers at once. Without it, or if Redis is down, they find the files within seconds.
	RedisURL string
	// Logger, if set, hears of trouble that only costs time.
	Logger *slog.Logger
}

// Resume undoes [Pause]. A batch that is not paused only gets the priority.
func Resume(ctx context.Context, db *store.Store, batch string, options ResumeOptions) error {
	return steer(ctx, db, batch, options, func(tx pgx.Tx, r *run, moved []pack.Task) ([]pack.Task, error) {
		tag, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = false WHERE id = $1 AND paused`, r.batch)
		if err != nil || tag.RowsAffected() == 0 {
			return moved, err
		}
		return replaceTasks(ctx, tx, r.batch, "")
	})
}

// SetPriority is [Resume] that leaves a paused batch paused. The run is then recorded as a pause.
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

// steer gives a batch the priority, and calls then in the same transaction with the tasks that this has moved. It dispatches those that then returns.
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

// prioritize gives a seized batch a priority, unless that is empty. It returns the tasks of the waiting packs that this moves to another queue.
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
	// A claimed pack keeps its task, and passes the priority on to its children.
	_, err = tx.Exec(ctx, `
		WITH packs AS (UPDATE _puzzleq.pack SET priority = $2 WHERE batch_id = $1 AND state = 'open' AND priority <> $2)
		UPDATE _puzzleq.batch SET priority = $2 WHERE id = $1`, batch, priority)
	return tasks, err
}

// replaceTasks voids the tasks of a seized batch's unclaimed packs, except those of one priority, and returns new ones, oldest first.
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
