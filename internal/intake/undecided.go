package intake

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/spool"
)

type undecided struct {
	Input // without Data
	at    spool.Extent
	// suspect marks an input that waits only because it may be another problem's, or is refused.
	suspect bool
}

func (u *undecided) forPairing() naming.Input {
	in := u.Input.forPairing()
	in.Undecided = !u.suspect
	return in
}

// showsNoKind is true of a foreign file, and of one that is only "0 0".
func (in *Input) showsNoKind() bool {
	return in.Profile.Foreign || in.Profile.Puzzle && in.Profile.Kind == ""
}

// addUndecided returns the inputs of a chunk that need not wait. It needs s.mu.
func (s *Scan) addUndecided(chunk Chunk) (decided []Input, err error) {
	wait := func(in Input, suspect bool) {
		u := undecided{Input: in, suspect: suspect}
		if u.Data = nil; err == nil && !in.oversize() {
			u.at, err = s.spool.Put(in.Data)
		}
		if err == nil {
			s.undecided = append(s.undecided, u)
		}
	}
	for _, in := range chunk.Undecided {
		s.pairing.Announce(in.Path)
		wait(in, false)
	}
	for i := range chunk.Inputs {
		s.pairing.Announce(chunk.Inputs[i].Path)
	}
	if !s.skipOthers && len(chunk.Refused) == 0 {
		return chunk.Inputs, err
	}
	for _, in := range chunk.Inputs {
		if s.skipOthers && in.showsNoKind() || s.isRefused(in.Path) {
			wait(in, true)
		} else {
			decided = append(decided, in)
		}
	}
	return decided, err
}

// decide stores the undecided files that turn out to be inputs, and skips the rest.
func (s *Scan) decide(ctx context.Context, dispatch func([]pack.Task)) error {
	for len(s.undecided) > 0 {
		var load pack.Load
		var group []Input
		for _, u := range s.undecided {
			if !load.Add(u.at.Size, u.Profile.Work) {
				break
			}
			group = append(group, u.Input)
		}
		tasks, err := s.decideGroup(ctx, group)
		if err != nil {
			return err
		}
		dispatch(tasks)
		s.undecided = s.undecided[len(group):]
	}
	return nil
}

// decideGroup takes the first of the undecided files.
func (s *Scan) decideGroup(ctx context.Context, group []Input) ([]pack.Task, error) {
	var known map[int]currentVersion
	err := s.lease.db.Read(ctx, "look up undecided files", func(tx pgx.Tx) (err error) {
		known, err = s.lookUp(ctx, tx, len(group), func(i int) string { return group[i].Path })
		return err
	})
	if err != nil {
		return nil, err
	}
	var inputs []Input
	var skips []Skip
	var leaving []int64
	var leavingPaths []string
	for i, in := range group {
		reason := s.whySkip(&s.undecided[i], known[i])
		if reason == skipOtherInput && known[i].id != 0 {
			leaving, leavingPaths = append(leaving, known[i].id), append(leavingPaths, in.Path)
		}
		if reason != "" {
			skips = append(skips, Skip{Path: in.Path, Reason: reason})
			continue
		}
		if s.isRefused(in.Path) {
			if choice, answered := s.pairing.Choose(s.undecided[i].forPairing()); answered {
				s.expected[choice.Index].orphan = true
			}
			skips = append(skips, s.refused[in.Path])
			continue
		}
		if in.Data, err = s.spool.Get(s.undecided[i].at); err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	if err := s.remove(ctx, leaving, leavingPaths); err != nil {
		return nil, err
	}
	changed, err := s.dropUnchanged(ctx, inputs)
	if err != nil {
		return nil, err
	}
	return s.Store(ctx, Parcel{inputs: changed, skips: skips})
}

// whySkip returns "" for an input.
func (s *Scan) whySkip(u *undecided, old currentVersion) string {
	choice, answered := s.pairing.Choose(u.forPairing())
	reason, certain := naming.WhyNoInput(u.Path)
	// In what was not read, a file may be more like the expected answer.
	chosen := answered && (!choice.ByLikeness || !s.partial)
	if !u.suspect && !chosen && !s.pairing.Wants(u.Key) && (old.id == 0 || certain) {
		return reason
	}
	if !s.skipOthers || s.isHidden(old.expected.Path) || s.pairing.HasOurAnswer(u.forPairing()) {
		return ""
	}
	switch {
	case !answered && u.Profile.Foreign:
	case !answered:
		return ""
	// A file that is only "0 0" is ours, unless its expected answer has something to say.
	case u.Profile.Foreign || u.showsNoKind() && !s.pairing.IsBlank(choice.Index):
		s.expected[choice.Index].ofOther = true
	default:
		return ""
	}
	return skipOtherInput
}
