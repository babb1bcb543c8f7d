package enqueue

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

var (
	// A producer that misses five renewals counts as dead.
	leaseTerm    = 5 * pace.Unit
	leaseRenewal = pace.Unit
	// leasePoll is how often a producer tries to get a batch whose lease another producer holds.
	leasePoll = pace.Unit / 5
)

// A batchName says which batch a producer writes to.
type batchName struct {
	// If exact is set, name is the batch's name. Otherwise choose looks among name, name-2, name-3 and so on, first
	// for a batch with the same origin and then for a free name.
	name  string
	exact bool
	// origin identifies the sources; an empty origin matches no batch. vague says that different sources
	// can share this origin, as uploads with the same name do. It then matches only a batch in which no
	// run has read its sources to the end.
	origin string
	vague  bool
}

func (n batchName) choose(ctx context.Context, tx pgx.Tx) (name string, err error) {
	if n.exact {
		return n.name, nil
	}
	err = tx.QueryRow(ctx, `
		WITH RECURSIVE candidate (name, n) AS (
		    SELECT $1::text COLLATE "C", 1
		    UNION ALL
		    SELECT $1 || '-' || n + 1, n + 1 FROM candidate WHERE EXISTS (SELECT FROM _puzzleq.batch b WHERE b.name = candidate.name))
		SELECT coalesce(
		    (SELECT name FROM _puzzleq.batch WHERE origin = $2 AND $2 <> '' AND name IS NOT NULL AND NOT ($3 AND sealed_scan > 0)
		     AND (name = $1 OR starts_with(name, $1 || '-') AND substr(name, length($1) + 2) ~ '^[0-9]+$') ORDER BY id LIMIT 1),
		    (SELECT name FROM candidate ORDER BY n DESC LIMIT 1))`, n.name, n.origin, n.vague).Scan(&name)
	return name, err
}

// A lease is one producer's sole right to write to a batch, for one run.
type lease struct {
	packer
	db    *postgres.DB
	token uuid.UUID
	name  string
	// scan counts the times that sources were read into the batch, this one included.
	scan int32
	// check is called once the batch is locked. If it fails, no run begins.
	check func(tx pgx.Tx) error
}

// take gets the lease, creating the batch if need be, and begins the run. It waits while another producer
// holds the lease.
func (l *lease) take(ctx context.Context, n batchName, log *slog.Logger) error {
	for waited := false; ; waited = true {
		var moved []pack.Task
		err := l.db.Write(ctx, "open the batch", func(tx pgx.Tx) (err error) {
			moved, err = l.acquire(ctx, tx, n)
			return err
		})
		if err == nil {
			l.dispatch(moved)
		}
		if !errors.Is(err, store.ErrBusy) {
			return err
		}
		if !waited {
			ctx = postgres.Waiting(ctx)
			log.Warn(err.Error() + "; waiting for it to end, or a few seconds if it has died")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(leasePoll):
		}
	}
}

