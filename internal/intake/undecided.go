package intake

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
)

type undecided struct {
	Input // without Data
	at    extent
}

// addUndecided needs s.mu.
func (s *Scan) addUndecided(inputs []Input) error {
	for _, in := range inputs {
		if in.oversize() {
			in.Data = nil
		}
		at, err := s.spool.put(in.Data)
		if err != nil {
			return err
		}
		in.Data = nil
		s.undecided = append(s.undecided, undecided{in, at})
	}
	return nil
}

// decide stores as inputs the undecided files that an expected answer points at, or that were inputs before. It skips the rest.
func (s *Scan) decide(ctx context.Context, dispatch func([]pack.Task)) error {
	// A call to Add that failed and was repeated has left its files twice.
	slices.SortStableFunc(s.undecided, func(a, b undecided) int { return strings.Compare(a.Path, b.Path) })
	s.undecided = slices.CompactFunc(s.undecided, func(a, b undecided) bool { return a.Path == b.Path })
	for len(s.undecided) > 0 {
		var load pack.Load
		var group []Input
		for _, u := range s.undecided {
			if !load.Add(u.at.size, u.Profile.Work) {
				break
			}
			group = append(group, u.Input)
		}
		var known map[int]currentVersion
		err := s.lease.db.Read(ctx, "look up undecided files", func(tx pgx.Tx) (err error) {
			known, err = s.lookUp(ctx, tx, group)
			return err
		})
		if err != nil {
			return err
		}
		var inputs []Input
		var skips []Skip
		for i, in := range group {
			if known[i].id == 0 && !s.pairing.Wants(in.Key) {
				skips = append(skips, Skip{Path: in.Path, Reason: naming.NotAPuzzle})
				continue
			}
			if in.Data, err = s.spool.get(s.undecided[i].at); err != nil {
				return err
			}
			inputs = append(inputs, in)
		}
		tasks, err := s.store(ctx, inputs, skips)
		if err != nil {
			return err
		}
		dispatch(tasks)
		s.undecided = s.undecided[len(group):]
	}
	return nil
}
