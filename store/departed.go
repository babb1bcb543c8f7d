package store

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/jackc/pgx/v5"
)

var pathSeed = maphash.MakeSeed()

// A pathSet holds hashes of paths. At 8 bytes a path, it spares a scan from
// updating the row of every unchanged file.
type pathSet []uint64

func (set *pathSet) add(inputs []Input) {
	for i := range inputs {
		*set = append(*set, maphash.String(pathSeed, inputs[i].Path))
	}
}

// findDeparted returns, in order, the ids of the batch's files whose paths the scan has not met.
func (s *Scan) findDeparted(ctx context.Context, tx pgx.Tx) (ids []int64, err error) {
	if s.isFirst() {
		return nil, nil
	}
	const current = ` FROM _puzzleq.file WHERE batch_id = $1 AND is_current`
	var paths int
	if err := tx.QueryRow(ctx, `SELECT count(*)`+current, s.packer.batch).Scan(&paths); err != nil || paths == len(s.met) {
		return nil, err
	}
	rows, err := tx.Query(ctx, `SELECT id, path`+current, s.packer.batch)
	if err != nil {
		return nil, err
	}
	slices.Sort(s.met)
	var id int64
	var path string
	_, err = pgx.ForEachRow(rows, []any{&id, &path}, func() error {
		if _, met := slices.BinarySearch(s.met, maphash.String(pathSeed, path)); !met {
			ids = append(ids, id)
		}
		return nil
	})
	slices.Sort(ids)
	return ids, err
}
