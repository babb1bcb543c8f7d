package blob

import (
	"bytes"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A bundle of small files outlives some of them. Their bytes are then overwritten with zeros,
// which compress to nothing and leave the offsets of the others as they are. It takes three
// steps: [Loosen] as files go, [Detach] before looking which are left, and [Thin].

// Loosen notes that the batch no longer has the files at these spans.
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

// Detach returns the loose bundles that no other batch uses. It takes their sums away, so that no producer finds them again.
func Detach(ctx context.Context, tx pgx.Tx, batch int32) ([]int64, error) {
	if err := postgres.BlobsLock.Seize(ctx, tx); err != nil {
		return nil, err
	}
	return postgres.Collect(ctx, tx, pgx.RowTo[int64], `
		UPDATE _puzzleq.blob b SET sha256 = NULL
		WHERE id = ANY (ARRAY(SELECT blob_id FROM _puzzleq.blob_use WHERE batch_id = $1 AND loose))
		AND NOT EXISTS (SELECT FROM _puzzleq.blob_use WHERE blob_id = b.id AND batch_id <> $1) RETURNING id`, batch)
}

// Thin keeps only the given spans of a detached bundle. It leaves a damaged one as it is.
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
