package store_test

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// Format 1 took ids in steps of 2,048, so later packs can start anywhere on that grid.
func TestRetryAllPassesOverItsOwnCopies(t *testing.T) {
	f := newFixture(t)
	connect(t, f.url, `select setval('_puzzleq.file_block', 2049)`)
	for _, name := range []string{"a", "b", "c", "d", "e", "f", "g", "h"} {
		f.addFullPacks(store.Policy{}, tree{name + ".in": oneCycle})
	}
	f.addFullPacks(store.Policy{}, numbered(2101, 2101))
	f.drain()
	retried := test.Must(f.db.Retry(t.Context(), "b", store.RetryOptions{All: true}, func([]store.Ticket) { f.drain() }))
	equal(t, "retried", retried, 2108)
	f.expect(`select min(version), max(version) from files`, "2 2")
}
