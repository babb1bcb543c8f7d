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
	mu       sync.Mutex
	damaged  map[int64]bool // of every blob that it has looked at
	unsummed []int64        // whole, but stored without a sum of their body
}

// Unchecked returns those of the blobs that [Checker.Check] has yet to look at, each once.
func (c *Checker) Unchecked(blobs iter.Seq[int64]) []int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	unknown := map[int64]bool{}
	for id := range blobs {
		if _, known := c.damaged[id]; !known && id != 0 {
			unknown[id] = true
		}
	}
	return slices.Collect(maps.Keys(unknown))
}

// Check looks at blobs, and reports whether it has found damage.
func (c *Checker) Check(ctx context.Context, tx pgx.Tx, blobs []int64) (found bool, err error) {
	if len(blobs) == 0 {
		return false, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var id int64
	var intact *bool
	whole, unsummed := map[int64]bool{}, map[int64][]int{}
	err = postgres.Each(ctx, tx, []any{&id, &intact}, func() {
		if whole[id] = intact != nil && *intact; intact == nil {
			unsummed[id] = nil
		}
	}, `SELECT id, body_sha256 = sha256(body) FROM _puzzleq.blob WHERE id = ANY ($1)`, blobs)
	if err == nil {
		err = fetch(ctx, tx, unsummed, func(id int64, _ []byte) { whole[id], c.unsummed = true, append(c.unsummed, id) })
	}
	if err != nil {
		return false, err
	}
	if c.damaged == nil {
		c.damaged = map[int64]bool{}
	}
	for _, id := range blobs {
		c.damaged[id], found = !whole[id], found || !whole[id]
	}
	return found, nil
}

// Damaged reports whether [Checker.Check] has found a blob damaged.
func (c *Checker) Damaged(blob int64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.damaged[blob]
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
