package blob

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/spool"
)

// maxFetches is how often a bundle is fetched before it is spooled. Reading files in the order in which they were
// stored needs no more fetches than this.
const maxFetches = 3

// A Reader is [Read] for a long series of calls. If files are read in another order than they were stored in, each call
// may fetch every bundle, which takes quadratic time. So a Reader keeps a bundle that it fetches often in a temporary
// file. That saves over a quarter of the time to export 80,000 files that 40 runs have stored. The zero value is ready
// to use.
type Reader struct {
	fetches map[int64]int
	spooled map[int64]spool.Extent
	spool   spool.Spool
}

// Read returns the same as the function [Read].
func (r *Reader) Read(ctx context.Context, tx pgx.Tx, spans []Span) ([][]byte, error) {
	if r.fetches == nil {
		r.fetches, r.spooled = map[int64]int{}, map[int64]spool.Extent{}
	}
	contents, wanted := make([][]byte, len(spans)), byBlob(spans)
	for i, s := range spans {
		if bundle, found := r.spooled[s.Blob]; found && int64(s.Offset)+s.Size <= bundle.Size {
			var err error
			if contents[i], err = r.spool.Get(spool.Extent{Offset: bundle.Offset + int64(s.Offset), Size: s.Size}); err != nil {
				return nil, err
			}
			delete(wanted, s.Blob)
		}
	}
	var spoolErr error
	err := fetch(ctx, tx, wanted, func(id int64, plain []byte) {
		cut(plain, spans, wanted[id], contents)
		if spans[wanted[id][0]].Size >= ownBlobSize || spoolErr != nil {
			return
		}
		if r.fetches[id]++; r.fetches[id] > maxFetches {
			r.spooled[id], spoolErr = r.spool.Put(plain)
		}
	})
	return contents, cmp.Or(spoolErr, err)
}

// Close releases the temporary file.
func (r *Reader) Close() { r.spool.Close() }
