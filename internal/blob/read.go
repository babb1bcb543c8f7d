package blob

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// ErrDamaged reports stored bytes that fail their checksum or are missing.
var ErrDamaged = errors.New("the stored bytes are damaged; run the same source again to replace them")

// Read returns each span's bytes. They are nil if and only if the span has no blob, or its blob is damaged. Besides the
// result, it holds only one blob in memory at a time.
func Read(ctx context.Context, tx pgx.Tx, spans []Span) ([][]byte, error) {
	contents, wanted := make([][]byte, len(spans)), byBlob(spans)
	return contents, fetch(ctx, tx, wanted, func(id int64, plain []byte) { cut(plain, spans, wanted[id], contents) })
}

// byBlob returns, for each blob, the indexes of the spans that lie in it.
func byBlob(spans []Span) map[int64][]int {
	indexes := map[int64][]int{}
	for i, s := range spans {
		if s.Blob != 0 {
			indexes[s.Blob] = append(indexes[s.Blob], i)
		}
	}
	return indexes
}

// fetch calls visit with the plain bytes of each wanted blob. It skips damaged and missing ones.
func fetch(ctx context.Context, tx pgx.Tx, wanted map[int64][]int, visit func(id int64, plain []byte)) error {
	if len(wanted) == 0 {
		return nil
	}
	var id int64
	var body pgtype.DriverBytes
	return postgres.Each(ctx, tx, []any{&id, &body}, func() {
		if plain := decode(body); plain != nil {
			visit(id, plain)
		}
	}, `SELECT id, body FROM _puzzleq.blob WHERE id = ANY ($1)`, slices.Collect(maps.Keys(wanted)))
}

// cut sets contents[i] to the bytes of spans[i], for each i in indexes. If the spans cover less than half of plain, it
// copies them, so that the rest can be freed.
func cut(plain []byte, spans []Span, indexes []int, contents [][]byte) {
	var used int64
	for _, i := range indexes {
		used += spans[i].Size
	}
	for _, i := range indexes {
		from, to := int64(spans[i].Offset), int64(spans[i].Offset)+spans[i].Size
		if to > int64(len(plain)) {
			continue
		}
		contents[i] = plain[from:to:to]
		if 2*used < int64(len(plain)) {
			contents[i] = bytes.Clone(contents[i])
		}
	}
}

// Groups splits items into consecutive groups of at most limit bytes, for work that cannot hold them all in memory. An
// item larger than the limit is a group by itself.
func Groups[T any](items []T, limit int64, size func(*T) int64) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for len(items) > 0 {
			n := 1
			for room := limit - size(&items[0]); n < len(items); n++ {
				if room -= size(&items[n]); room < 0 {
					break
				}
			}
			if !yield(items[:n]) {
				return
			}
			items = items[n:]
		}
	}
}
