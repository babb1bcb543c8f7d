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
var ErrDamaged = errors.New("the stored bytes are damaged; run the same source again, which replaces them")

// Read returns each span's bytes: nil for one that is damaged or has no blob,
// and never nil otherwise. It keeps one blob at a time beyond what it returns.
func Read(ctx context.Context, tx pgx.Tx, spans []Span) ([][]byte, error) {
	contents, wanted := make([][]byte, len(spans)), byBlob(spans)
	return contents, fetch(ctx, tx, wanted, func(id int64, plain []byte) { cut(plain, spans, wanted[id], contents) })
}

// byBlob groups the indexes of the spans that have a blob.
func byBlob(spans []Span) map[int64][]int {
	indexes := map[int64][]int{}
	for i, s := range spans {
		if s.Blob != 0 {
			indexes[s.Blob] = append(indexes[s.Blob], i)
		}
	}
	return indexes
}

// fetch visits those of the wanted blobs that are whole.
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

// cut copies the spans out if sharing would keep a mostly unwanted blob in memory.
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

// Groups cuts items into runs of at most limit bytes, for work that cannot have
// them all in memory. An item beyond the limit is a run by itself.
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
