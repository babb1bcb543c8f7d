package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// lossesBeforeSplit spares a pack after one death, which is most likely not its fault.
const lossesBeforeSplit = 2

// Recover takes back the packs of workers that stopped renewing their claims,
// and returns the tickets that replace their tasks. It passes over what is
// locked, and holds back for a few seconds after an outage.
func (s *Shift) Recover(ctx context.Context) ([]Ticket, error) {
	if !s.steady() {
		return nil, nil
	}
	// Each transaction asks again, since it may be the repeat that follows an outage.
	whileSteady := func(on session, step string, fn func(pgx.Tx) error) error {
		return on.write(ctx, step, func(tx pgx.Tx) error {
			if !s.steady() {
				return nil
			}
			return fn(tx)
		})
	}
	var lapsed []uuid.UUID
	// Not on the main pool, whose connections may all be waiting for the frozen one.
	err := whileSteady(session{db: s.store.pulse}, "find lapsed claims", func(tx pgx.Tx) (err error) {
		if err := evictFrozen(ctx, tx); err != nil {
			return err
		}
		lapsed, err = collect(ctx, tx, pgx.RowTo[uuid.UUID], `
			SELECT pack_id FROM _puzzleq.claim
			WHERE deadline < now() AND token <> ALL ($1) AND pg_postmaster_start_time() < now() - $2::interval`, s.tokens(), outageGrace)
		return err
	})
	var tickets []Ticket
	for _, pack := range lapsed {
		var replacements []Ticket
		err = whileSteady(s.store.session, "take back a pack", func(tx pgx.Tx) (err error) {
			if replacements, err = takeBack(ctx, tx, pack); errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			return err
		})
		if err != nil {
			break
		}
		tickets = append(tickets, replacements...)
	}
	return tickets, err
}

// takeBack returns pgx.ErrNoRows if someone else is busy with the pack.
func takeBack(ctx context.Context, tx pgx.Tx, pack uuid.UUID) ([]Ticket, error) {
	var losses int
	var lastTry, alone, ranAlone bool
	err := tx.QueryRow(ctx, `
		SELECT losses + 1, attempts_used + 1 >= max_attempts, alone FROM _puzzleq.pack
		WHERE id = $1 AND state = 'open' AND pg_try_advisory_xact_lock_shared($2, batch_id)
		FOR UPDATE SKIP LOCKED`, pack, batchLocks).Scan(&losses, &lastTry, &alone)
	if err != nil {
		return nil, err
	}
	var worker string
	var startedAt time.Time
	err = tx.QueryRow(ctx, `
		DELETE FROM _puzzleq.claim
		WHERE pack_id = (SELECT pack_id FROM _puzzleq.claim WHERE pack_id = $1 AND deadline < now() FOR UPDATE SKIP LOCKED)
		RETURNING worker, started_at, alone`, pack).Scan(&worker, &startedAt, &ranAlone)
	if err != nil {
		return nil, err
	}
	blame := failure{cause: causeLost, message: "the worker died or lost touch"}
	if ranAlone {
		blame = failure{cause: Crash, message: "the worker died while solving only this file; it may need more memory"}
	}
	failures, err := collect(ctx, tx, func(row pgx.CollectableRow) (failure, error) {
		err := row.Scan(&blame.file)
		return blame, err
	}, `SELECT f.id FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+isMember+` WHERE p.id = $1`, pack)
	if err != nil {
		return nil, err
	}
	if err := insertFailures(ctx, tx, worker, startedAt, failures); err != nil {
		return nil, err
	}
	switch {
	case ranAlone && lastTry:
		return nil, failAlone(ctx, tx, pack, worker, startedAt, blame)
	case !alone && losses >= lossesBeforeSplit:
		return splitToSingles(ctx, tx, pack)
	}
	return collect(ctx, tx, rowToTicket, `
		UPDATE _puzzleq.pack p
		SET dispatch = dispatch + 1, express = true, losses = losses + 1, attempts_used = attempts_used + $2::boolean::integer
		WHERE id = $1 RETURNING `+ticketColumns, pack, ranAlone)
}

// failAlone closes the pack of a file that has killed a worker on its last attempt.
func failAlone(ctx context.Context, tx pgx.Tx, pack uuid.UUID, worker string, startedAt time.Time, crash failure) error {
	_, err := tx.Exec(ctx, `
		WITH closed AS (
		    UPDATE _puzzleq.pack
		    SET state = 'done', finished_at = now(), started_at = $2, worker = $3, solver_version = $4,
		        failed = files, causes = CASE WHEN files > 0 THEN jsonb_build_object($6::text, files) END
		    WHERE id = $1)
		INSERT INTO _puzzleq.outcome (file_id, batch_id, state, cause, error, problem_path)
		SELECT id, batch_id, 'failed', $6, $7, CASE WHEN is_current THEN path END FROM _puzzleq.file WHERE id = $5`,
		pack, startedAt, worker, solver.Version, crash.file, crash.cause, crash.message)
	return err
}

// Waiting returns the ticket of every open pack that no worker has claimed, oldest first.
func (s *Shift) Waiting(ctx context.Context) ([]Ticket, error) {
	return list[Ticket](ctx, s.store.session, "list waiting packs", `
		SELECT `+ticketColumns+` FROM _puzzleq.pack p
		WHERE p.state = 'open' AND NOT EXISTS (SELECT FROM _puzzleq.claim c WHERE c.pack_id = p.id) ORDER BY p.first_file`)
}

// Redispatch replaces a ticket whose task is stuck. It returns none if the pack has moved on since.
func (s *Shift) Redispatch(ctx context.Context, stuck Ticket) (tickets []Ticket, err error) {
	err = s.store.write(ctx, "dispatch a pack anew", func(tx pgx.Tx) error {
		// The lock comes first, so that the next statement sees every claim.
		tag, err := tx.Exec(ctx, `
			SELECT FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE SKIP LOCKED`, stuck.Pack, stuck.Dispatch)
		if tickets = nil; err != nil || tag.RowsAffected() == 0 {
			return err
		}
		tickets, err = collect(ctx, tx, rowToTicket, `
			UPDATE _puzzleq.pack p SET dispatch = dispatch + 1
			WHERE id = $1 AND NOT EXISTS (SELECT FROM _puzzleq.claim WHERE pack_id = $1) RETURNING `+ticketColumns, stuck.Pack)
		return err
	})
	return tickets, err
}

// A Backlog is the unfinished work of all batches.
type Backlog struct {
	Packs           int64
	Queued, Running int64         // files
	OldestWait      time.Duration // of a pack that is due
	Producers       int64
}

// Backlog measures the unfinished work.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) {
	rows, err := list[Backlog](ctx, s.session, "measure the backlog", `
		SELECT count(*), coalesce(sum(p.files) FILTER (WHERE c.pack_id IS NULL), 0),
		       coalesce(sum(p.files) FILTER (WHERE c.pack_id IS NOT NULL), 0),
		       greatest(now() - min(p.not_before) FILTER (WHERE c.pack_id IS NULL), interval '0'),
		       (SELECT count(*) FROM _puzzleq.batch WHERE lease_until > now())
		FROM _puzzleq.pack p LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now()
		WHERE p.state = 'open'`)
	if err != nil {
		return Backlog{}, err
	}
	return rows[0], nil
}