// acquire is one attempt of take, and fails with [store.ErrBusy] if the lease is held. It returns new tasks for the
// waiting packs that the run's priority moves to another queue.
func (l *lease) acquire(ctx context.Context, tx pgx.Tx, n batchName) ([]pack.Task, error) {
	if err := postgres.NamesLock.Seize(ctx, tx); err != nil {
		return nil, err
	}
	// A repeat after a failed COMMIT must not make a second batch.
	err := tx.QueryRow(ctx, `SELECT name FROM _puzzleq.batch WHERE name = $1 AND producer = $2`, l.name, l.token).Scan(&l.name)
	if !errors.Is(err, pgx.ErrNoRows) {
		return nil, err
	}
	if l.name, err = n.choose(ctx, tx); err != nil {
		return nil, err
	}
	errBusy := postgres.Plain(store.ErrBusy, "batch %q is being enqueued by another process", l.name)
	var busy bool
	err = tx.QueryRow(ctx, `SELECT id, coalesce(lease_until > now(), false) FROM _puzzleq.batch WHERE name = $1`, l.name).Scan(&l.batch, &busy)
	if errors.Is(err, pgx.ErrNoRows) {
		err = tx.QueryRow(ctx, `INSERT INTO _puzzleq.batch (name, origin) VALUES ($1, $2) RETURNING id`, l.name, n.origin).Scan(&l.batch)
	}
	if err != nil || busy {
		return nil, cmp.Or(err, errBusy)
	}
	if err := postgres.BatchLock(l.batch).Seize(ctx, tx); err != nil {
		return nil, err
	}
	err = tx.QueryRow(ctx, `
		UPDATE _puzzleq.batch SET scan = scan + 1, scanned_at = now(), producer = $2, lease_until = now() + $3
		WHERE id = $1 AND name IS NOT NULL AND NOT coalesce(lease_until > now(), false) RETURNING scan`, l.batch, l.token, leaseTerm).Scan(&l.scan)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, errBusy
	}
	if err != nil {
		return nil, err
	}
	if err := l.check(tx); err != nil {
		return nil, err
	}
	// Only the first run of a watch sets the priority, so that the watch does not undo an operator's later change.
	if _, err := l.begin(ctx, tx); err != nil || l.repeated && l.scan > 1 {
		return nil, err
	}
	return prioritize(ctx, tx, l.batch, l.policy.Priority)
}

// hold renews the lease until release is called. The context that it returns ends with [store.ErrLost] if
// the lease is taken away.
func (l *lease) hold(ctx context.Context) (held context.Context, release func()) {
	held, lose := context.WithCancelCause(ctx)
	// Renewals ignore the cancellation of ctx. Cancelling a statement would close the connection, which a worker in
	// this process may share.
	ctx, unreserve := context.WithoutCancel(ctx), l.db.Reserve()
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for ticks := time.Tick(leaseRenewal); held.Err() == nil; {
			select {
			case <-held.Done():
			case <-ticks:
				// A failure needs no handling: every write checks the lease itself.
				if ours, err := l.renew(ctx); err == nil && !ours {
					lose(store.ErrLost)
				}
			}
		}
	})
	return held, func() {
		defer unreserve()
		lose(nil)
		renewer.Wait()
		ctx, cancel := context.WithTimeout(ctx, leaseTerm)
		defer cancel()
		// If this fails, the lease lapses by itself.
		_ = l.db.Write(ctx, "leave the batch", func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET producer = NULL, lease_until = NULL WHERE id = $1 AND producer = $2`, l.batch, l.token)
			return err
		})
	}
}

const isOurs = `SELECT EXISTS (SELECT FROM _puzzleq.batch WHERE id = $1 AND producer = $2)`

func (l *lease) renew(ctx context.Context) (ours bool, err error) {
	err = l.db.Heartbeat(ctx, "renew the lease", func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `
			WITH renewed AS (
			    UPDATE _puzzleq.batch SET lease_until = now() + $3
			    WHERE id = (SELECT id FROM _puzzleq.batch WHERE id = $1 AND producer = $2 FOR NO KEY UPDATE SKIP LOCKED))
			`+isOurs, l.batch, l.token, leaseTerm).Scan(&ours)
	})
	return ours, err
}

// write runs fn in a transaction that holds the batch's lock. It fails with [store.ErrLost] if the lease
// has been taken away.
func (l *lease) write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return l.writeLocked(ctx, step, postgres.Lock.Seize, fn)
}

// writeLocked is write with a choice of how the first attempt takes the batch's lock.
func (l *lease) writeLocked(ctx context.Context, step string, lock func(postgres.Lock, context.Context, pgx.Tx) error, fn func(pgx.Tx) error) error {
	return l.db.WriteUnder(ctx, l.token, step, func(tx pgx.Tx) error {
		if err := lock(postgres.BatchLock(l.batch), ctx, tx); err != nil {
			return err
		}
		// A repeat locks exclusively, so that it waits for the earlier transaction, whose COMMIT may
		// still be under way.
		lock = postgres.Lock.Seize
		var ours bool
		if err := tx.QueryRow(ctx, isOurs, l.batch, l.token).Scan(&ours); err != nil || !ours {
			return cmp.Or(err, store.ErrLost)
		}
		return fn(tx)
	})
}
