package cli

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// workerCheck is how often a wait looks for live workers.
const workerCheck = time.Second

// A condition is what keeps a batch waiting. The user is told each time that it changes.
type condition struct{ paused, noWorker, troubled bool }

// await waits as [store.Store.Follow] does, and calls [app.explainStall] whenever the work stands still.
// If noWorker is nil, it reports only a pause, since this process has a worker that logs its own trouble.
func (a *app) await(ctx context.Context, db *store.Store, name string, run int, noWorker func()) (store.Batch, error) {
	ctx = postgres.Waiting(ctx)
	var checked time.Time
	var explained condition
	return db.Follow(ctx, name, run, func(batch store.Batch) error {
		switch {
		case batch.Paused && !explained.paused:
			explained = condition{paused: true}
			a.sayPaused(name)
		case batch.Paused:
		case noWorker == nil:
			explained = condition{}
		case time.Since(checked) > workerCheck:
			workers, err := db.Workers(ctx)
			if err != nil {
				return err
			}
			checked, workers = time.Now(), serving(workers, batch)
			if now := (condition{false, len(workers) == 0, len(troubled(workers)) > 0}); now != explained {
				explained = now
				a.explainStall(ctx, db, []store.Batch{batch}, workers, noWorker)
			}
		}
		return nil
	})
}

// awaitAll returns every batch once none is busy, with progress for the one that it waits for.
func (a *app) awaitAll(ctx context.Context, db *store.Store) ([]store.Batch, error) {
	for {
		batches, err := db.Batches(ctx)
		busy := slices.IndexFunc(batches, store.Batch.Busy)
		if err != nil || busy < 0 {
			return batches, err
		}
		// A batch that is pruned meanwhile needs no more waiting for.
		if _, err := a.watch(ctx, db, batches[busy].Name, 0, a.askForWorker); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
}

// watch is await with a progress bar.
func (a *app) watch(ctx context.Context, db *store.Store, name string, run int, noWorker func()) (store.Batch, error) {
	defer a.showProgress(ctx, db, name, new(atomic.Int64))()
	return a.await(ctx, db, name, run, noWorker)
}
