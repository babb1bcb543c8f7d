package blob

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Checker finds damaged blobs. The zero value is ready, and safe for concurrent use.
type Checker struct {
	mu sync.Mutex
	// damaged also has the bundles that are whole, since they are asked about again and again.
	damaged  map[int64]bool
	unsummed []int64 // whole, but stored without a sum of their body
}

// Check looks at the blobs of spans, and reports whether it has found new damage.
func (c *Checker) Check(ctx context.Context, tx pgx.Tx, spans iter.Seq[Span]) (found bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isBundle := map[int64]bool{}
	for at := range spans {
		if _, known := c.damaged[at.Blob]; !known && at.Blob != 0 {
			isBundle[at.Blob] = at.Size < ownBlobSize
		}
	}
	if len(isBundle) == 0 {
		return false, nil
	}
	var id int64
	var intact *bool
	whole, unsummed := map[int64]bool{}, map[int64][]int{}
	err = postgres.Each(ctx, tx, []any{&id, &intact}, func() {
		if whole[id] = intact != nil && *intact; intact == nil {
			unsummed[id] = nil
		}
	}, `SELECT id, body_sha256 = sha256(body) FROM _puzzleq.blob WHERE id = ANY ($1)`, slices.Collect(maps.Keys(isBundle)))
	if err == nil {
		err = fetch(ctx, tx, unsummed, func(id int64, _ []byte) { whole[id], c.unsummed = true, append(c.unsummed, id) })
	}
	if err != nil {
		return false, err
	}
	if c.damaged == nil {
		c.damaged = map[int64]bool{}
	}
	for id, bundle := range isBundle {
		if found = found || !whole[id]; bundle || !whole[id] {
			c.damaged[id] = !whole[id]
		}
	}
	return found, nil
}

// Damaged reports whether [Checker.Check] has found the blob of a span damaged.
func (c *Checker) Damaged(at Span) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.damaged[at.Blob]
}

// SaveSums spares later checks from reading the blobs that these had to.
func (c *Checker) SaveSums(ctx context.Context, tx pgx.Tx) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.unsummed) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.blob SET body_sha256 = sha256(body)
		WHERE id = ANY (ARRAY(SELECT id FROM _puzzleq.blob WHERE id = ANY ($1) AND body_sha256 IS NULL FOR NO KEY UPDATE SKIP LOCKED))`, c.unsummed)
	return err
}
