package store

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/internal/journal"
)

// A Run is one command that was applied to a batch, as the view runs has it. What is NULL there is zero here.
//
//	ID, Batch, Command, Sources          what was asked
//	StartedBy, Note                      by whom, and why
//	StartedAt, FinishedAt                when
//	Added, Changed, Removed              what it did to files
//	Unchanged, Missing                   what it found, if it is Sealed: it came to the end of its sources
//	Pruned                               some of its versions have been deleted
//	AsOf                                 the time at which the batch was as the run left it, with its files solved
type Run = catalog.Run

// A Caller is recorded with a run: a Note, such as a commit id, and Via, the name of a program that acts for someone else.
type Caller = journal.Caller

// Runs lists the latest runs of a batch, or of every batch for "", newest first.
func (s *Store) Runs(ctx context.Context, batch string, limit int) ([]Run, error) {
	return s.reader().Runs(ctx, batch, limit)
}

// Run returns one run of a batch, or of any batch for "", or [ErrNotFound]. Id 0 is the latest that is no pause or resume.
func (s *Store) Run(ctx context.Context, batch string, id int) (Run, error) {
	return s.reader().Run(ctx, batch, id)
}

// Scope returns a batch with the counts of only those files that a [Filter] with this Scope chooses.
func (s *Store) Scope(ctx context.Context, batch Batch, run int) (Batch, error) {
	return s.reader().Scope(ctx, batch, run)
}
