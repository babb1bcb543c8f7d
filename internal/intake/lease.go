package intake

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A producer that misses five renewals counts as dead.
const (
	leaseTerm    = 5 * time.Second
	leaseRenewal = time.Second
)

// A lease is one producer's sole right to write to a batch.
type lease struct {
	db    *postgres.DB
	token uuid.UUID
	batch int32
	name  string
	run   journal.ID
	// The numbers of this scan, of the last that was sealed, and of the last that was sealed and not partial.
	scan, sealedScan, wholeScan int32
	// moved has the tasks of the waiting packs whose priority the scan has changed.
	moved []pack.Task
	// bounds is nil unless the scan is narrow.
	bounds *bounds
	// hadUnreadable says that some of the paths could not be read the last time.
	hadUnreadable bool

	release func()
}

func takeLease(ctx context.Context, db *postgres.DB, options Options, packer *pack.Packer) (*lease, error) {
	l := &lease{db: db, token: uuid.New()}
	if err := db.Write(ctx, "open the batch", func(tx pgx.Tx) error { return l.take(ctx, tx, options, packer) }); err != nil {
		return nil, err
	}
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewer sync.WaitGroup
	renewer.Go(func() { l.renew(renewing) })
	unreserve := db.Reserve()
	l.release = sync.OnceFunc(func() {
		defer unreserve()
		stop()
		renewer.Wait()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTerm)
		defer cancel()
		// If this fails, the lease lapses by itself.
		_ = db.Write(ctx, "leave the batch", func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET producer = NULL, lease_until = NULL WHERE id = $1 AND producer = $2`, l.batch, l.token)
			return err
		})
	})
	return l, nil
}

func (l *lease) take(ctx context.Context, tx pgx.Tx, options Options, packer *pack.Packer) error {
	if err := postgres.NamesLock.Seize(ctx, tx); err != nil {
		return err
	}
	// A repeat after a failed COMMIT must not make a second batch.
	err := tx.QueryRow(ctx, `SELECT name FROM _puzzleq.batch WHERE name = $1 AND producer = $2`, l.name, l.token).Scan(&l.name)
	if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if l.name, err = chooseName(ctx, tx, options); err != nil {
		return err
	}
	errBusy := postgres.Plain(ledger.ErrBusy, "batch %q is being enqueued by another process", l.name)
	var busy bool
	err = tx.QueryRow(ctx, `SELECT id, coalesce(lease_until > now(), false) FROM _puzzleq.batch WHERE name = $1`, l.name).Scan(&l.batch, &busy)
	if errors.Is(err, pgx.ErrNoRows) {
		err = tx.QueryRow(ctx, `INSERT INTO _puzzleq.batch (name, origin) VALUES ($1, $2) RETURNING id`, l.name, options.Origin).Scan(&l.batch)
	}
	if err != nil {
		return err
	}
	if busy {
		return errBusy
	}
	if err := postgres.BatchLock(l.batch).Seize(ctx, tx); err != nil {
		return err
	}
	err = tx.QueryRow(ctx, `
		UPDATE _puzzleq.batch SET scan = scan + 1, scanned_at = now(), producer = $2, lease_until = now() + $3
		WHERE id = $1 AND name IS NOT NULL AND NOT coalesce(lease_until > now(), false)
		RETURNING scan, sealed_scan, whole_scan`, l.batch, l.token, leaseTerm).Scan(&l.scan, &l.sealedScan, &l.wholeScan)
	if errors.Is(err, pgx.ErrNoRows) {
		return errBusy
	}
	if err != nil {
		return err
	}
	l.bounds, options.Run.Narrow = nil, options.Narrowing.After == Mark{l.batch, l.scan - 1}
	if options.Run.Narrow {
		l.bounds = options.Narrowing.bounds()
	}
	if err := l.forgetUnreadable(ctx, tx); err != nil {
		return err
	}
	if _, err := l.run.Begin(ctx, tx, l.batch, options.Run); err != nil {
		return err
	}
	packer.Batch, packer.Run = l.batch, l.run
	if !options.Repeated || l.scan == 1 {
		l.moved, err = packer.Prioritize(ctx, tx)
	}
	return err
}

func chooseName(ctx context.Context, tx pgx.Tx, options Options) (name string, err error) {
	if options.Exact {
		return options.Name, nil
	}
	err = tx.QueryRow(ctx, `
		WITH RECURSIVE tried (name, n) AS (
		    SELECT $1::text COLLATE "C", 1
		    UNION ALL
		    SELECT $1 || '-' || n + 1, n + 1 FROM tried WHERE EXISTS (SELECT FROM _puzzleq.batch b WHERE b.name = tried.name))
		SELECT coalesce(
		    (SELECT name FROM _puzzleq.batch WHERE origin = $2 AND $2 <> '' AND name IS NOT NULL AND NOT ($3 AND sealed_scan > 0)
		     AND (name = $1 OR starts_with(name, $1 || '-') AND substr(name, length($1) + 2) ~ '^[0-9]+$') ORDER BY id LIMIT 1),
		    (SELECT name FROM tried ORDER BY n DESC LIMIT 1))`, options.Name, options.Origin, options.Vague).Scan(&name)
	return name, err
}

func (l *lease) renew(ctx context.Context) {
	for ticks := time.Tick(leaseRenewal); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		// A failure needs no handling: every write checks the lease itself.
		// One that is cut short would cost the connection, which a worker in this process may share.
		_ = l.db.Pulse(context.WithoutCancel(ctx), "renew the lease", func(ctx context.Context, conn *pgx.Conn) error {
			_, err := conn.Exec(ctx, `
				UPDATE _puzzleq.batch SET lease_until = now() + $3
				WHERE id = (SELECT id FROM _puzzleq.batch WHERE id = $1 AND producer = $2 FOR NO KEY UPDATE SKIP LOCKED)`, l.batch, l.token, leaseTerm)
			return err
		})
	}
}

// write runs fn with the batch seized, unless the lease has been taken away.
func (l *lease) write(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return l.writeLocked(ctx, step, postgres.Lock.Seize, fn)
}

// writeLocked is write with a choice of how the first attempt takes the batch's lock.
func (l *lease) writeLocked(ctx context.Context, step string, lock func(postgres.Lock, context.Context, pgx.Tx) error, fn func(pgx.Tx) error) error {
	return l.db.WriteUnder(ctx, l.token, step, func(tx pgx.Tx) error {
		if err := lock(postgres.BatchLock(l.batch), ctx, tx); err != nil {
			return err
		}
		// A repeat must wait for the end of the attempt whose COMMIT got no reply.
		lock = postgres.Lock.Seize
		var ours bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.batch WHERE id = $1 AND producer = $2)`, l.batch, l.token).Scan(&ours)
		if err != nil {
			return err
		}
		if !ours {
			return ledger.ErrLost
		}
		return fn(tx)
	})
}
