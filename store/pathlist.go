package store

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/zstd"

	"github.com/puzzleq/puzzleq/solver"
)

// Path lists stand in for an index on parts of paths, which would cost a dozen entries a file.
// Each path of a batch is in at least one list of each kind that a version of it has had.

// The options are constant, so the constructor cannot fail.
var pathCompressor = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(32<<10), zstd.WithLowerEncoderMem(true))
	return encoder
})

// insertPathLists lists those of the versions, with ids from first on, whose path or kind is new.
func insertPathLists(ctx context.Context, tx pgx.Tx, batch int32, first int64, versions []newVersion) error {
	lists := map[solver.Kind][]byte{}
	for _, v := range versions {
		if !v.listed {
			lists[v.Profile.Kind] = append(append(lists[v.Profile.Kind], v.Path...), 0)
		}
	}
	var statements pgx.Batch
	for kind, paths := range lists {
		statements.Queue(`INSERT INTO _puzzleq.path_list (batch_id, first_file, kind, paths) VALUES ($1, $2, $3, $4)`,
			batch, first, kind, pathCompressor().EncodeAll(paths, nil))
	}
	return tx.SendBatch(ctx, &statements).Close()
}
