package check

import (
	"context"
	"errors"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// examine solves one input, and compares the result with its expected answer and with each solution.
func (c *Check) examine(ctx context.Context, index int) (File, error) {
	t, input, err := c.load(index)
	f := File{File: store.File{Path: t.Input.Path, Kind: t.Input.Kind}, Generated: index >= len(c.tests), index: index}
	if t.Expected != nil {
		f.ExpectedPath = t.Expected.Path
	}
	var result *solver.Result
	if began := time.Now(); err == nil {
		result, err = solver.Solve(ctx, input, solver.Options{Kind: c.Sources.Kind})
		f.SolveTime = time.Since(began)
	}
	if invalid, ok := errors.AsType[*solver.Error](err); ok {
		f.State, f.Error, f.ErrorLine, f.OtherProblem = store.Invalid, f.Path+":"+invalid.Error(), invalid.Line, t.OtherProblem
		for range c.Solutions() {
			f.Trials = append(f.Trials, Trial{Outcome: NotTried, Detail: "the input is invalid"})
		}
		return f, nil
	} else if err != nil {
		return f, err
	}
	NoteSolved(&f.File, result)
	if err := c.giveVerdict(&f.File, t, result); err != nil {
		return f, err
	}
	for _, o := range c.outputs {
		trial, err := o.judge(t, result)
		if f.Trials = append(f.Trials, trial); err != nil {
			return f, err
		}
	}
	if len(c.Program.Args) > 0 {
		f.Trials = make([]Trial, 1)
		f.Trials[0], err = c.Program.tryAsSaved(ctx, input, result, t.OfOutputs)
	}
	return f, err
}

// NoteSolved copies a result's summary to f: everything except the answers.
func NoteSolved(f *store.File, result *solver.Result) {
	f.State, f.Verdict, f.Kind, f.Cases = store.Solved, store.Unchecked, result.Kind, result.Cases
	for _, warning := range result.Warnings {
		f.Warnings = append(f.Warnings, warning.String())
	}
	for _, deviation := range result.Deviations {
		f.Deviations = append(f.Deviations, deviation.String())
	}
}

func (c *Check) giveVerdict(f *store.File, t naming.Test, result *solver.Result) error {
	if t.Expected == nil {
		return nil
	}
	expected, err := c.list.Bytes(t.Expected)
	if err != nil {
		return err
	}
	differences, form := t.Comparison.JudgeAll(result, expected)
	if f.Verdict = store.Match; len(differences) > 0 {
		f.Verdict, f.Difference, f.Differences = store.Mismatch, differences[0].Description, differences
	}
	if form != nil {
		f.Deviations = append(f.Deviations, form.String())
	}
	return nil
}
