package worker

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// lossesBeforeSplit is how many workers must die with a pack before it is split into packs of one file. A single death
// is most likely not the pack's fault.
const lossesBeforeSplit = 2

// takeBackLapsed takes back the packs of workers that stopped renewing their claims, and returns the packs' new tasks.
// It skips locked rows. For a few seconds after an outage it does nothing, so that live workers can renew first.
func (w *worker) takeBackLapsed(ctx context.Context) ([]pack.Task, error) {
	if !w.heartbeat.steady() {
		return nil, nil
	}
	var lapsed []uuid.UUID
	err := w.db.WriteAside(ctx, "find lapsed claims", func(tx pgx.Tx) (err error) {
		// Check again inside each transaction, because it may be a repeat after an outage.
		if lapsed = nil; !w.heartbeat.steady() {
			return nil
		}
		if err := postgres.EvictFrozen(ctx, tx); err != nil {
			return err
		}
		if w.heartbeat.unshaken() {
			if err := hastenLapses(ctx, tx); err != nil {
				return err
			}
		}
		lapsed, err = postgres.Collect(ctx, tx, pgx.RowTo[uuid.UUID], `
			SELECT pack_id FROM _puzzleq.claim
			WHERE deadline < now() AND token <> ALL ($1) AND pg_postmaster_start_time() < now() - $2::interval`, w.heartbeat.tokens(), outageGrace)
		return err
	})
	var tasks []pack.Task
	for _, id := range lapsed {
		var end *closing
		err = w.db.Write(ctx, "take back a pack", func(tx pgx.Tx) (err error) {
			if end = nil; w.heartbeat.steady() {
				end, err = takeBack(ctx, tx, id)
			}
			if errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			return err
		})
		if err != nil {
			break
		}
		if end != nil {
			w.report(end)
			tasks = append(tasks, end.tasks...)
		}
	}
	return tasks, err
}

// hastenLapses expires a worker's claims and registration early when its heartbeat connection has closed.
//
// A restart of Postgres closes the connections of live workers too, so only heartbeats since the server's start count.
// A crash or a promotion empties the heartbeat table, and any other restart changes the start time.
func hastenLapses(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		WITH gone AS (
		    SELECT worker FROM _puzzleq.heartbeat h
		    WHERE backend IS NOT NULL AND server_started_at = pg_postmaster_start_time() AND NOT EXISTS (SELECT FROM pg_stat_get_activity(h.backend))),
		unlisted AS (
		    UPDATE _puzzleq.worker SET deadline = now() + $1
		    WHERE name IN (SELECT name FROM _puzzleq.worker WHERE name IN (TABLE gone) AND deadline > now() + $1 FOR NO KEY UPDATE SKIP LOCKED))
		UPDATE _puzzleq.claim SET deadline = now() + $1
		WHERE pack_id IN (SELECT pack_id FROM _puzzleq.claim WHERE worker IN (TABLE gone) AND deadline > now() + $1 FOR UPDATE SKIP LOCKED)`, reconnectTerm)
	return err
}

// takeBack ends the lapsed claim on a pack, and records a failed attempt for each of its files. It then gives the pack
// a new task, or splits it if several workers have died with it. A file that was running alone is blamed for the death,
// and fails if that was its last attempt.
//
// It returns pgx.ErrNoRows if the pack is closed or locked, or its claim is no longer lapsed.
func takeBack(ctx context.Context, tx pgx.Tx, id uuid.UUID) (*closing, error) {
	c := &claim{pack: id}
	var losses int
	err := tx.QueryRow(ctx, `
		SELECT batch_id, `+batchName+`, losses + 1, attempts_used + 1 >= max_attempts, alone FROM _puzzleq.pack p
		WHERE id = $1 AND state = 'open' FOR UPDATE SKIP LOCKED`, id).Scan(&c.batch, &c.batchName, &losses, &c.lastAttempt, &c.alone)
	if err != nil {
		return nil, err
	}
	// The batch's lock is normally taken before the pack's, so waiting for it here could deadlock.
	if taken, err := postgres.BatchLock(c.batch).TryShare(ctx, tx); !taken {
		return nil, cmp.Or(err, pgx.ErrNoRows)
	}
	const lapsed = `pack_id = (SELECT pack_id FROM _puzzleq.claim WHERE pack_id = $1 AND deadline < now() FOR UPDATE SKIP LOCKED)`
	var ranAlone bool
	if err := tx.QueryRow(ctx, pack.EndClaims(lapsed), id).Scan(&c.worker, &c.startedAt, &ranAlone); err != nil {
		return nil, err
	}
	if err := c.readMembers(ctx, tx); err != nil {
		return nil, err
	}

	death := attempt{cause: lost, message: "the worker died or lost its connection"}
	if ranAlone {
		death = attempt{cause: store.Crash, message: "the worker died while solving only this file; it may need more memory"}
	}
	deaths := slices.Repeat([]attempt{death}, len(c.members))
	for i := range deaths {
		deaths[i].member = &c.members[i]
	}
	blamed := c.sort(deaths)
	if ranAlone && c.lastAttempt {
		return blamed, blamed.close(ctx, tx)
	}
	if err := c.charge(ctx, tx, blamed.failures); err != nil {
		return nil, err
	}
	end := c.sort(nil)
	if ranAlone {
		end.failures = blamed.failures
	}
	if !c.alone && losses >= lossesBeforeSplit {
		return end, end.splitToSingles(ctx, tx)
	}
	end.tasks, err = pack.Tasks(ctx, tx, `
		UPDATE _puzzleq.pack p
		SET dispatch = dispatch + 1, express = true, losses = losses + 1, attempts_used = attempts_used + $2::boolean::integer
		WHERE id = $1 RETURNING `+pack.TaskColumns, id, ranAlone)
	return end, err
}

// waiting returns the tasks of a batch's open packs that are neither claimed nor paused. An empty batch name means all
// batches.
func (w *worker) waiting(ctx context.Context, batch string) ([]pack.Task, error) {
	return postgres.List[pack.Task](ctx, w.db, "list waiting packs", `
		SELECT `+pack.TaskColumns+` FROM _puzzleq.pack p
		WHERE p.state = 'open' AND `+pack.IsUnclaimed+` AND NOT `+isPaused+` AND $1 IN ('', `+batchName+`)
		ORDER BY p.express DESC, p.first_file`, batch)
}

// replaceTask raises the pack's dispatch number, which makes the stuck task invalid, and returns the new task. It
// returns none if the pack is locked, or has meanwhile been claimed, closed or given another task.
func (w *worker) replaceTask(ctx context.Context, stuck pack.Task) (tasks []pack.Task, err error) {
	err = w.db.Write(ctx, "dispatch a pack anew", func(tx pgx.Tx) error {
		// Lock the pack in a statement of its own, so that the next statement sees every committed claim.
		tag, err := tx.Exec(ctx, `
			SELECT FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE SKIP LOCKED`, stuck.Pack, stuck.Dispatch)
		if tasks = nil; err != nil || tag.RowsAffected() == 0 {
			return err
		}
		tasks, err = pack.Tasks(ctx, tx, `
			UPDATE _puzzleq.pack p SET dispatch = dispatch + 1
			WHERE id = $1 AND `+pack.IsUnclaimed+` RETURNING `+pack.TaskColumns, stuck.Pack)
		return err
	})
	return tasks, err
}
