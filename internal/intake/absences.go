package intake

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
)

// absences is what the seal finds when it holds the batch's paths against the sources.
type absences struct {
	lost, found  []int64 // files whose mark changes
	leaving      []int64
	leavingPaths []string        // at the same indexes
	missingPaths []string        // of those that stay
	left         int64           // paths that stay, though they were not met as inputs
	sparedIn     map[string]bool // the empty sources from which nothing is removed
	shifted      shiftedPaths
}

func (s *Scan) noteAbsence(a *absences, f *storedInput) {
	if f.unmet && s.newcomers.haveShifted(f.Path, f.sum) {
		a.shifted.add(f.Path)
	}
	switch {
	case f.leaving:
		a.leaving, a.leavingPaths = append(a.leaving, f.id), append(a.leavingPaths, f.Path)
		return
	case f.presence == present && f.markedMissing:
		a.found = append(a.found, f.id)
	case f.presence == absent:
		if a.missingPaths = append(a.missingPaths, f.Path); !f.markedMissing {
			a.lost = append(a.lost, f.id)
		}
		if source, spared := s.empty.around(f.Path); spared {
			a.sparedIn[source] = true
		}
	}
	if f.unmet {
		a.left++
	}
}

// settleAbsences marks what has gone missing or come back, and removes what is leaving.
func (s *Scan) settleAbsences(ctx context.Context, a *absences) error {
	slices.Sort(a.missingPaths)
	s.tally.Left, s.tally.MissingPaths, s.warnings = a.left, a.missingPaths, s.warnOf(a)
	if err := s.mark(ctx, a.lost, true); err != nil {
		return err
	}
	if err := s.mark(ctx, a.found, false); err != nil {
		return err
	}
	for from := 0; from < len(a.leaving); from += pack.MaxFiles {
		to := min(from+pack.MaxFiles, len(a.leaving))
		if err := s.remove(ctx, a.leaving[from:to], a.leavingPaths[from:to]); err != nil {
			return err
		}
		s.synced += int64(to - from)
	}
	return nil
}

func (s *Scan) mark(ctx context.Context, files []int64, missing bool) error {
	if s.dryRun != nil {
		return nil
	}
	for step := range slices.Chunk(files, pack.MaxFiles) {
		err := s.lease.write(ctx, "mark missing files", func(tx pgx.Tx) error { return ledger.MarkMissing(ctx, tx, step, missing) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Scan) warnOf(a *absences) (warnings []string) {
	if a.shifted.files > 0 {
		warnings = append(warnings, a.shifted.warning())
	}
	if s.sync && s.wasAlone != "" {
		warnings = append(warnings, fmt.Sprintf("--sync spares every path that may be in %s, which is unreadable and had other paths "+
			"as the only source; give --root DIR to keep them the same", s.wasAlone))
	}
	if s.sync && s.partial {
		warnings = append(warnings, "--sync removes nothing, since the source was not read to its end")
	}
	for _, source := range slices.Sorted(maps.Keys(a.sparedIn)) {
		if source == "" {
			warnings = append(warnings, "--sync removes nothing, since the source has no input at all; to delete a whole batch, use puzzleq prune")
		} else {
			warnings = append(warnings, fmt.Sprintf("--sync removes nothing under %s, since that source has no input at all; to remove its files, leave it out", source))
		}
	}
	return warnings
}

// remove takes files out of the batch. Its history keeps them.
func (s *Scan) remove(ctx context.Context, files []int64, paths []string) (err error) {
	switch {
	case len(files) == 0:
	case s.dryRun != nil:
		for _, id := range files {
			s.dryRun.removed[id] = true
		}
	default:
		err = s.lease.write(ctx, "remove files", func(tx pgx.Tx) error {
			removed, err := ledger.Remove(ctx, tx, files)
			if err != nil {
				return err
			}
			return s.lease.run.Count(ctx, tx, journal.Effect{Removed: removed})
		})
	}
	if err == nil {
		s.tally.Removed, s.tally.RemovedPaths = s.tally.Removed+int64(len(files)), append(s.tally.RemovedPaths, paths...)
	}
	return err
}
