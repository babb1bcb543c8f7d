package store

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
)

// Shift and the types beside it are the worker's half of the protocol. They keep working, and gain nothing new.
//
// Deprecated: Use package worker.
//
//nolint:revive // One comment serves the group.
type (
	Shift = pack.Shift
	Claim = pack.Claim
	Job   = pack.Job
	Try   = ledger.Try
)

// BeginShift registers a worker.
//
// Deprecated: Use package worker.
func (s *Store) BeginShift(ctx context.Context, worker string, concurrency int) (*Shift, error) {
	return pack.BeginShift(ctx, s.db(), pack.ShiftOptions{Worker: worker, Concurrency: concurrency})
}
