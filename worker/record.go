package worker

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A closing says what happens to each file of a pack when the pack is closed.
type closing struct {
	*claim
	outcomes    []*attempt
	failures    []*attempt // attempts that failed, whether or not the file is retried
	again       []int64    // ids of the files that failed and have attempts left
	unattempted []int64
	// tasks are the tasks of the new packs that the files in again and unattempted have moved to.
	tasks []pack.Task
}

// sort divides the pack's files into those with an outcome, those to retry and those not attempted. attempts[i] belongs
// to c.members[i], and the members past the end of attempts were not attempted.
func (c *claim) sort(attempts []attempt) *closing {
	end := &closing{claim: c, outcomes: make([]*attempt, 0, len(attempts))}
	for i := range attempts {
		a := &attempts[i]
		if a.state() == store.Failed {
			end.failures = append(end.failures, a)
		}
		if a.state() == store.Failed && !c.lastAttempt {
			end.again = append(end.again, a.id)
		} else {
			end.outcomes = append(end.outcomes, a)
		}
	}
	for _, m := range c.members[len(attempts):] {
		end.unattempted = append(end.unattempted, m.id)
	}
	return end
}

// record stores the attempts, which cover the first len(attempts) members, and closes the pack. It returns
// [store.ErrLost], and stores nothing, if the pack has meanwhile been closed or given a newer task.
func (c *claim) record(ctx context.Context, attempts []attempt) (*closing, error) {
	end := c.sort(attempts)
	err := end.commit(ctx, end.close)
	switch {
	case !postgres.RefusesData(err) || len(attempts) == 0:
		return end, err
	case len(c.members) > 1:
		// Postgres refused some file's result, and would refuse it again. Give each file its own pack to find out
		// which.
		end = c.sort(nil)
		return end, end.commit(ctx, end.splitToSingles)
	}
	end = c.sort([]attempt{{member: &c.members[0], cause: store.Panic, message: fmt.Sprintf("Postgres refused its result: %.300q", err)}})
	return end, end.commit(ctx, end.close)
}

// commit locks the pack, calls closePack and ends the claim, all in one transaction. It returns [store.ErrLost] if the
// pack is already closed or has a newer task.
func (c *closing) commit(ctx context.Context, closePack func(context.Context, pgx.Tx) error) error {
	return c.write(ctx, "record a pack", func(tx pgx.Tx) error {
		if len(c.outcomes) < len(c.members) {
			if err := postgres.BatchLock(c.batch).Share(ctx, tx); err != nil {
				return err
			}
		}
		tag, err := tx.Exec(ctx, `SELECT FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE`, c.pack, c.dispatch)
		if err != nil || tag.RowsAffected() == 0 {
			return cmp.Or(err, store.ErrLost)
		}
		if err := closePack(ctx, tx); err != nil {
			return err
		}
		// End the claim last. That locks its row, and until then the heartbeat can renew it during a long transaction.
		_, err = tx.Exec(ctx, pack.EndClaims(`pack_id = $1`), c.pack)
		return err
	})
}

// close writes the outcomes of a locked pack, and moves its other members to new packs.
func (c *closing) close(ctx context.Context, tx pgx.Tx) error {
	if err := insertOutcomes(ctx, tx, c.batch, c.outcomes); err != nil {
		return err
	}
	if err := c.charge(ctx, tx, c.failures); err != nil {
		return err
	}
	unattempted, err := split(ctx, tx, c.pack, notAttempted, c.unattempted)
	if err != nil {
		return err
	}
	again, err := split(ctx, tx, c.pack, failedAttempt, c.again)
	if c.tasks = append(unattempted, again...); err != nil {
		return err
	}
	// files and missing are the only counts that an open pack has. Reset them, since pack.Count counts the files again.
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.pack SET state = 'done', finished_at = now(), started_at = $2, worker = $3, solver_version = $4, files = 0, missing = 0
		WHERE id = $1`, c.pack, c.startedAt, c.worker, solver.Version)
	if err != nil {
		return err
	}
	return pack.Count(ctx, tx, idsOf(c.outcomes))
}

// splitToSingles closes a locked pack, and gives each of its members a pack that runs alone.
func (c *closing) splitToSingles(ctx context.Context, tx pgx.Tx) (err error) {
	if _, err := tx.Exec(ctx, `UPDATE _puzzleq.pack SET state = 'done', finished_at = now() WHERE id = $1`, c.pack); err != nil {
		return err
	}
	c.tasks, err = split(ctx, tx, c.pack, suspect, c.unattempted)
	return err
}
