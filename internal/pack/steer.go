package pack

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Pause keeps workers from claiming a batch's packs, also those that are made later. They finish those that they hold.
func Pause(ctx context.Context, db *postgres.DB, batch string, caller journal.Caller) error {
	return command(ctx, db, batch, journal.Entry{Command: journal.Pause, Caller: caller}, func(tx pgx.Tx, id int32, _ journal.ID) error {
		if _, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = true WHERE id = $1`, id); err != nil {
			return err
		}
		// This stops a claim that has seen the batch unpaused, and now waits for its pack's lock.
		_, err := replaceTasks(ctx, tx, id, "")
		return err
	})
}

// ResumeOptions adjusts [Resume].
type ResumeOptions struct {
	Priority Priority // empty keeps the batch's
	Caller   journal.Caller
}

// Resume ends a batch's pause, if it has one, and returns the new tasks of its waiting packs.
func Resume(ctx context.Context, db *postgres.DB, batch string, options ResumeOptions) (tasks []Task, err error) {
	if err := options.Priority.validate(); err != nil {
		return nil, err
	}
	err = command(ctx, db, batch, journal.Entry{Command: journal.Resume, Caller: options.Caller}, func(tx pgx.Tx, id int32, _ journal.ID) (err error) {
		if tasks, err = prioritize(ctx, tx, id, options.Priority); err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET paused = false WHERE id = $1 AND paused`, id)
		if err == nil && tag.RowsAffected() > 0 {
			tasks, err = replaceTasks(ctx, tx, id, "")
		}
		return err
	})
	return tasks, err
}

// Prioritize gives the batch, which the caller has seized, the priority of the packer's policy, if that
// has one. It returns the tasks of the waiting packs that this moves to another queue.
func (p *Packer) Prioritize(ctx context.Context, tx pgx.Tx) ([]Task, error) {
	return prioritize(ctx, tx, p.Batch, p.policy.Priority)
}

func prioritize(ctx context.Context, tx pgx.Tx, batch int32, priority Priority) ([]Task, error) {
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
func replaceTasks(ctx context.Context, tx pgx.Tx, batch int32, except Priority) ([]Task, error) {
	const chosen = `p.batch_id = $1 AND p.state = 'open' AND p.priority <> $2`
	// The locks come first, so that the next statement sees every claim.
	if _, err := tx.Exec(ctx, `SELECT FROM _puzzleq.pack p WHERE `+chosen+` ORDER BY id FOR UPDATE`, batch, except); err != nil {
		return nil, err
	}
	return postgres.Collect(ctx, tx, rowToTask, `
		WITH p AS (UPDATE _puzzleq.pack p SET dispatch = dispatch + 1 WHERE `+chosen+` AND `+isUnclaimed+` RETURNING *)
		SELECT `+taskColumns+` FROM p ORDER BY p.first_file`, batch, except)
}

// command records a run that is one transaction, and applies it once with the batch seized.
func command(ctx context.Context, db *postgres.DB, batch string, entry journal.Entry, apply func(pgx.Tx, int32, journal.ID) error) error {
	if err := entry.Caller.Validate(); err != nil {
		return err
	}
	var run journal.ID
	err := db.Write(ctx, string(entry.Command), func(tx pgx.Tx) error {
		id, err := ledger.BatchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		if err := ledger.SeizeBatch(ctx, tx, id, batch); err != nil {
			return err
		}
		if again, err := run.Begin(ctx, tx, id, entry); again || err != nil {
			return err
		}
		return apply(tx, id, run)
	})
	if err != nil {
		return err
	}
	return run.Finish(ctx, db)
}
