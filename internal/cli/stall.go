package cli

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// explainIfWaiting is [app.explainStall] for a command that does not wait.
func (a *app) explainIfWaiting(ctx context.Context, db *store.Store, batches ...store.Batch) {
	if !slices.ContainsFunc(batches, hasWorkLeft) {
		return
	}
	if workers, err := db.Workers(ctx); err == nil {
		a.explainStall(ctx, db, batches, workers, a.askForWorker)
	}
}

func hasWorkLeft(b store.Batch) bool { return b.Done() < b.Files }

// explainStall says what keeps the batches' waiting work from being done, if anything.
// Where no worker is alive to take it, it calls noWorker for the advice.
func (a *app) explainStall(ctx context.Context, db *store.Store, batches []store.Batch, workers []store.Worker, noWorker func()) {
	var waiting []store.Batch
	for _, b := range batches {
		if b.Paused {
			a.sayPaused(b.Name)
		} else if hasWorkLeft(b) || len(batches) == 1 && b.Busy() {
			waiting = append(waiting, b)
		}
	}
	if len(waiting) == 0 {
		return
	}
	if !slices.ContainsFunc(waiting, func(b store.Batch) bool { return len(serving(workers, b)) == 0 }) {
		a.nameTrouble(workers)
		return
	}
	noWorker()
	if len(workers) > 0 {
		a.stderr.say("Worker %s is part of a run, and solves only that run's batch.", workers[0].Name)
	}
	// While Postgres is read-only, workers can record neither their trouble nor their heartbeat.
	if backlog, err := db.Backlog(ctx); err == nil && backlog.ReadOnly {
		a.stderr.say("Postgres is read-only for this login. If the workers cannot write either, they are waiting until they can.")
	}
}

func (a *app) sayPaused(batch string) {
	a.stderr.say("Batch %s is paused. To go on: puzzleq resume %s", batch, quote(batch))
}

func (a *app) askForWorker() {
	a.stderr.say("Work is waiting and no worker is alive. Start one with: puzzleq worker --drain")
}

func (a *app) nameTrouble(workers []store.Worker) {
	switch stuck := troubled(workers); len(stuck) {
	case 0:
	case 1:
		a.stderr.say("Worker %s is %s", stuck[0].Name, stuck[0].Trouble)
	default:
		a.stderr.say("%d of %d workers cannot work. %s is %s", len(stuck), len(workers), stuck[0].Name, stuck[0].Trouble)
	}
}

func troubled(workers []store.Worker) []store.Worker {
	return slices.DeleteFunc(slices.Clone(workers), func(w store.Worker) bool { return w.Trouble == "" })
}

// serving leaves out the workers that keep to another batch, as that of run does.
func serving(workers []store.Worker, b store.Batch) []store.Worker {
	return slices.DeleteFunc(slices.Clone(workers), func(w store.Worker) bool { return w.Batch != "" && w.Batch != b.Name })
}
