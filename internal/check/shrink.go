package check

import (
	"context"
	"errors"
	"time"

	"github.com/puzzleq/puzzleq/solver"
)

// maxRuns limits how often Shrink runs the program. Further runs gain little, and this many take seconds for a compiled
// program.
const maxRuns = 3000

var errEnoughRuns = errors.New("enough runs")

// An Example is an input on which the program fails.
type Example struct {
	Input  []byte
	Result *solver.Result
	Trial  Trial
	// Runs is how often the search ran the program. Finished is set if the search was not cut short.
	Runs     int
	Finished bool
}

// ShowsMoreThan reports whether f is a better failure to shrink than an earlier one, which may be nil. A failure that
// only the file's format causes is never chosen. One on an input within the contest's rules beats one outside them.
func (f *File) ShowsMoreThan(earlier *File) bool {
	t := f.Trials[0]
	return t.Fails() && !t.PassesClean && (earlier == nil || earlier.Trials[0].outOfBounds && !t.outOfBounds)
}

// Shrink looks for a small input on which the program fails as it does on f, and calls progress after each run. If ctx
// ends or a run cannot start, it returns the smallest input so far together with the error.
func (c *Check) Shrink(ctx context.Context, f File, limit time.Duration, progress func(runs int)) (*Example, error) {
	best, comparison, err := c.startFrom(context.WithoutCancel(ctx), f)
	if err != nil {
		return nil, err
	}
	limited, stop := context.WithTimeout(ctx, limit)
	defer stop()
	searching, fail := context.WithCancelCause(limited)
	defer fail(nil)
	err = solver.Shrink(searching, best.Input, f.Kind, func(input []byte) bool {
		result, err := solver.Solve(searching, input, solver.Options{Kind: f.Kind})
		var t Trial
		if err == nil {
			t, err = c.Program.try(searching, input, result, comparison)
		}
		if best.Runs++; err != nil {
			fail(err)
		} else if best.Runs == maxRuns {
			fail(errEnoughRuns)
		}
		fails := err == nil && t.Outcome == best.Trial.Outcome && t.ending == best.Trial.ending
		if fails {
			best.Input, best.Result, best.Trial = input, result, t
		}
		progress(best.Runs)
		return fails
	})
	if best.Finished = err == nil; best.Finished || limited.Err() != nil || errors.Is(context.Cause(searching), errEnoughRuns) {
		return best, ctx.Err()
	}
	return best, context.Cause(searching)
}

// startFrom returns the example that the search starts from: the clean form of f's input, with the trial that was
// already run on it.
func (c *Check) startFrom(ctx context.Context, f File) (_ *Example, _ solver.Comparison, err error) {
	test, input, err := c.load(f.index)
	e := &Example{Input: input, Trial: f.Trials[0]}
	if err == nil && e.Trial.onClean != nil {
		e.Trial = *e.Trial.onClean
		e.Input, _, err = solver.Clean(ctx, input, f.Kind)
	}
	if err == nil {
		e.Result, err = solver.Solve(ctx, e.Input, solver.Options{Kind: f.Kind})
	}
	return e, test.OfOutputs, err
}
