package intake

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/solver"
)

// A change gives a file another expected answer or none, or has it compared or solved again.
type change struct {
	file, size   int64
	expected     int // an index of the scan's pairing, noExpected or sameExpected
	comparison   solver.Comparison
	otherProblem bool
	unmet        bool
	reason       ledger.Reason // of a new version
	inPlace      bool          // rather than as a new version
	ifSame       bool          // inPlace holds only if the verdict stays the same
}

// effectOf counts as changed the inputs of the source that get a new version.
func effectOf(changes []change) (e journal.Effect) {
	for _, c := range changes {
		if !c.inPlace && !c.unmet {
			e.Changed++
		}
	}
	return e
}

const noExpected, sameExpected = -1, -2

// plan lists, by id, the files that are not stored as this scan finds them. It
// also finds those that the source lacks, and counts those of other problems.
func (s *Scan) plan(ctx context.Context) (changes []change, a absences, err error) {
	if s.isFirst() && len(s.expected) == 0 {
		s.tally.OtherProblems = int64(len(s.foreign.hashes))
		return nil, a, nil
	}
	err = s.lease.db.Read(ctx, "pair expected answers with inputs", func(tx pgx.Tx) error {
		for again := true; again; {
			var stored map[int64]bool
			if changes, a, stored, err = s.planFiles(ctx, tx); err != nil {
				return err
			}
			// Damage is rare, and so may cost a second pass.
			if again, err = s.mending.blobs.Check(ctx, tx, s.mending.blobs.Unchecked(maps.Keys(stored))); err != nil {
				return err
			}
		}
		return weighVerdicts(ctx, tx, changes)
	})
	for _, in := range s.dryRun.unwritten() {
		if s.choose(in); s.isOtherProblem(in) {
			s.tally.OtherProblems++
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.file, b.file) })
	return changes, a, err
}

// planFiles is one pass over the batch. It also returns the blobs of the expected answers that this scan could mend.
func (s *Scan) planFiles(ctx context.Context, tx pgx.Tx) (changes []change, a absences, stored map[int64]bool, err error) {
	mayMend := !s.isFirst() && s.dryRun == nil
	var misread map[int64]bool
	var harmed map[int64]ledger.State
	// These two cost as much as the batch, and the whole scan before a narrow one has asked them.
	if !s.IsNarrow() {
		if misread, err = ledger.Misread(ctx, tx, s.lease.batch); err == nil && mayMend {
			harmed, err = ledger.Harmed(ctx, tx, s.lease.batch)
		}
	}
	if err != nil {
		return nil, a, nil, err
	}
	a, stored = absences{sparedIn: map[string]bool{}}, map[int64]bool{}
	s.tally.OtherProblems, s.mending.failed, s.mending.answers = 0, nil, 0
	doubtful := s.offRoster()
	err = s.roster.each(func(in naming.Input, as storedAs) {
		if misread[as.id] || harmed[as.id] != "" || s.mending.blobs.Damaged(as.expectedBlob) || !s.confirm(in, as) {
			doubtful = append(doubtful, as.id)
		} else if mayMend {
			stored[as.expectedBlob] = true
		}
	})
	if err != nil {
		return nil, a, nil, err
	}
	err = s.eachStored(ctx, tx, doubtful, func(f *storedInput) {
		if s.noteAbsence(&a, f); f.leaving {
			return
		}
		c, needed := s.planFile(f)
		if misread[f.id] && f.scan < s.lease.scan {
			c.inPlace, c.ifSame, needed = false, false, true
		}
		if mayMend && c.expected >= 0 {
			stored[f.expected.At.Blob] = true
			needed = s.mending.needsVerdict(f, harmed) || needed
		}
		if harmed[f.id] == ledger.Failed && !f.unmet {
			s.mending.failed = append(s.mending.failed, f.id)
		}
		if needed {
			changes = append(changes, c)
		}
		if !f.unmet && c.otherProblem {
			s.tally.OtherProblems++
		}
	})
	return changes, a, stored, err
}

