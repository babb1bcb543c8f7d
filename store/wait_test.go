package store_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func TestWait(t *testing.T) {
	f := newFixture(t)
	if _, err := f.db.Wait(t.Context(), "b"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("without the batch, Wait returned %v", err)
	}
	f.enqueue("b", store.Policy{}, tree{"1.in": oneCycle})

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	batch, err := f.db.Follow(ctx, "b", 0, func(store.Batch) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || batch.Queued != 1 {
		t.Errorf("a cancelled wait returned %+v, %v", batch, err)
	}

	var waiting sync.WaitGroup
	waiting.Go(func() { batch, err = f.db.Wait(t.Context(), "b") })
	f.drain()
	waiting.Wait()
	test.Check(t, err)
	equal(t, "solved", batch.Solved, 1)
}
