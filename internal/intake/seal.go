package intake

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// A Tally accounts for every file that a scan met.
type Tally struct {
	New, Changed, Unchanged int64 // inputs; a changed expected answer changes its input
	Answers                 int64 // files used as expected answers
	Skipped                 []SkipCount
	Unreadable              int64
	Resumed                 int64 // cancelled files that were queued again
	Left                    int64 // paths that stay in the batch, though they were not met as inputs
	Removed                 int64 // paths that were taken out of the batch
	OtherProblems           int64 // inputs that look like those of other problems
	// Unpaired counts the skipped files that look like our judge's output, and found no input.
	Unpaired      int64
	FirstUnpaired string
	// MissingPaths has those of Left that the source lacks, and RemovedPaths those of Removed, in order.
	MissingPaths, RemovedPaths []string
}

// Seal ends the scan, once every call to Add has returned. It settles which
// expected answer belongs to which input, queues cancelled files again, and
// hands the tasks of any new packs to dispatch, which may be nil only in a scan
// without expected answers. After an error, another call goes on from there.
func (s *Scan) Seal(ctx context.Context, dispatch func([]pack.Task)) (Tally, error) {
	if err := s.beginSealing(dispatch != nil); err != nil {
		return Tally{}, err
	}
	if dispatch == nil {
		dispatch = func([]pack.Task) {}
	}
	if err := s.census.await(ctx); err != nil {
		return Tally{}, err
	}
	if err := s.findOnceAlone(ctx); err != nil {
		return Tally{}, err
	}
	if err := s.settle(ctx); err != nil {
		return Tally{}, err
	}
	for _, step := range []func(context.Context, func([]pack.Task)) error{s.decide, s.pair, s.resume} {
		if err := step(ctx, dispatch); err != nil {
			return Tally{}, err
		}
	}
	answers, err := s.skipUnused(ctx)
	if err != nil {
		return Tally{}, err
	}
	if err := s.markSealed(ctx, &answers); err != nil {
		return Tally{}, err
	}
	s.tally.Skipped, s.tally.Unreadable = s.skips.counts(), int64(len(s.skips.unreadable))
	slices.Sort(s.tally.RemovedPaths)
	return s.tally, nil
}

func (s *Scan) beginSealing(canDispatch bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return errEnded
	}
	if !canDispatch && len(s.expected) > 0 {
		return errors.New("sealing this scan can make new packs, so dispatch must not be nil")
	}
	s.sealing = true
	return nil
}

func (s *Scan) pair(ctx context.Context, dispatch func([]pack.Task)) error {
	changes, absent, err := s.plan(ctx)
	if err != nil {
		return err
	}
	if err := s.settleAbsences(ctx, &absent); err != nil {
		return err
	}
	s.amended = s.amended || len(changes)+len(absent.lost)+len(absent.found) > 0
	if s.dryRun != nil {
		s.countChanges(changes)
		return nil
	}
	return s.apply(ctx, changes, dispatch)
}

func (s *Scan) countChanges(changes []change) {
	changed := effectOf(changes).Changed
	s.tally.Changed += changed
	s.tally.Unchanged -= changed
	for _, c := range changes {
		if !c.inPlace && s.dryRun != nil {
			s.dryRun.removed[c.file] = true
		}
	}
}

func (s *Scan) resume(ctx context.Context, dispatch func([]pack.Task)) (err error) {
	switch {
	case s.isFirst():
	case s.dryRun != nil:
		s.tally.Resumed, err = s.dryRun.countResumed(ctx, s.lease)
	default:
		transact := func(fn func(pgx.Tx) error) error { return s.lease.write(ctx, "resume cancelled files", fn) }
		var resumed int64
		if !s.keepCancelled {
			resumed, err = s.packer.Uncancel(ctx, transact, dispatch)
		}
		if s.tally.Resumed += resumed; err == nil {
			err = s.packer.Revive(ctx, s.mending.failed, transact, dispatch)
		}
	}
	return err
}

func (s *Scan) markSealed(ctx context.Context, answers *pathSet) error {
	if s.dryRun != nil {
		return nil
	}
	drop := s.dropIdleRun && s.wasIdle()
	err := s.lease.write(ctx, "seal the batch", func(tx pgx.Tx) error {
		if err := s.forgetSkips(ctx, tx, answers); err != nil {
			return err
		}
		if err := s.lease.run.Confirm(ctx, tx, s.tally.New+s.tally.Changed); err != nil {
			return err
		}
		if err := s.mending.blobs.SaveSums(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.batch SET sealed_scan = scan, first_sealed_scan = coalesce(first_sealed_scan, scan),
			       whole_scan = CASE WHEN $2 THEN whole_scan ELSE scan END,
			       marked_at = CASE WHEN $2 OR marked_at IS NOT NULL THEN marked_at ELSE now() END
			WHERE id = $1`, s.lease.batch, s.partial)
		if err != nil {
			return err
		}
		if drop {
			return s.lease.run.Drop(ctx, tx)
		}
		return s.lease.run.Seal(ctx, tx, s.tally.Unchanged, int64(len(s.tally.MissingPaths))+s.synced, !s.partial)
	})
	if err == nil && drop {
		s.lease.run = 0
	}
	return err
}

func (s *Scan) wasIdle() bool {
	t := &s.tally
	return t.New+t.Changed+t.Removed+t.Resumed == 0 && len(s.skips.unreadable)+len(s.mending.failed) == 0 && !s.amended && !s.lease.hadUnreadable
}
