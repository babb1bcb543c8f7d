// Package ledger writes what is known of files: their versions, outcomes,
// results and verdicts, and the counts that each pack keeps of its members.
// Nothing else writes those, except prune, so they cannot disagree.
//
// Its functions run inside their caller's transaction.
package ledger

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A State says how far a file has come.
type State string

// The states of a file. The table outcome has only Solved, Invalid and Failed; a file's pack implies the others.
const (
	Queued    State = "queued"
	Running   State = "running"
	Solved    State = "solved"
	Invalid   State = "invalid"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Fragments of SQL about a file f.
const (
	// IsMember is the condition that it belongs to pack p.
	IsMember = `f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id`
	// LatestOfOld is a FROM item: the latest version of the path of a file old.
	LatestOfOld = `LATERAL (SELECT * FROM _puzzleq.file WHERE batch_id = old.batch_id AND path = old.path ORDER BY version DESC LIMIT 1) f`
	// InputSpan and ExpectedSpan select the fields of a [blob.Span].
	InputSpan    = `coalesce(f.blob_id, 0), f.blob_offset, f.size`
	ExpectedSpan = `coalesce(f.expected_blob, 0), coalesce(f.expected_offset, 0), coalesce(f.expected_size, 0)`
)

var (
	// ErrNotFound reports a batch, path or version that is not stored.
	ErrNotFound = errors.New("not found")
	// ErrPruned reports a question about versions that were pruned.
	ErrPruned = errors.New("that part of the history was pruned")
	// ErrBusy reports a batch that a live producer is writing to.
	ErrBusy = errors.New("the batch is being enqueued")
	// ErrLost reports a claim or a scan that was cancelled or taken over.
	ErrLost = errors.New("cancelled, or taken over by another process")
)

// NoBatch is the [ErrNotFound] for a batch.
func NoBatch(name string) error { return postgres.Plain(ErrNotFound, "there is no batch %q", name) }

// NoPath is the [ErrNotFound] for a path.
func NoPath(batch, path string) error {
	return postgres.Plain(ErrNotFound, "batch %q has no file %q", batch, path)
}

// BatchID looks a batch up by its name.
func BatchID(ctx context.Context, tx pgx.Tx, name string) (id int32, err error) {
	if postgres.RefusesText(name) {
		return 0, NoBatch(name)
	}
	err = tx.QueryRow(ctx, `SELECT id FROM _puzzleq.batch WHERE name = $1`, name).Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, NoBatch(name)
	}
	return id, err
}

// StillNamed fails if the batch was pruned since its id was looked up.
func StillNamed(ctx context.Context, tx pgx.Tx, batch int32, name string) error {
	id, err := BatchID(ctx, tx, name)
	if err == nil && id != batch {
		return NoBatch(name)
	}
	return err
}

// SeizeBatch takes the batch's lock alone, and fails if the batch was pruned meanwhile.
func SeizeBatch(ctx context.Context, tx pgx.Tx, batch int32, name string) error {
	if err := postgres.BatchLock(batch).Seize(ctx, tx); err != nil {
		return err
	}
	return StillNamed(ctx, tx, batch, name)
}
