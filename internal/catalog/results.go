package catalog

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// readResults fills in the Result of each solved file. They are of one batch.
func (r Reader) readResults(ctx context.Context, files ...*File) error {
	files = slices.DeleteFunc(files, func(f *File) bool {
		if len(f.words) > 0 {
			f.Result, f.words = &solver.Result{Kind: f.Kind, Cases: f.Cases, Values: ledger.AppendValues(nil, f.Kind, f.words)}, nil
		}
		return f.Result != nil
	})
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

// pieceRows is how many rows of a result [Reader.Piece] reads in its one transaction.
const pieceRows = 20_000

// Piece returns the next of a solved file's Values: the first rows for nil, or those that follow the piece before.
func (r Reader) Piece(ctx context.Context, f *File, before []int32) (values []int32, more bool, err error) {
	width := len(f.Kind.Columns())
	if width == 0 {
		return nil, false, nil
	}
	last := make([]int32, width)
	copy(last, before[max(len(before)-width, 0):])
	err = r.DB.Read(ctx, "read results", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, []*File{f}); err != nil {
			return err
		}
		var words []int64
		var err error
		if before == nil { // words are never more than one piece
			err = tx.QueryRow(ctx, `SELECT `+ledger.Words+` FROM _puzzleq.outcome o WHERE file_id = $1`, f.id).Scan(&words)
		}
		if values = ledger.AppendValues(nil, f.Kind, words); err == nil && words == nil {
			values, err = ledger.RowsAfter(ctx, tx, f.Kind, f.id, last, pieceRows)
		}
		return err
	})
	return values, len(values) == pieceRows*width, err
}

// readData fills in the Data of each solved file. They are of one batch.
func (r Reader) readData(ctx context.Context, blobs *blob.Reader, files []*File) error {
	files = slices.DeleteFunc(files, func(f *File) bool { return f.State != ledger.Solved })
	if len(files) == 0 {
		return nil
	}
	return r.DB.Read(ctx, "read stored bytes", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, files); err != nil {
			return err
		}
		spans, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[blob.Span], `
			SELECT `+ledger.InputSpan+` FROM unnest($1::bigint[]) WITH ORDINALITY wanted (id, n),
			LATERAL (SELECT * FROM _puzzleq.file WHERE id = wanted.id OFFSET 0) f ORDER BY wanted.n`, idsOf(files))
		if err != nil {
			return err
		}
		contents, err := blobs.Read(ctx, tx, spans)
		for i, data := range contents {
			files[i].Data = data
		}
		return err
	})
}

func idsOf(files []*File) []int64 {
	ids := make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.id
	}
	return ids
}

// checkStored fails if prune has taken any of the files since they were read. It looks for each only in a batch that has lost versions.
func checkStored(ctx context.Context, tx pgx.Tx, files []*File) error {
	batch := files[0].Batch
	var whole bool
	err := tx.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM unnest(sought) ids (id) JOIN _puzzleq.file USING (id) WHERE batch_id + 0 = b.id) = cardinality(sought)
		FROM _puzzleq.batch b, coalesce(CASE WHEN b.pruned_before IS NULL THEN ($2::bigint[])[:1] END, $2) sought
		WHERE b.name = $1`, batch, idsOf(files)).Scan(&whole)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return ledger.NoBatch(batch)
	case err == nil && !whole:
		return postgres.Plain(errPrunedAway, "files of batch %q were pruned while they were being read", batch)
	}
	return err
}