// confirm reports whether an input of the roster is stored as it should be, and if so counts it.
func (s *Scan) confirm(in naming.Input, as storedAs) bool {
	var e ledger.Expected
	choice, answered := s.pairing.Choose(in)
	if answered {
		e = ledger.Expected{Path: s.pairing.Path(choice.Index), Sum: s.contentOf(choice.Index).sum, Comparison: s.askedComparison(in.Path)}
	}
	otherProblem := s.isOtherProblem(in)
	if pairingHash(&e, otherProblem, false) != as.pairing {
		return false
	}
	if answered {
		s.expected[choice.Index].used = true
	}
	if otherProblem {
		s.tally.OtherProblems++
	}
	return true
}

func (s *Scan) choose(in naming.Input) naming.Choice {
	choice, found := s.pairing.Choose(in)
	if !found {
		return naming.Choice{Index: noExpected}
	}
	s.expected[choice.Index].used = true
	return choice
}

func (s *Scan) isOtherProblem(in naming.Input) bool { return in.Foreign && !s.pairing.HasOurAnswer(in) }

func (s *Scan) planFile(f *storedInput) (c change, needed bool) {
	old := f.expected
	c = change{
		file: f.id, size: f.size, expected: sameExpected, comparison: old.Comparison,
		otherProblem: f.otherProblem, unmet: f.unmet, reason: ledger.Retried,
	}
	hidden := s.isHidden(old.Path)
	if hidden && s.pairing.Prefers(f.Input, old.Path) {
		return c, false
	}
	choice := s.choose(f.Input)
	samePath, sameBytes := old.Path == "", old.Path == ""
	if choice.Index != noExpected {
		if s.isRefused(s.pairing.Path(choice.Index)) {
			return c, false // as with any that is unreadable
		}
		samePath, sameBytes = old.Path == s.pairing.Path(choice.Index), old.Sum == s.contentOf(choice.Index).sum
	} else if f.unmet {
		return c, false
	}
	c.expected, c.comparison, c.otherProblem = choice.Index, s.comparisonFor(f, choice.Index), s.isOtherProblem(f.Input)
	// A final verdict is kept in the history, so changing it takes a new version. It is
	// final once a scan has read all the sources. After one that broke off, it is final
	// only against edits of its own expected answer: a better name may have been missed.
	edited := s.hasVanished(old.Path) && !hidden || samePath && !sameBytes
	final := f.scan <= s.lease.wholeScan || edited && f.scan <= s.lease.sealedScan
	if !sameBytes || c.comparison != old.Comparison {
		c.reason = ledger.AnswerChanged
	}
	// These two changes can come of a newer puzzleq, with the same files as before.
	c.ifSame = final && (sameBytes && c.comparison != old.Comparison || old.Path == "" && choice.ByLikeness)
	c.inPlace = sameBytes || !final || c.ifSame
	return c, !samePath || !sameBytes || c.comparison != old.Comparison || c.otherProblem != f.otherProblem
}

func (s *Scan) comparisonFor(f *storedInput, expected int) (c solver.Comparison) {
	if expected == noExpected {
		return c
	}
	c = s.askedComparison(f.Path)
	// The file that asked for the stored comparison may only be unread.
	if f.unmet || s.mayBeUnread(f.Path) || s.skips.unreadableSettings {
		return icpc.Stricter(c, f.expected.Comparison)
	}
	return c
}

// askedComparison is what the settings of this scan say of an input.
func (s *Scan) askedComparison(path string) solver.Comparison {
	if s.settings.Empty() {
		return solver.Comparison{}
	}
	name, _ := label.Unnumbered(path)
	return s.settings.Comparison(label.Fold(label.TrimCompression(name)))
}

// weighVerdicts settles the changes that are in place only if the verdict stays the same.
func weighVerdicts(ctx context.Context, tx pgx.Tx, changes []change) error {
	var open []*change
	for i := range changes {
		if changes[i].ifSame {
			open = append(open, &changes[i])
		}
	}
	for group := range blob.Groups(open, ledger.MaxResultBytes, func(c **change) int64 { return (*c).size }) {
		under := make(map[int64]solver.Comparison, len(group))
		for _, c := range group {
			under[c.file] = c.comparison
		}
		differs, err := ledger.WouldChange(ctx, tx, under)
		if err != nil {
			return err
		}
		for _, c := range group {
			c.inPlace = !differs[c.file]
		}
	}
	return nil
}
