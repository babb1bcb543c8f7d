package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A producer that misses five renewals counts as dead.
const (
	leaseTerm    = 5 * time.Second
	leaseRenewal = time.Second
)

// ScanOptions says which batch a [Scan] writes to, and how.
type ScanOptions struct {
	// Name is the batch's name. Unless Exact is set, it is only where the search
	// for a free name starts, and a batch with the same Origin is preferred.
	Name  string
	Exact bool
	// Origin identifies the sources. Empty matches no batch.
	Origin string
	Policy Policy
	// DryRun works on a private copy of the batch, which Close discards.
	DryRun bool
}

// A Scan is one producer's pass over a batch's sources: any number of calls to
// [Scan.Add], which may overlap, then [Scan.Seal], and always [Scan.Close].
type Scan struct {
	session
	store  *Store
	token  uuid.UUID
	name   string
	number int32
	sealed int32 // the last scan that reached its seal
	packer packer

	stopRenewing func()

	mu      sync.Mutex // also keeps a dry run to one call at a time
	tally   Tally
	met     pathSet // the inputs so far, except in a first scan
	partial bool    // see [Chunk.Partial]
}

// BeginScan takes the lease on a batch, which it creates if need be. It returns
// [ErrBusy] while another producer's lease lasts.
func (s *Store) BeginScan(ctx context.Context, options ScanOptions) (*Scan, error) {
	policy, err := options.Policy.withDefaults()
	if err != nil {
		return nil, err
	}
	scan := &Scan{store: s, token: uuid.New(), packer: packer{policy: policy}}
	if options.DryRun {
		if err := scan.beginDryRun(ctx, options); err != nil {
			return nil, fmt.Errorf("begin the dry run: %w", err)
		}
		return scan, nil
	}
	err = s.write(ctx, "open the batch", func(tx pgx.Tx) error { return scan.takeLease(ctx, tx, options) })
	if err != nil {
		return nil, err
	}
	scan.session = s.labelled(leaseLabel(scan.token))
	scan.startRenewing()
	return scan, nil
}

// Batch returns the name of the batch.
func (s *Scan) Batch() string { return s.name }

func (s *Scan) takeLease(ctx context.Context, tx pgx.Tx, options ScanOptions) error {
	if err := seize(ctx, tx, installationLocks, lockBatchNames); err != nil {
		return err
	}
	// A repeat after a failed COMMIT must not make a second batch.
	err := tx.QueryRow(ctx, `SELECT name FROM _puzzleq.batch WHERE name = $1 AND producer = $2`, s.name, s.token).Scan(&s.name)
	if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if s.name, err = chooseName(ctx, tx, options); err != nil {
		return err
	}
	var busy bool
	err = tx.QueryRow(ctx, `SELECT id, coalesce(lease_until > now(), false) FROM _puzzleq.batch WHERE name = $1`, s.name).
		Scan(&s.packer.batch, &busy)
	if errors.Is(err, pgx.ErrNoRows) {
		err = tx.QueryRow(ctx, `INSERT INTO _puzzleq.batch (name, origin) VALUES ($1, $2) RETURNING id`, s.name, options.Origin).
			Scan(&s.packer.batch)
	}
	if err != nil {
		return err
	}
	if busy {
		return busyError(s.name)
	}
	if err := seize(ctx, tx, batchLocks, s.packer.batch); err != nil {
		return err
	}
	err = tx.QueryRow(ctx, `
		WITH undecided AS (DELETE FROM _puzzleq.held WHERE batch_id = $1),
		unread AS (DELETE FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable)
		UPDATE _puzzleq.batch SET scan = scan + 1, scanned_at = now(), producer = $2, lease_until = now() + $3
		WHERE id = $1 AND name IS NOT NULL AND NOT coalesce(lease_until > now(), false)
		RETURNING scan, sealed_scan`, s.packer.batch, s.token, leaseTerm).Scan(&s.number, &s.sealed)
	if errors.Is(err, pgx.ErrNoRows) {
		return busyError(s.name)
	}
	return err
}

func chooseName(ctx context.Context, tx pgx.Tx, options ScanOptions) (name string, err error) {
	if options.Exact {
		return options.Name, nil
	}
	err = tx.QueryRow(ctx, `
		WITH RECURSIVE tried (name, n) AS (
		    SELECT $1::text COLLATE "C", 1
		    UNION ALL
		    SELECT $1 || '-' || n + 1, n + 1 FROM tried WHERE EXISTS (SELECT FROM _puzzleq.batch b WHERE b.name = tried.name))
		SELECT coalesce(
		    (SELECT name FROM _puzzleq.batch WHERE origin = $2 AND $2 <> '' AND name IS NOT NULL
		     AND (name = $1 OR starts_with(name, $1 || '-') AND substr(name, length($1) + 2) ~ '^[0-9]+$') ORDER BY id LIMIT 1),
		    (SELECT name FROM tried ORDER BY n DESC LIMIT 1))`, options.Name, options.Origin).Scan(&name)
	return name, err
}

func (s *Scan) startRenewing() {
	ctx, cancel := context.WithCancel(context.Background())
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for ticks := time.Tick(leaseRenewal); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			// A failure needs no handling: every write checks the lease itself.
			_, _ = s.store.pulse.Exec(ctx, `UPDATE _puzzleq.batch SET lease_until = now() + $3 WHERE id = $1 AND producer = $2`,
				s.packer.batch, s.token, leaseTerm)
		}
	})
	s.stopRenewing = func() { cancel(); renewer.Wait() }
}

// fenced runs fn under the batch's lock, unless the lease has been taken away.
func (s *Scan) fenced(ctx context.Context, step string, mode lockMode, fn func(pgx.Tx) error) error {
	// Nobody else sees its batch, and evictFrozen would go by a view of the connections as old as its transaction.
	if s.dryRun != nil {
		return s.write(ctx, step, fn)
	}
	return s.write(ctx, step, func(tx pgx.Tx) error {
		var err error
		if mode == exclusive {
			err = seize(ctx, tx, batchLocks, s.packer.batch)
		} else {
			err = lock(ctx, tx, batchLocks, s.packer.batch, shared)
		}
		if err != nil {
			return err
		}
		// A repeat must wait out the transaction whose fate is unknown.
		mode = exclusive
		var held bool
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.batch WHERE id = $1 AND producer = $2)`,
			s.packer.batch, s.token).Scan(&held)
		if err != nil {
			return err
		}
		if !held {
			return ErrLost
		}
		return fn(tx)
	})
}

// Close gives up the lease. A batch that was not sealed then shows as interrupted.
func (s *Scan) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), leaseTerm)
	defer cancel()
	if s.dryRun != nil {
		_ = s.dryRun.Rollback(ctx)
		return
	}
	s.stopRenewing()
	// If this fails, the lease lapses by itself.
	_, _ = s.store.pool.Exec(ctx, `UPDATE _puzzleq.batch SET producer = NULL, lease_until = NULL WHERE id = $1 AND producer = $2`,
		s.packer.batch, s.token)
}
