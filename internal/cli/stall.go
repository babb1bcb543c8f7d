package cli

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// explainStall says what keeps waiting work from being done, if anything.
// Where no worker is alive, it calls unmanned for the advice.
func (a *app) explainStall(ctx context.Context, db *store.Store, workers []store.Worker, unmanned func()) {
	if len(workers) > 0 {
		a.nameTrouble(workers)
		return
	}
	unmanned()
	// Workers cannot record that, nor even that they are alive.
	if backlog, err := db.Backlog(ctx); err == nil && backlog.ReadOnly {
		a.stderr.say("Postgres is read-only for this login. If it is for the workers too, they are waiting for that to end.")
	}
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
