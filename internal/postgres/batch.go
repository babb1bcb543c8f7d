package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// ErrNotFound reports a batch, path or version that is not stored.
var ErrNotFound = errors.New("not found")

// NoBatch returns the [ErrNotFound] for a batch.
func NoBatch(name string) error { return Plain(ErrNotFound, "there is no batch %q", name) }

// NoPath returns the [ErrNotFound] for a path.
func NoPath(batch, path string) error {
	return Plain(ErrNotFound, "batch %q has no file %q", batch, path)
}

// BatchID looks a batch up by its name.
func BatchID(ctx context.Context, tx pgx.Tx, name string) (id int32, err error) {
	if RefusesText(name) {
		return 0, NoBatch(name)
	}
	err = tx.QueryRow(ctx, `SELECT id FROM _puzzleq.batch WHERE name = $1`, name).Scan(&id)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, NoBatch(name)
	}
	return id, err
}

// SeizeBatch takes the batch's lock exclusively, and fails if the batch was pruned meanwhile.
func SeizeBatch(ctx context.Context, tx pgx.Tx, batch int32, name string) error {
	if err := BatchLock(batch).Seize(ctx, tx); err != nil {
		return err
	}
	id, err := BatchID(ctx, tx, name)
	if err == nil && id != batch {
		return NoBatch(name)
	}
	return err
}
