package web

import (
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// A stall is why work stands still.
type stall struct {
	// ReadOnly goes with Unmanned: Postgres may be the reason why no worker can list itself.
	Unmanned, ReadOnly bool
	Troubled           []store.Worker
}

// stall returns nil unless something keeps the batches' work from being done.
func (s *site) stall(r *request, batches ...store.Batch) *stall {
	if !slices.ContainsFunc(batches, func(b store.Batch) bool { return b.Queued+b.Running > 0 }) {
		return nil
	}
	if len(r.workers) == 0 {
		backlog, err := s.db.Backlog(r.Context())
		return &stall{Unmanned: true, ReadOnly: err == nil && backlog.ReadOnly}
	}
	troubled := slices.DeleteFunc(slices.Clone(r.workers), func(w store.Worker) bool { return w.Trouble == "" })
	if len(troubled) == 0 {
		return nil
	}
	return &stall{Troubled: troubled}
}
