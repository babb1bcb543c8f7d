package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

// readResults fills in the Result of each solved file. They are of one batch.
func (s *Store) readResults(ctx context.Context, files ...*File) error {
	files = slices.DeleteFunc(files, func(f *File) bool {
		if len(f.words) > 0 {
			f.Result, f.words = &solver.Result{Kind: f.Kind, Cases: f.Cases, Values: words.AppendValues(nil, f.Kind, f.words)}, nil
		}
		return f.Result != nil
	})
	if len(files) == 0 {
		return nil
	}
	return s.db().Read(ctx, "read results", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, files); err != nil {
			return err
		}
		results := make(map[int64]*solver.Result, len(files))
		for _, f := range files {
			if f.State == Solved {
				f.Result = &solver.Result{Kind: f.Kind, Cases: f.Cases}
				results[f.id] = f.Result
			}
		}
		return readValues(ctx, tx, results)
	})
}

// pieceRows is how many rows of a result [Store.Piece] reads in its one transaction.
const pieceRows = 20_000

// Piece returns the next of a solved file's Values: the first rows for nil, or those that follow the piece before.
func (s *Store) Piece(ctx context.Context, f *File, before []int32) (values []int32, more bool, err error) {
	width := len(f.Kind.Columns())
	if width == 0 {
		return nil, false, nil
	}
	last := make([]int32, width)
	copy(last, before[max(len(before)-width, 0):])
	err = s.db().Read(ctx, "read results", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, []*File{f}); err != nil {
			return err
		}
		var packed []int64
		var err error
		if before == nil { // words are never more than one piece
			err = tx.QueryRow(ctx, `SELECT `+words.Column+` FROM _puzzleq.outcome o WHERE file_id = $1`, f.id).Scan(&packed)
		}
		if values = words.AppendValues(nil, f.Kind, packed); err == nil && packed == nil {
			values, err = rowsAfter(ctx, tx, f.Kind, f.id, last, pieceRows)
		}
		return err
	})
	return values, len(values) == pieceRows*width, err
}

// readData fills in the Data of each solved file. They are of one batch.
func (s *Store) readData(ctx context.Context, blobs *blob.Reader, files []*File) error {
	files = slices.DeleteFunc(files, func(f *File) bool { return f.State != Solved })
	if len(files) == 0 {
		return nil
	}
	return s.db().Read(ctx, "read stored bytes", func(tx pgx.Tx) error {
		if err := checkStored(ctx, tx, files); err != nil {
			return err
		}
		spans, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[blob.Span], `
			SELECT `+blob.InputSpan+` FROM unnest($1::bigint[]) WITH ORDINALITY wanted (id, n),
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
		return postgres.NoBatch(batch)
	case err == nil && !whole:
		return postgres.Plain(errPrunedAway, "files of batch %q were pruned while they were being read", batch)
	}
	return err
}
