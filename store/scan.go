package store

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// Scan and the types beside it are the producer's half of the protocol. They keep working, and gain nothing new.
//
// Deprecated: Use package enqueue.
//
//nolint:revive // One comment serves the group.
type (
	Scan struct {
		scan *intake.Scan
		db   *postgres.DB
	}
	ScanOptions struct {
		Name   string
		Exact  bool
		Origin string
		Policy Policy
		DryRun bool
	}
	Chunk struct {
		Inputs    []Input
		Undecided []Input
		Answers   []Answer
		Skips     []Skip
		Partial   bool
	}
	Answer struct {
		Path     string
		Data     []byte
		Targets  []Target
		Doubtful bool
	}
	Input  = intake.Input
	Target = naming.Target
	Load   = pack.Load
)

// NotAPuzzle is the reason for skipping a file that is neither an input nor an expected answer.
const NotAPuzzle = naming.NotAPuzzle

// BeginScan takes the lease on a batch, which it creates if need be. It returns
// [ErrBusy] while another producer's lease lasts.
//
// Deprecated: Use package enqueue.
func (s *Store) BeginScan(ctx context.Context, o ScanOptions) (*Scan, error) {
	scan, err := intake.Begin(ctx, s.db(), intake.Options{Name: o.Name, Exact: o.Exact, Origin: o.Origin, Policy: o.Policy, DryRun: o.DryRun})
	if err != nil {
		return nil, err
	}
	return &Scan{scan, s.db()}, nil
}

// Batch returns the name of the batch.
func (s *Scan) Batch() string { return s.scan.Batch() }

// Add stores a chunk. It returns [ErrLost] if the batch was cancelled or taken over.
func (s *Scan) Add(ctx context.Context, c Chunk) ([]Ticket, error) {
	chunk := intake.Chunk{Inputs: c.Inputs, Undecided: c.Undecided, Skips: c.Skips, Partial: c.Partial}
	for _, a := range c.Answers {
		chunk.Answers = append(chunk.Answers, intake.Expected{
			Path: a.Path, Data: a.Data, Targets: a.Targets, Doubtful: a.Doubtful, Kind: solver.Inspect(a.Data, "").AnswerKind,
		})
	}
	return s.scan.Add(ctx, chunk)
}

// Seal ends the scan, and hands any new tickets to dispatch, which may be nil only in a scan without answers.
func (s *Scan) Seal(ctx context.Context, dispatch func([]Ticket)) (Tally, error) {
	tally, err := s.scan.Seal(ctx, dispatch)
	if err != nil {
		return tally, err
	}
	return tally, s.scan.Run().Finish(ctx, s.db)
}

// Close gives up the lease.
func (s *Scan) Close() { s.scan.Close() }
