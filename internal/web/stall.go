package web

import (
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// A stall is the reason why queued files are not being solved.
type stall struct {
	// Unmanned says that a waiting batch has no live worker. ReadOnly adds that Postgres is read-only,
	// which may be why no worker can register itself.
	Unmanned, ReadOnly bool
	Troubled           []store.Worker
}

// stall returns nil unless something other than a pause keeps the batches' work from being done.
func (s *site) stall(r *request, batches ...store.Batch) *stall {
	var waiting, unmanned bool
	for _, b := range batches {
		if !b.Paused && b.Queued+b.Running > 0 {
			waiting = true
			unmanned = unmanned || !slices.ContainsFunc(r.workers, func(w store.Worker) bool { return w.Batch == "" || w.Batch == b.Name })
		}
	}
	if !waiting {
		return nil
	}
	if unmanned {
		backlog, err := s.db.Backlog(r.Context())
		return &stall{Unmanned: true, ReadOnly: err == nil && backlog.ReadOnly}
	}
	troubled := slices.DeleteFunc(slices.Clone(r.workers), func(w store.Worker) bool { return w.Trouble == "" })
	if len(troubled) == 0 {
		return nil
	}
	return &stall{Troubled: troubled}
}
