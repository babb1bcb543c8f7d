package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// retryAt is when pack p may run after one more failed attempt: half a second,
// doubling up to a minute, give or take a quarter.
const retryAt = `now() + least(0.5 * 2 ^ least(p.attempts_used, 10), 60) * (0.75 + random() / 2) * interval '1 second'`

// splitRest moves the files that a closed pack leaves without an outcome to its
// children. Those have waited their turn already, so they go express.
func splitRest(ctx context.Context, tx pgx.Tx, parent uuid.UUID, again, untried []int64) (tickets []Ticket, err error) {
	for charge, files := range [][]int64{untried, again} {
		if len(files) == 0 {
			continue
		}
		child, err := collect(ctx, tx, rowToTicket, `
			WITH moved AS (UPDATE _puzzleq.file SET pack_id = $2 WHERE id = ANY ($3) RETURNING id, is_current)
			INSERT INTO _puzzleq.pack AS p (id, first_file, last_file, files, batch_id, priority, express, timeout_ns,
			                                max_attempts, attempts_used, losses, alone, not_before)
			SELECT $2, m.*, p.batch_id, p.priority, true, p.timeout_ns, p.max_attempts, p.attempts_used + $4, p.losses, p.alone,
			       CASE WHEN $4 > 0 THEN `+retryAt+` ELSE now() END
			FROM _puzzleq.pack p, (SELECT min(id), max(id), count(*) FILTER (WHERE is_current) FROM moved) m
			WHERE p.id = $1
			RETURNING `+ticketColumns, parent, uuid.New(), files, charge)
		if err != nil {
			return nil, err
		}
		tickets = append(tickets, child...)
	}
	return tickets, nil
}

// splitToSingles closes a locked pack and gives each member a pack that runs alone.
func splitToSingles(ctx context.Context, tx pgx.Tx, parent uuid.UUID) ([]Ticket, error) {
	return collect(ctx, tx, rowToTicket, `
		WITH parent AS (UPDATE _puzzleq.pack SET state = 'done', finished_at = now(), files = 0 WHERE id = $1 RETURNING *),
		moved AS (
		    UPDATE _puzzleq.file f SET pack_id = gen_random_uuid() FROM parent p WHERE `+isMember+`
		    RETURNING f.id, f.pack_id, f.is_current)
		INSERT INTO _puzzleq.pack AS p (id, first_file, last_file, files, batch_id, priority, express, timeout_ns,
		                                max_attempts, attempts_used, losses, alone)
		SELECT m.pack_id, m.id, m.id, m.is_current::integer, p.batch_id, p.priority, true, p.timeout_ns,
		       p.max_attempts, p.attempts_used, p.losses + 1, true
		FROM parent p, moved m
		RETURNING `+ticketColumns, parent)
}

// scatter gives up the claim, and splits its pack to singles without charging any file.
func (c *Claim) scatter(ctx context.Context) (tickets []Ticket, err error) {
	err = c.write(ctx, "split a pack", func(tx pgx.Tx) error {
		if err := lock(ctx, tx, batchLocks, c.batch, shared); err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `SELECT FROM _puzzleq.pack WHERE id = $1 AND state = 'open' AND dispatch = $2 FOR UPDATE`, c.pack, c.dispatch)
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return ErrLost
		}
		if tickets, err = splitToSingles(ctx, tx, c.pack); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM _puzzleq.claim WHERE pack_id = $1`, c.pack)
		return err
	})
	return tickets, err
}
