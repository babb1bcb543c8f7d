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

// lossesBeforeSplit spares a pack after one death, which is most likely not its fault.
const lossesBeforeSplit = 2

// takeBackLapsed takes back the packs of workers that stopped renewing their claims, and returns
// their new tasks. It passes over what is locked, and holds back for a few seconds after an outage.
func (w *worker) takeBackLapsed(ctx context.Context) ([]pack.Task, error) {
	if !w.heartbeat.steady() {
		return nil, nil
	}
	var lapsed []uuid.UUID
	err := w.db.WriteAside(ctx, "find lapsed claims", func(tx pgx.Tx) (err error) {
		// Each transaction asks again, since it may be the repeat that follows an outage.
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

// hastenLapses shortens the terms of the workers whose heartbeat connections have closed. A restart of Postgres
// closes them all, so only those count that this run of the server has seen: a crash or a promotion
// empties their table, and any other restart changes the time of its start.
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

// takeBack returns pgx.ErrNoRows if someone else is busy with the pack.
func takeBack(ctx context.Context, tx pgx.Tx, id uuid.UUID) (*closing, error) {
	c := &claim{pack: id}
	var losses int
	err := tx.QueryRow(ctx, `
		SELECT batch_id, `+batchName+`, losses + 1, attempts_used + 1 >= max_attempts, alone FROM _puzzleq.pack p
		WHERE id = $1 AND state = 'open' FOR UPDATE SKIP LOCKED`, id).Scan(&c.batch, &c.batchName, &losses, &c.lastAttempt, &c.alone)
	if err != nil {
		return nil, err
	}
	// Out of the order of locks, so it must not wait.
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

	death := attempt{cause: lost, message: "the worker died or lost touch"}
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

// waiting returns the task of every open pack of a batch, or of all for "", that no worker has claimed and no pause holds.
func (w *worker) waiting(ctx context.Context, batch string) ([]pack.Task, error) {
	return postgres.List[pack.Task](ctx, w.db, "list waiting packs", `
		SELECT `+pack.TaskColumns+` FROM _puzzleq.pack p
		WHERE p.state = 'open' AND `+pack.IsUnclaimed+` AND NOT `+isPaused+` AND $1 IN ('', `+batchName+`)
		ORDER BY p.express DESC, p.first_file`, batch)
}

// replaceTask replaces a task that is stuck. It returns none if the pack has moved on since.
func (w *worker) replaceTask(ctx context.Context, stuck pack.Task) (tasks []pack.Task, err error) {
	err = w.db.Write(ctx, "dispatch a pack anew", func(tx pgx.Tx) error {
		// The lock comes first, so that the next statement sees every claim.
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
