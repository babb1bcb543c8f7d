package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Input returns a file's exact bytes, or [ErrNotFound] if it was too large to store.
func (s *Store) Input(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, blob.InputSpan, "was over the size limit, so its bytes are not stored")
}

// Expected returns the exact bytes of a file's expected answer, or [ErrNotFound] if it has none.
func (s *Store) Expected(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, blob.ExpectedSpan, "has no expected answer")
}

func (s *Store) readBytes(ctx context.Context, file File, columns, absence string) (data []byte, err error) {
	err = s.db().Read(ctx, "read stored bytes", func(tx pgx.Tx) error {
		spans, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[blob.Span], `SELECT `+columns+` FROM _puzzleq.file f WHERE f.id = $1`, file.id)
		switch {
		case err != nil:
			return err
		case len(spans) == 0:
			return postgres.NoPath(file.Batch, file.Path)
		case spans[0].Blob == 0:
			return postgres.Plain(ErrNotFound, "%q %s", file.Path, absence)
		}
		contents, err := blob.Read(ctx, tx, spans)
		if err != nil {
			return err
		}
		if data = contents[0]; data == nil {
			return blob.ErrDamaged
		}
		return nil
	})
	return data, err
}

// readData fills in the Data of each solved file. They are of one batch.
func (s *Store) readData(ctx context.Context, blobs *blob.Reader, files []*File) error {
	if files = solvedAmong(files); len(files) == 0 {
		return nil
	}
	return s.readStored(ctx, "read stored bytes", files, func(tx pgx.Tx) error {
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
