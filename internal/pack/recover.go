package pack

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// lossesBeforeSplit spares a pack after one death, which is most likely not its fault.
const lossesBeforeSplit = 2

// Recover takes back the packs of workers that stopped renewing their claims, and returns
// their new tasks. It passes over what is locked, and holds back for a few seconds after an outage.
func (s *Shift) Recover(ctx context.Context) ([]Task, error) {
	if !s.steady() {
		return nil, nil
	}
	// Each transaction asks again, since it may be the repeat that follows an outage.
	ifSteady := func(fn func(pgx.Tx) error) func(pgx.Tx) error {
		return func(tx pgx.Tx) error {
			if !s.steady() {
				return nil
			}
			return fn(tx)
		}
	}
	var lapsed []uuid.UUID
	err := s.db.WriteAside(ctx, "find lapsed claims", ifSteady(func(tx pgx.Tx) (err error) {
		if err := postgres.EvictFrozen(ctx, tx); err != nil {
			return err
		}
		if s.unshaken() {
			if err := hastenLapses(ctx, tx); err != nil {
				return err
			}
		}
		lapsed, err = postgres.Collect(ctx, tx, pgx.RowTo[uuid.UUID], `
			SELECT pack_id FROM _puzzleq.claim
			WHERE deadline < now() AND token <> ALL ($1) AND pg_postmaster_start_time() < now() - $2::interval`, s.tokens(), outageGrace)
		return err
	}))
	var tasks []Task
	for _, pack := range lapsed {
		var replacements []Task
		var end closing
		err = s.db.Write(ctx, "take back a pack", ifSteady(func(tx pgx.Tx) (err error) {
			end = closing{pack: pack}
			if replacements, err = end.takeBack(ctx, tx); errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			return err
		}))
		if err != nil {
			break
		}
		if len(end.failures) > 0 && end.failures[0].Cause == ledger.Crash {
			s.options.OnReport(end.report())
		}
		tasks = append(tasks, replacements...)
	}
	return tasks, err
}

// hastenLapses shortens the terms of the workers whose lifelines have closed. A restart of Postgres
// closes them all, so only those count that this run of the server has seen: a crash or a promotion
// empties their table, and any other restart changes the time of its start.
func hastenLapses(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		WITH gone AS (
		    SELECT worker FROM _puzzleq.lifeline l
		    WHERE backend IS NOT NULL AND server_started_at = pg_postmaster_start_time() AND NOT EXISTS (SELECT FROM pg_stat_get_activity(l.backend))),
		unlisted AS (
		    UPDATE _puzzleq.worker SET deadline = now() + $1
		    WHERE name IN (SELECT name FROM _puzzleq.worker WHERE name IN (TABLE gone) AND deadline > now() + $1 FOR NO KEY UPDATE SKIP LOCKED))
		UPDATE _puzzleq.claim SET deadline = now() + $1
		WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE worker IN (TABLE gone) AND deadline > now() + $1 FOR UPDATE SKIP LOCKED)`, reconnectTerm)
	return err
}

// takeBack returns pgx.ErrNoRows if someone else is busy with the pack.
func (c *closing) takeBack(ctx context.Context, tx pgx.Tx) ([]Task, error) {
	var losses int
	var lastTry, alone, ranAlone bool
	err := tx.QueryRow(ctx, `
		SELECT batch_id, `+batchName+`, losses + 1, attempts_used + 1 >= max_attempts, alone FROM _puzzleq.pack p
		WHERE id = $1 AND state = 'open' FOR UPDATE SKIP LOCKED`, c.pack).Scan(&c.batch, &c.batchName, &losses, &lastTry, &alone)
	if err != nil {
		return nil, err
	}
	// Out of the order of locks, so it must not wait.
	if taken, err := postgres.BatchLock(c.batch).TryShare(ctx, tx); !taken {
		return nil, cmp.Or(err, pgx.ErrNoRows)
	}
	const lapsed = `pack_id = (SELECT pack_id FROM _puzzleq.claim WHERE pack_id = $1 AND deadline < now() FOR UPDATE SKIP LOCKED)`
	err = tx.QueryRow(ctx, endClaims(lapsed), c.pack).Scan(&c.worker, &c.startedAt, &ranAlone)
	if err != nil {
		return nil, err
	}
	members, err := c.blameMembers(ctx, tx, ranAlone)
	if err != nil {
		return nil, err
	}
	if ranAlone && lastTry {
		return c.write(ctx, tx)
	}
	c.outcomes = nil // the files have attempts left
	if err := ledger.Charge(ctx, tx, c.worker, c.startedAt, c.failures); err != nil {
		return nil, err
	}
	if !alone && losses >= lossesBeforeSplit {
		return splitToSingles(ctx, tx, c.pack, members)
	}
	return postgres.Collect(ctx, tx, rowToTask, `
		UPDATE _puzzleq.pack p
		SET dispatch = dispatch + 1, express = true, losses = losses + 1, attempts_used = attempts_used + $2::boolean::integer
		WHERE id = $1 RETURNING `+taskColumns, c.pack, ranAlone)
}

// blameMembers gives each member a failed try for its worker's death, and returns their ids.
func (c *closing) blameMembers(ctx context.Context, tx pgx.Tx, ranAlone bool) (members []int64, err error) {
	try := &ledger.Try{Cause: ledger.Lost, Message: "the worker died or lost touch"}
	if ranAlone {
		try = &ledger.Try{Cause: ledger.Crash, Message: "the worker died while solving only this file; it may need more memory"}
	}
	o := ledger.Outcome{Try: try}
	err = postgres.Each(ctx, tx, []any{&o.File, &o.Path}, func() {
		members, c.outcomes = append(members, o.File), append(c.outcomes, o)
		c.failures = append(c.failures, ledger.Failure{File: o.File, Path: o.Path, Cause: try.Cause, Message: try.Message})
	}, `SELECT f.id, f.path FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+ledger.IsMember+` WHERE p.id = $1 ORDER BY f.id`, c.pack)
	return members, err
}

// Waiting returns the task of every open pack that no worker has claimed and no pause holds, oldest first.
func (s *Shift) Waiting(ctx context.Context) ([]Task, error) {
	return postgres.List[Task](ctx, s.db, "list waiting packs", `
		SELECT `+taskColumns+` FROM _puzzleq.pack p
		WHERE p.state = 'open' AND `+isUnclaimed+` AND NOT `+isPaused+` ORDER BY p.first_file`)
}

// Redispatch replaces a task that is stuck. It returns none if the pack has moved on since.
func (s *Shift) Redispatch(ctx context.Context, stuck Task) (tasks []Task, err error) {
	err = s.db.Write(ctx, "dispatch a pack anew", func(tx pgx.Tx) error {
		// The lock comes first, so that the next statement sees every claim.
		tag, err := tx.Exec(ctx, `
			SELECT FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE SKIP LOCKED`, stuck.Pack, stuck.Dispatch)
		if tasks = nil; err != nil || tag.RowsAffected() == 0 {
			return err
		}
		tasks, err = postgres.Collect(ctx, tx, rowToTask, `
			UPDATE _puzzleq.pack p SET dispatch = dispatch + 1
			WHERE id = $1 AND `+isUnclaimed+` RETURNING `+taskColumns, stuck.Pack)
		return err
	})
	return tasks, err
}
