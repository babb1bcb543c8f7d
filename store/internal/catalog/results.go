package catalog

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// readResults fills in the Result of each solved file. They are of one batch.
func (r Reader) readResults(ctx context.Context, files ...*File) error {
	if len(files) == 0 {
		return nil
	}
	return r.DB.Read(ctx, "read results", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, files); err != nil {
			return err
		}
		results := make(map[int64]*solver.Result, len(files))
		for _, f := range files {
			if f.State == ledger.Solved {
				f.Result = &solver.Result{Kind: f.Kind, Cases: f.Cases}
				results[f.id] = f.Result
			}
		}
		return ledger.ReadResults(ctx, tx, results)
	})
}

// checkStored fails if prune has taken any of the files since they were read. It looks for each only in a batch that has lost versions.
func checkStored(ctx context.Context, tx pgx.Tx, files []*File) error {
	batch, ids := files[0].Batch, make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.id
	}
	var whole bool
	err := tx.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM unnest(sought) ids (id) JOIN _puzzleq.file USING (id) WHERE batch_id + 0 = b.id) = cardinality(sought)
		FROM _puzzleq.batch b, coalesce(CASE WHEN b.pruned_before IS NULL THEN ($2::bigint[])[:1] END, $2) sought
		WHERE b.name = $1`, batch, ids).Scan(&whole)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return ledger.NoBatch(batch)
	case err == nil && !whole:
		return postgres.Plain(errPrunedAway, "files of batch %q were pruned while they were being read", batch)
	}
	return err
}
