package solver

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// Shrink reduces a valid input on which some program fails to a small one on which it still fails. It removes cases,
// and then parts of each case, and calls fails with each candidate. The caller keeps the result: it is the last input
// for which fails returned true. The kind may be empty, as in [Options].
//
// No candidate is offered twice. Each is written as [Clean] would write it, and has no deviation that
// data would not have after Clean. Shrink returns nil once no single cut gives a failing input, and
// ctx.Err() if ctx ends before that.
func Shrink(ctx context.Context, data []byte, kind Kind, fails func(input []byte) bool) error {
	s := shrinker{fails: fails, tried: map[[sha256.Size]byte]bool{}}
	_, err := readCases(ctx, data, kind, func(d *puzzle.Definition, c *puzzle.Case) error {
		kept := &puzzle.Case{Grid: c.Grid, Values: slices.Clone(c.Values)}
		kept.Grid.Bits = slices.Clone(c.Grid.Bits)
		s.kind, s.cases = d, append(s.cases, kept)
		return nil
	})
	if err != nil || len(s.cases) == 0 {
		return err
	}
	// After any successful cut, start again with the earlier cuts, since they remove more for each call of fails.
	for gained := true; gained; {
		s.cutCases(ctx)
		gained = slices.ContainsFunc(s.kind.Cuts, func(cut puzzle.Cut) bool { return s.cutEach(ctx, cut) })
	}
	return ctx.Err()
}

// A shrinker holds the smallest failing input so far.
type shrinker struct {
	kind  *puzzle.Definition
	cases []*puzzle.Case
	fails func([]byte) bool
	tried map[[sha256.Size]byte]bool
}

func (s *shrinker) cutCases(ctx context.Context) {
	removeParts(ctx, func() int { return len(s.cases) }, func(from, to int) bool {
		return to-from < len(s.cases) && s.try(slices.Concat(s.cases[:from], s.cases[to:]))
	})
}

func (s *shrinker) cutEach(ctx context.Context, cut puzzle.Cut) (gained bool) {
	for i := range s.cases {
		gained = removeParts(ctx, func() int { return cut.Parts(s.cases[i]) }, func(from, to int) bool {
			smaller := cut.Without(s.cases[i], from, to)
			return smaller != nil && s.try(slices.Replace(slices.Clone(s.cases), i, i+1, smaller))
		}) || gained
	}
	return gained
}

// try keeps the cases as the smallest input if they are new and still fail, and reports whether it did.
func (s *shrinker) try(cases []*puzzle.Case) bool {
	var input []byte
	for _, c := range cases {
		input = appendCase(input, s.kind, c)
	}
	input = append(input, closing...)
	sum := sha256.Sum256(input)
	if s.tried[sum] {
		return false
	}
	if s.tried[sum] = true; !s.fails(input) {
		return false
	}
	s.cases = cases
	return true
}

// removeParts tries to remove ranges of parts: all, then halves, then quarters, and so on. It tries ranges of two at
// every offset, since some parts can only be removed together. It reports whether it removed any.
func removeParts(ctx context.Context, parts func() int, remove func(from, to int) bool) (gained bool) {
	for size := parts(); size > 0; size -= max(size/2, 1) {
		step := size
		if size == 2 {
			step = 1
		}
		for from := 0; from < parts() && ctx.Err() == nil; {
			if remove(from, min(from+size, parts())) {
				gained = true
			} else {
				from += step
			}
		}
	}
	return gained
}
