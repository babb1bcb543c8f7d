package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A side is the versions of a batch that a listing, or one half of a diff, goes through.
type side struct {
	batch    Batch
	versions selection
}

// filesAt reads the files that the side has at these paths, in their order.
func (s side) filesAt(ctx context.Context, tx pgx.Tx, paths []string) ([]File, error) {
	return queryFiles(ctx, tx, s.batch.Name, len(paths), `unnest(@paths::text[]) WITH ORDINALITY wanted (path, n), LATERAL (
		    SELECT * FROM `+s.versions.rows()+` f WHERE batch_id = @batch AND path = wanted.path AND `+s.versions.condition+` OFFSET 0) f
		ORDER BY wanted.n`, pgx.NamedArgs{"batch": s.batch.id, "paths": paths, "as_of": s.versions.asOf})
}

// step runs one transaction of a walk through the sides.
func (s *Store) step(ctx context.Context, name string, fn func(pgx.Tx) error, sides ...side) error {
	return s.db().Read(ctx, name, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
			return err
		}
		for _, s := range sides {
			// A batch that is pruned between two steps must not seem to end there.
			if err := postgres.StillNamed(ctx, tx, s.batch.id, s.batch.Name); err != nil {
				return err
			}
			if err := s.versions.checkWhole(ctx, tx, s.batch); err != nil {
				return err
			}
		}
		return fn(tx)
	})
}
