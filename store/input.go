package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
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

// Differences lists the differences of a mismatch, as [Filter.Differences] does. file must have its Result.
func (s *Store) Differences(ctx context.Context, file File) (solver.Differences, error) {
	var blobs blob.Reader
	defer blobs.Close()
	err := s.readDifferences(ctx, &blobs, []*File{&file})
	return file.Differences, err
}

// readDifferences fills in the Differences of each mismatch by comparing again. It does not read the stored list,
// which formats 1 and 2 do not have.
func (s *Store) readDifferences(ctx context.Context, blobs *blob.Reader, files []*File) error {
	return s.readEach(ctx, blobs, mismatchesAmong(files), blob.ExpectedSpan, func(f *File, expected []byte) {
		if expected != nil {
			f.Differences = f.Comparison.Differences(f.Result, expected)
		}
	})
}

func mismatchesAmong(files []*File) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Verdict != Mismatch })
}

// readData fills in the Data of each solved file.
func (s *Store) readData(ctx context.Context, blobs *blob.Reader, files []*File) error {
	return s.readEach(ctx, blobs, solvedAmong(files), blob.InputSpan, func(f *File, data []byte) { f.Data = data })
}

// readEach calls visit with each file's stored bytes, or with nil if they are damaged. columns chooses the input or
// the expected answer.
func (s *Store) readEach(ctx context.Context, blobs *blob.Reader, files []*File, columns string, visit func(*File, []byte)) error {
	if len(files) == 0 {
		return nil
	}
	return s.readStored(ctx, "read stored bytes", files, func(tx pgx.Tx) error {
		spans, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[blob.Span], `
			SELECT `+columns+` FROM unnest($1::bigint[]) WITH ORDINALITY wanted (id, n),
			LATERAL (SELECT * FROM _puzzleq.file WHERE id = wanted.id OFFSET 0) f ORDER BY wanted.n`, idsOf(files))
		if err != nil {
			return err
		}
		left := files
		for group := range blob.Groups(spans, maxGroupBytes, func(s *blob.Span) int64 { return s.Size }) {
			contents, err := blobs.Read(ctx, tx, group)
			if err != nil {
				return err
			}
			for i, data := range contents {
				visit(left[i], data)
			}
			left = left[len(group):]
		}
		return nil
	})
}
