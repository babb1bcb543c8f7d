package intake

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A storedInput is a current version as the seal reads it.
type storedInput struct {
	naming.Input
	id, size      int64
	scan          int32
	sum           blob.Sum
	unmet         bool // by this scan, as an input
	presence      presence
	leaving       bool // because of sync
	markedMissing bool
	otherProblem  bool
	expected      ledger.Expected
}

// settle lets all that may be inputs compete for the expected answers. It goes through the batch twice at most.
func (s *Scan) settle(ctx context.Context) error {
	if s.settled {
		return nil
	}
	// A call to Add that failed and was repeated has left its files twice.
	slices.SortStableFunc(s.undecided, func(a, b undecided) int { return strings.Compare(a.Path, b.Path) })
	s.undecided = slices.CompactFunc(s.undecided, func(a, b undecided) bool { return a.Path == b.Path })
	err := s.pairing.Settle(func(visit func(naming.Input)) error {
		for i := range s.undecided {
			visit(s.undecided[i].forPairing())
		}
		for _, in := range s.dryRun.unwritten() {
			visit(in)
		}
		if err := s.roster.each(func(in naming.Input, _ storedAs) { visit(in) }); err != nil {
			return err
		}
		return s.lease.db.Read(ctx, "pair expected answers with inputs", func(tx pgx.Tx) error {
			return s.eachStored(ctx, tx, s.offRoster(), func(f *storedInput) {
				if !f.leaving {
					visit(f.Input)
				}
			})
		})
	})
	s.settled = err == nil
	return err
}

// offRoster lists the files of the batch that the roster lacks.
func (s *Scan) offRoster() []int64 { return append(s.census.unmet(), s.roster.unlisted...) }

// eachStored visits the current version of each file's path, if it has one.
func (s *Scan) eachStored(ctx context.Context, tx pgx.Tx, files []int64, visit func(*storedInput)) error {
	var f storedInput
	var isCurrent bool
	var ended []int64
	fields := append([]any{
		&isCurrent, &f.id, &f.size, &f.scan, &f.Path, &f.Key, (*string)(&f.Kind), &f.otherProblem, &f.markedMissing, (*ledger.SumField)(&f.sum),
	}, f.expected.Fields()...)
	slices.Sort(files)
	for step := range slices.Chunk(slices.Compact(files), pack.MaxFiles) {
		err := postgres.Each(ctx, tx, fields, func() {
			if !isCurrent {
				ended = append(ended, f.id)
			} else if s.complete(&f); s.dryRun.update(&f, s.lease.scan) {
				visit(&f)
			}
		}, `SELECT f.is_current, f.id, f.size, f.scan, f.path, coalesce(f.pair_key, ''), coalesce(f.kind, ''), f.other_problem, f.missing, f.sha256,
			       `+ledger.ExpectedFields+` FROM _puzzleq.file f WHERE f.id = ANY ($1)`, step)
		if err != nil {
			return err
		}
	}
	if len(ended) == 0 {
		return nil
	}
	copies, err := ledger.CurrentOf(ctx, tx, ended)
	if err != nil {
		return err
	}
	return s.eachStored(ctx, tx, copies, visit)
}

// complete adds to a stored file what this scan has found of it.
func (s *Scan) complete(f *storedInput) {
	f.Key, f.unmet = cmp.Or(f.Key, f.Path), !s.isFirst() && !s.met.has(f.Path)
	f.Missing, f.Foreign = f.unmet && !s.mayBeUnread(f.Path), f.unmet && f.otherProblem || s.foreign.has(f.Path)
	if f.presence = present; f.unmet {
		f.presence = s.presenceOf(f.Path)
	}
	f.leaving = s.sync && s.isGone(f.Path, f.presence)
}

// mayBeUnread reports that a path which the scan has not met may still be in the source.
func (s *Scan) mayBeUnread(path string) bool { return s.partial || s.skips.hides(path) }

// hasVanished reports that a stored expected answer is not among those of this scan.
func (s *Scan) hasVanished(path string) bool {
	return path != "" && !s.isFirst() && !s.offered.has(path)
}

// isHidden reports that a stored expected answer has vanished, but may only be unread.
func (s *Scan) isHidden(path string) bool { return s.hasVanished(path) && s.mayBeUnread(path) }
