package blob

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Damaged returns those of the blobs that are damaged or missing. Postgres computes the checksums, so that the bytes
// need not be fetched.
func Damaged(ctx context.Context, tx pgx.Tx, blobs []int64) (map[int64]bool, error) {
	var id int64
	var hasSum bool
	damaged, unsummed := map[int64]bool{}, map[int64][]int{}
	err := postgres.Each(ctx, tx, []any{&id, &hasSum}, func() {
		if damaged[id] = true; !hasSum {
			unsummed[id] = nil
		}
	}, `SELECT id, body_sha256 IS NOT NULL FROM unnest($1::bigint[]) wanted (id) LEFT JOIN _puzzleq.blob USING (id)
		WHERE (body_sha256 = sha256(body)) IS NOT TRUE`, blobs)
	if err != nil {
		return nil, err
	}
	// A blob that an older puzzleq stored has no body_sha256. It is intact if it decodes.
	return damaged, fetch(ctx, tx, unsummed, func(id int64, _ []byte) { delete(damaged, id) })
}
