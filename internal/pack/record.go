package pack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// Record closes the pack with the tries at its first len(tries) jobs. Files
// that were not tried, or may be tried again, move to new packs, whose tasks
// it returns beside a count of the outcomes. It returns [ledger.ErrLost], and
// stores nothing, if the pack is no longer this claim's to close.
func (c *Claim) Record(ctx context.Context, tries []ledger.Try) (outcomes map[ledger.State]int, tasks []Task, err error) {
	if err := c.checkTries(tries); err != nil {
		return nil, nil, fmt.Errorf("record a pack: %w", err)
	}
	outcomes, tasks, err = c.commit(ctx, tries)
	switch {
	case !postgres.RefusesData(err) || len(tries) == 0:
		return outcomes, tasks, err
	case len(c.members) > 1:
		// No repeat would help, and only packs of one can tell whose result is at fault.
		tasks, err = c.scatter(ctx)
		return nil, tasks, err
	}
	return c.commit(ctx, []ledger.Try{{Cause: ledger.Panic, Message: fmt.Sprintf("Postgres refused its result: %.300q", err)}})
}

func (c *Claim) checkTries(tries []ledger.Try) error {
	switch {
	case len(tries) > 0 && !c.jobsRead:
		return errors.New("call Jobs first")
	case len(tries) > len(c.members):
		return fmt.Errorf("there are %d tries for %d jobs", len(tries), len(c.members))
	}
	kinds := solver.Kinds()
	for i, try := range tries {
		if try.Result == nil && try.Invalid == nil && !slices.Contains(ledger.Causes(), try.Cause) {
			return fmt.Errorf("the try at %q has no Result, Invalid or known Cause", c.members[i].path)
		}
		if r := try.Result; r != nil && (r.Kind != "" || r.Cases > 0) && !slices.Contains(kinds, r.Kind) {
			return fmt.Errorf("the result of %q has the unknown kind %q", c.members[i].path, r.Kind)
		}
	}
	return nil
}

// A closing is what becomes of a pack's members.
type closing struct {
	batch     int32
	batchName string
	pack      uuid.UUID
	worker    string
	startedAt time.Time

	outcomes []ledger.Outcome
	failures []ledger.Failure
	again    []int64 // failed, with attempts left
	untried  []int64
}

func (c *Claim) sort(tries []ledger.Try) *closing {
	end := &closing{batch: c.batch, batchName: c.batchName, pack: c.pack, worker: c.shift.options.Worker, startedAt: c.startedAt}
	end.outcomes = make([]ledger.Outcome, 0, len(tries))
	for i := range tries {
		o := ledger.Outcome{File: c.members[i].id, Path: c.members[i].path, Try: &tries[i]}
		if o.State() == ledger.Failed {
			end.failures = append(end.failures, ledger.Failure{File: o.File, Path: o.Path, Cause: o.Try.Cause, Message: o.Try.Message})
			if !c.lastTry {
				end.again = append(end.again, o.File)
				continue
			}
		}
		end.outcomes = append(end.outcomes, o)
	}
	for _, m := range c.members[len(tries):] {
		end.untried = append(end.untried, m.id)
	}
	return end
}

func (c *Claim) commit(ctx context.Context, tries []ledger.Try) (outcomes map[ledger.State]int, tasks []Task, err error) {
	end := c.sort(tries)
	err = c.finish(ctx, "record a pack", len(end.outcomes) < len(c.members), func(tx pgx.Tx, revised bool) (err error) {
		for i := range end.outcomes {
			o := &end.outcomes[i]
			o.AsStored = nil
			if c.handover != nil && !revised {
				o.AsStored = &c.handover.Versions[o.File-c.handover.First]
			}
		}
		tasks, err = end.write(ctx, tx)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	report := end.report()
	c.shift.options.OnReport(report)
	return report.Outcomes, tasks, nil
}

// scatter gives up the claim, and splits its pack to singles without charging any file.
func (c *Claim) scatter(ctx context.Context) (tasks []Task, err error) {
	err = c.finish(ctx, "split a pack", true, func(tx pgx.Tx, _ bool) (err error) {
		tasks, err = splitToSingles(ctx, tx, c.pack, c.sort(nil).untried)
		return err
	})
	return tasks, err
}

// finish locks the pack if it is still this claim's, lets fn close it, and ends the claim.
// The pack is revised if any member has changed since it was stored.
func (c *Claim) finish(ctx context.Context, step string, splits bool, fn func(tx pgx.Tx, revised bool) error) error {
	return c.write(ctx, step, func(tx pgx.Tx) error {
		if splits {
			if err := postgres.BatchLock(c.batch).Share(ctx, tx); err != nil {
				return err
			}
		}
		var revised bool
		err := tx.QueryRow(ctx, `SELECT revised FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE`,
			c.pack, c.dispatch).Scan(&revised)
		if errors.Is(err, pgx.ErrNoRows) {
			return ledger.ErrLost
		}
		if err != nil {
			return err
		}
		if err := fn(tx, revised); err != nil {
			return err
		}
		// Last, so that the claim can be renewed during a long commit.
		_, err = tx.Exec(ctx, endClaims(`pack_id = $1`), c.pack)
		return err
	})
}

// write closes a pack that the caller has locked.
func (c *closing) write(ctx context.Context, tx pgx.Tx) ([]Task, error) {
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack SET state = 'done', finished_at = now(), started_at = $2, worker = $3, solver_version = $4
		WHERE id = $1`, c.pack, c.startedAt, c.worker, solver.Version)
	if err != nil {
		return nil, err
	}
	if err := ledger.Record(ctx, tx, c.batch, c.pack, c.outcomes); err != nil {
		return nil, err
	}
	if err := ledger.Charge(ctx, tx, c.worker, c.startedAt, c.failures); err != nil {
		return nil, err
	}
	untried, err := split(ctx, tx, c.pack, notTried, c.untried)
	if err != nil {
		return nil, err
	}
	again, err := split(ctx, tx, c.pack, failedAttempt, c.again)
	return append(untried, again...), err
}
