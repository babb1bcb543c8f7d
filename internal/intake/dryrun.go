package intake

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A dryRun remembers what its scan would have written, as far as the seal depends on it. It is nil in a real scan.
type dryRun struct {
	added      []naming.Input        // the paths that are new to the batch
	superseded map[int64]solver.Kind // with the kind of the version after it
	removed    map[int64]bool        // or replaced by the seal
}

// previewLease reads what takeLease would give. Its batch is 0 if there is none yet.
func previewLease(ctx context.Context, db *postgres.DB, options Options) (*lease, error) {
	l := &lease{db: db, release: func() {}}
	return l, db.Read(ctx, "begin the dry run", func(tx pgx.Tx) (err error) {
		if l.name, err = chooseName(ctx, tx, options); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `
			SELECT coalesce(max(id), 0), coalesce(max(scan), 0) + 1, coalesce(max(sealed_scan), 0), coalesce(max(whole_scan), 0)
			FROM _puzzleq.batch WHERE name = $1`, l.name).Scan(&l.batch, &l.scan, &l.sealedScan, &l.wholeScan)
	})
}

func (d *dryRun) unwritten() []naming.Input {
	if d == nil {
		return nil
	}
	return d.added
}

// update makes f what the scan would have stored, and reports whether it would be in the batch.
func (d *dryRun) update(f *storedInput, scan int32) bool {
	if d == nil {
		return true
	}
	if kind, found := d.superseded[f.id]; found {
		f.scan, f.Kind, f.otherProblem = scan, kind, f.Foreign && f.expected.Path == ""
	}
	return !d.removed[f.id]
}

// countResumed counts the cancelled files that would still be current.
func (d *dryRun) countResumed(ctx context.Context, l *lease) (files int64, err error) {
	err = l.db.Read(ctx, "count cancelled files", func(tx pgx.Tx) error {
		var id int64
		files = 0
		return postgres.Each(ctx, tx, []any{&id}, func() {
			if _, superseded := d.superseded[id]; !superseded && !d.removed[id] {
				files++
			}
		}, `SELECT f.id FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+ledger.IsMember+`
			WHERE p.batch_id = $1 AND `+pack.HasCancelled+` AND f.is_current`, l.batch)
	})
	return files, err
}
