package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// damagedExpected is how every release has begun the difference from an expected answer that it could not read.
const damagedExpected = "expected answer: the stored bytes are damaged"

// Harmed returns the current files that damaged bytes have cost their result, as Failed, or their verdict, as Solved.
func Harmed(ctx context.Context, tx pgx.Tx, batch int32) (map[int64]State, error) {
	var id int64
	var state State
	files := map[int64]State{}
	return files, postgres.Each(ctx, tx, []any{&id, (*string)(&state)}, func() { files[id] = state }, `
		SELECT file_id, state FROM _puzzleq.outcome
		WHERE batch_id = $1 AND problem_path IS NOT NULL AND (cause = 'damaged' OR starts_with(difference, $2))`, batch, damagedExpected)
}

// Relocate says that the bytes of each file lie at the span of the same index. That goes for the equal versions of its path too.
func Relocate(ctx context.Context, tx pgx.Tx, files []int64, spans []blob.Span) error {
	if len(files) == 0 {
		return nil
	}
	blobs, offsets := make([]int64, len(spans)), make([]int32, len(spans))
	for i, at := range spans {
		blobs[i], offsets[i] = at.Blob, at.Offset
	}
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.file f SET blob_id = m.blob, blob_offset = m.start
		FROM unnest($1::bigint[], $2::bigint[], $3::integer[]) m (id, blob, start) JOIN _puzzleq.file mended USING (id)
		WHERE f.batch_id = mended.batch_id AND f.path = mended.path AND f.sha256 = mended.sha256`, files, blobs, offsets)
	return err
}
