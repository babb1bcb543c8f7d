package store

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// beginDryRun copies what a scan looks at into a nameless batch, inside a
// transaction that is never committed. The scan then runs its usual statements,
// so it predicts exactly, yet it locks no row that anyone else can see.
func (s *Scan) beginDryRun(ctx context.Context, options ScanOptions) error {
	tx, err := s.store.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginIndexed})
	if err != nil {
		return err
	}
	s.dryRun = tx
	if err := s.copyBatch(ctx, tx, options); err != nil {
		s.Close()
		return err
	}
	return nil
}

func (s *Scan) copyBatch(ctx context.Context, tx pgx.Tx, options ScanOptions) (err error) {
	if s.name, err = chooseName(ctx, tx, options); err != nil {
		return err
	}
	var original int32
	err = tx.QueryRow(ctx, `
		WITH original AS (SELECT * FROM _puzzleq.batch WHERE name = $1)
		INSERT INTO _puzzleq.batch (origin, scan, sealed_scan)
		SELECT '', coalesce(max(scan), 0) + 1, coalesce(max(sealed_scan), 0) FROM original
		RETURNING id, scan, sealed_scan, coalesce((SELECT id FROM original), 0)`, s.name).
		Scan(&s.packer.batch, &s.number, &s.sealed, &original)
	if err != nil {
		return err
	}
	// Negative ids, set apart by the copy's own id, meet no real file and no other
	// dry run. In place of a pack, cancelled files carry the scan's token.
	_, err = tx.Exec(ctx, `
		WITH answers AS (
		    INSERT INTO _puzzleq.expected (batch_id, `+expectedColumns+`)
		    SELECT $2, `+expectedColumns+` FROM _puzzleq.expected WHERE batch_id = $1)
		INSERT INTO _puzzleq.file (id, pack_id, batch_id, version, `+inheritedColumns+`)
		SELECT -($2::integer::bigint << 32) - row_number() OVER (),
		       CASE WHEN pack_id IN (SELECT id FROM _puzzleq.pack WHERE batch_id = $1 AND state = 'cancelled')
		            THEN $3::uuid ELSE $4::uuid END, $2, version, `+inheritedColumns+`
		FROM _puzzleq.file WHERE batch_id = $1 AND is_current`, original, s.packer.batch, s.token, uuid.Nil)
	return err
}

// predictResumed counts the cancelled files that the dry run has not superseded.
func (s *Scan) predictResumed(ctx context.Context) error {
	return s.read(ctx, "count cancelled files", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `SELECT count(*) FROM _puzzleq.file WHERE batch_id = $1 AND is_current AND pack_id = $2`,
			s.packer.batch, s.token).Scan(&s.tally.Resumed)
	})
}
