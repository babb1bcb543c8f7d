package blob

import (
	"bytes"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// When some files of a bundle are deleted, their bytes are overwritten with zeros. Zeros compress to almost nothing,
// and keep the offsets of the other files valid. This takes three steps: call [Loosen] when deleting files, [Detach]
// before listing the files that remain, and then [Thin].

// Loosen marks the bundles of the given spans as loose: they hold files that the batch has deleted.
func Loosen(ctx context.Context, tx pgx.Tx, batch int32, gone []Span) error {
	var bundles []int64
	for _, at := range gone {
		if at.Size < ownBlobSize && (len(bundles) == 0 || bundles[len(bundles)-1] != at.Blob) {
			bundles = append(bundles, at.Blob)
		}
	}
	_, err := tx.Exec(ctx, `UPDATE _puzzleq.blob_use SET loose = true WHERE batch_id = $1 AND blob_id = ANY ($2) AND NOT loose`, batch, bundles)
	return err
}

// Detach returns the batch's loose bundles that no other batch uses. It clears their sha256, so that no producer reuses
// a bundle that is about to change.
func Detach(ctx context.Context, tx pgx.Tx, batch int32) ([]int64, error) {
	if err := postgres.BlobsLock.Seize(ctx, tx); err != nil {
		return nil, err
	}
	return postgres.Collect(ctx, tx, pgx.RowTo[int64], `
		UPDATE _puzzleq.blob b SET sha256 = NULL
		WHERE id = ANY (ARRAY(SELECT blob_id FROM _puzzleq.blob_use WHERE batch_id = $1 AND loose))
		AND NOT EXISTS (SELECT FROM _puzzleq.blob_use WHERE blob_id = b.id AND batch_id <> $1) RETURNING id`, batch)
}

// Thin overwrites all but the given spans of a detached bundle with zeros. It leaves a damaged bundle as it is.
func Thin(ctx context.Context, tx pgx.Tx, bundle int64, keep []Span) error {
	var body []byte
	err := tx.QueryRow(ctx, `SELECT body FROM _puzzleq.blob WHERE id = $1 FOR NO KEY UPDATE`, bundle).Scan(&body)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	if thinned, changed := thin(body, keep); changed {
		if _, err := tx.Exec(ctx, `UPDATE _puzzleq.blob SET body = $2, body_sha256 = sha256($2) WHERE id = $1`, bundle, thinned); err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, `UPDATE _puzzleq.blob_use SET loose = false WHERE blob_id = $1`, bundle)
	return err
}

func thin(body []byte, keep []Span) (thinned []byte, changed bool) {
	plain := decode(body)
	if plain == nil {
		return nil, false
	}
	kept := make([]byte, len(plain))
	for _, at := range keep {
		from, to := int64(at.Offset), int64(at.Offset)+at.Size
		if to > int64(len(plain)) {
			return nil, false
		}
		copy(kept[from:to], plain[from:to])
	}
	if bytes.Equal(kept, plain) {
		return nil, false
	}
	return encode(kept), true
}
