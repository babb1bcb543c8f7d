package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Advisory locks rather than row locks: they queue fairly, so cancel is not
// starved by a producer's overlapping writes, and they leave the batch row free
// for lease renewals.
const (
	installationLocks int32 = 0x707a7100 + iota // "pzq"
	batchLocks
)

// Keys of installationLocks.
const (
	lockMigration int32 = iota
	lockBatchNames
	lockBlobs // shared to refer to a blob, exclusive to delete one
)

// A lockMode is the function that takes the lock. A batch is locked shared to
// add or split packs, and exclusive to change files in packs of others.
type lockMode string

const (
	shared    lockMode = "pg_advisory_xact_lock_shared"
	exclusive lockMode = "pg_advisory_xact_lock"
)

func lock(ctx context.Context, tx pgx.Tx, class, key int32, mode lockMode) error {
	_, err := tx.Exec(ctx, `SELECT `+string(mode)+`($1::integer, $2::integer)`, class, key)
	return err
}

// lockPacks also raises each pack's revision, which tells its worker that
// what it read of the members may be out of date.
func lockPacks(ctx context.Context, tx pgx.Tx, packs []uuid.UUID) error {
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.pack SET revision = revision + 1
		WHERE id = ANY (ARRAY(SELECT id FROM _puzzleq.pack WHERE id = ANY ($1) ORDER BY id FOR UPDATE))`, packs)
	return err
}

// withBatch runs fn in a transaction that has the named batch to itself.
func (s *Store) withBatch(ctx context.Context, step, name string, fn func(tx pgx.Tx, batch int32) error) error {
	return s.write(ctx, step, func(tx pgx.Tx) error {
		batch, err := batchID(ctx, tx, name)
		if err != nil {
			return err
		}
		if err := seize(ctx, tx, batchLocks, batch); err != nil {
			return err
		}
		// Prune may have had the lock first.
		if again, err := batchID(ctx, tx, name); err != nil {
			return err
		} else if again != batch {
			return noBatch(name)
		}
		return fn(tx, batch)
	})
}

// seize takes an exclusive lock. It waits only briefly, so that when the
// transaction is repeated, a holder that has frozen meanwhile is evicted.
func seize(ctx context.Context, tx pgx.Tx, class, key int32) error {
	if err := evictFrozen(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `SET LOCAL lock_timeout = '3s'`); err != nil {
		return err
	}
	return lock(ctx, tx, class, key, exclusive)
}

// leaseLabel names the transactions made under a claim's or a scan's token.
func leaseLabel(token uuid.UUID) string { return "puzzleq " + token.String() }

// plainLabel names every other transaction that writes.
const plainLabel = "puzzleq write"

// evictFrozen ends our connections that are in a transaction under a claim or
// lease that has lapsed, or that have neither and have long kept the server
// waiting. No server timeout ends a client frozen within a statement, as in COPY.
func evictFrozen(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		SELECT pg_terminate_backend(a.pid)
		FROM pg_stat_activity a
		WHERE a.datname = current_database() AND pg_has_role(a.usesysid, 'usage')
		  AND a.xact_start < now() - interval '2 seconds'
		  AND (a.application_name = $1 AND a.wait_event_type = 'Client' AND a.state_change < now() - $2::interval
		       OR a.application_name ~ '^puzzleq [0-9a-f-]{36}$' AND substr(a.application_name, 9) NOT IN (
		           SELECT token::text FROM _puzzleq.claim WHERE deadline > now()
		           UNION ALL
		           SELECT producer::text FROM _puzzleq.batch WHERE lease_until > now()))`, plainLabel, claimTerm)
	if err != nil {
		return fmt.Errorf("end frozen connections: %w", err)
	}
	return nil
}
