package postgres

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pace"
)

// A Lock is a Postgres advisory lock, held until its transaction ends. To avoid deadlocks, locks are taken in one
// order: the batches by id, then the blobs, then the rows of packs by id.
//
// Unlike row locks, advisory locks queue fairly, so a producer's overlapping writes cannot starve a cancel. They also
// leave the batch's row free for renewals of the lease.
type Lock struct{ class, key int32 }

const (
	installationLocks int32 = 0x707a7100 + iota // "pzq"
	batchLocks
)

var (
	migrationLock = Lock{installationLocks, 0}
	// NamesLock is held exclusively while choosing a batch's name.
	NamesLock = Lock{installationLocks, 1}
	// BlobsLock is held shared to add a reference to a blob, and exclusively to delete one.
	BlobsLock = Lock{installationLocks, 2}
)

// BatchLock returns the lock of a batch. It is held shared to add or split packs, and exclusively to change files in
// packs that the caller has not claimed.
func BatchLock(batch int32) Lock { return Lock{batchLocks, batch} }

// Share takes the lock in shared mode.
func (l Lock) Share(ctx context.Context, tx pgx.Tx) error {
	return take(ctx, tx, "pg_advisory_xact_lock_shared", l.class, l.key)
}

// TryShare is [Lock.Share] without waiting.
func (l Lock) TryShare(ctx context.Context, tx pgx.Tx) (taken bool, err error) {
	err = tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock_shared($1::integer, $2::integer)`, l.class, l.key).Scan(&taken)
	return taken, err
}

// Seize takes the lock exclusively, after calling [EvictFrozen]. It waits only briefly, and then the transaction is
// repeated, which evicts a holder that has frozen in the meantime.
func (l Lock) Seize(ctx context.Context, tx pgx.Tx) error {
	return seize(ctx, tx, l.class, l.key)
}

// SeizeBatches is [Lock.Seize] for the locks of several batches, in order of id.
func SeizeBatches(ctx context.Context, tx pgx.Tx, batches []int32) error {
	return seize(ctx, tx, batchLocks, slices.Sorted(slices.Values(batches))...)
}

func seize(ctx context.Context, tx pgx.Tx, class int32, keys ...int32) error {
	if err := EvictFrozen(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `SET LOCAL lock_timeout = '3s'`); err != nil {
		return err
	}
	return take(ctx, tx, "pg_advisory_xact_lock", class, keys...)
}

// take calls the named Postgres lock function for each key, in order.
func take(ctx context.Context, tx pgx.Tx, function string, class int32, keys ...int32) error {
	_, err := tx.Exec(ctx, `SELECT `+function+`($1::integer, key) FROM unnest($2::integer[]) key`, class, keys)
	return err
}

// frozenAfter is how long a writer without a claim or lease may keep the server waiting.
var frozenAfter = fmt.Sprintf(`interval '%g seconds'`, 8*pace.Unit.Seconds())

// EvictFrozen ends the transactions of puzzleq processes that seem frozen, to free their locks. A transaction counts as
// frozen if its claim or lease has lapsed, or if it has neither and has kept the server waiting for frozenAfter. No
// server timeout ends a client that freezes within a statement, such as COPY.
func EvictFrozen(ctx context.Context, tx pgx.Tx) error {
	// Read the live tokens before asLogin drops the role, since the login itself may have no right to read them.
	_, err := tx.Exec(ctx, `
		SELECT set_config('puzzleq.live', concat(
		    ARRAY(SELECT token FROM _puzzleq.claim WHERE deadline > now()),
		    ARRAY(SELECT producer FROM _puzzleq.batch WHERE lease_until > now())), true);
		`+asLogin+`;
		SELECT pg_terminate_backend(a.pid)
		FROM pg_stat_activity a
		WHERE a.datname = current_database() AND pg_has_role(a.usesysid, 'usage')
		  AND a.xact_start < now() - interval '2 seconds'
		  AND (starts_with(a.application_name, '`+plainLabel+`') AND a.wait_event_type = 'Client' AND a.state_change < now() - `+frozenAfter+`
		       OR a.application_name ~ '^puzzleq [0-9a-f-]{36}' AND strpos(current_setting('puzzleq.live'), substr(a.application_name, 9, 36)) = 0);
		SET LOCAL role TO DEFAULT`)
	if err != nil {
		return fmt.Errorf("end frozen connections: %w", err)
	}
	return nil
}
