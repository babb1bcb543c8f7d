package store

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
)

// Scan and the types beside it are the producer's half of the protocol. They keep working, and gain nothing new.
//
// Deprecated: Use package enqueue.
//
//nolint:revive // One comment serves the group.
type (
	Scan        = intake.Scan
	ScanOptions = intake.Options
	Chunk       = intake.Chunk
	Input       = intake.Input
	Answer      = intake.Expected
	Target      = naming.Target
	Load        = pack.Load
)

// NotAPuzzle is the reason for skipping a file that is neither an input nor an expected answer.
const NotAPuzzle = naming.NotAPuzzle

// BeginScan takes the lease on a batch, which it creates if need be. It returns
// [ErrBusy] while another producer's lease lasts.
//
// Deprecated: Use package enqueue.
func (s *Store) BeginScan(ctx context.Context, options ScanOptions) (*Scan, error) {
	return intake.Begin(ctx, s.db(), options)
}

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
	return pack.BeginShift(ctx, s.db(), worker, concurrency)
}
