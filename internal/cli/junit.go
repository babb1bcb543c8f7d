package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/junit"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/store"
)

// A testReport has a test case for each file, in a suite for its folder.
type testReport struct {
	junit.Report
	batch  string // the only one, or "" if suites begin with their batch's name
	strict bool
}

// writeTestReport is for the end of a run.
func (a *app) writeTestReport(ctx context.Context, db *store.Store, r runner.Report) error {
	tests := testReport{Report: junit.Report{}, batch: r.Name, strict: r.Strict}
	counted, missing := r.Counted(), r.Counted()
	counted.Strict, counted.Differences, missing.Present, missing.Missing = r.Strict, true, false, true
	filters := []store.Filter{counted}
	if r.Batch.Missing > 0 {
		filters = append(filters, missing)
	}
	for _, filter := range filters {
		for file, err := range db.Files(ctx, filter) {
			if err != nil {
				return err
			}
			file.Missing = filter.Missing // as the run left it
			tests.addFile(file)
		}
	}
	tests.addUnchecked(r.Batch, r.Faults(), r.FoundNothing())
	return tests.Write(a.stdout, r.Name)
}

// writeTestReport is for results. An unreadable file or unused answer has no state, kind or history, so filters leave it out.
func (r *reading) writeTestReport(ctx context.Context) error {
	tests := testReport{Report: junit.Report{}, batch: r.filter.Batch, strict: r.filter.Strict}
	if err := r.each(ctx, func(f store.File) error { tests.addFile(f); return nil }); err != nil {
		return err
	}
	batches, err := r.batches(ctx)
	if err != nil {
		return err
	}
	for _, b := range batches {
		if !r.isUnfiltered() {
			if !r.filter.Problems { // or else they are mentioned below the report
				r.sayFaults(b)
			}
			continue
		}
		unreadable, err := r.db.Unreadable(ctx, b, int(b.Unreadable))
		if err != nil {
			return err
		}
		unpaired, err := r.db.Unpaired(ctx, b, int(b.Unpaired))
		if err != nil {
			return err
		}
		tests.addUnchecked(b, append(unreadable, unpaired...), false)
	}
	return tests.Write(r.stdout, cmp.Or(r.filter.Batch, "puzzleq"))
}

// writeTestReport is for check. Without a solution it has a case for each file. With one, it has a case for each
// trial, and one for each test that has a problem of its own.
func (c *checking) writeTestReport(example string) error {
	name, _ := c.Sources.Name()
	if !c.HasSources() {
		name = "random"
	}
	tests, solutions := testReport{Report: junit.Report{}, strict: c.flags.strict}, c.Solutions()
	if len(solutions) == 0 {
		tests.batch = name
	}
	unanswered := c.flags.strict && c.summary.counts().Unanswered > 0
	for _, f := range c.files {
		f.Batch, f.Unanswered = name, unanswered && !f.Generated && f.Verdict == store.Unchecked
		if len(solutions) == 0 || f.State != store.Solved || f.Verdict == store.Mismatch || c.flags.strict && failsStrict(f.File) {
			tests.addFile(f.File)
		}
		for i, trial := range f.Trials {
			details := slices.Concat([]string{f.Path + ": " + trial.Detail}, following(trial.Differences, "..."), []string{trial.Stderr})
			if c.failure != nil && c.failure.Path == f.Path {
				details = append(details, example)
			}
			tests.addTrial(solutions[i], f.Path, trial, strings.TrimSpace(strings.Join(details, "\n")))
		}
	}
	tests.addUnchecked(store.Batch{Name: name}, c.Tally.Faults, c.summary.foundNothing())
	return tests.Write(c.stdout, name)
}

func (t *testReport) caseFor(batch, file string) junit.Case {
	suite := batch
	if folder, _ := path.Split(file); folder != "" && t.batch == "" {
		suite += "/" + strings.TrimSuffix(folder, "/")
	} else if folder != "" {
		suite = cmp.Or(strings.TrimSuffix(folder, "/"), folder)
	}
	return junit.Case{Suite: suite, Name: file, File: file}
}

func (t *testReport) addFile(f store.File) {
	c := t.caseFor(f.Batch, f.Path)
	c.Time = junit.Seconds(f.SolveTime)
	var deviations, details []string
	if t.strict {
		deviations = record.Deviations(f)
	}
	switch {
	case f.Missing:
		c.Problem, deviations = junit.Skipped.Of("missing", "the source no longer has it"), nil
	case f.State == store.Invalid:
		c.Problem, c.Line = junit.Error.Of(string(f.State), f.Error), f.ErrorLine
		details = []string{f.Error}
	case f.State == store.Failed:
		c.Problem = junit.Error.Of(string(f.Cause), f.Error)
		details = []string{fmt.Sprintf("%s: failed by %s after %s: %s", f.Path, f.Cause, count(int64(f.Attempts), "attempt"), f.Error)}
	case f.State != store.Solved:
		// A file that was never solved is an error. Reporting it as skipped would let CI pass.
		c.Problem = junit.Error.Of(string(f.State), "not solved: it is "+cmp.Or(string(f.State), "in an unknown state"))
	case f.Verdict == store.Mismatch:
		c.Problem = junit.Failure.Of(string(f.Verdict), record.Mismatch(f))
		details = append([]string{fmt.Sprintf("%s: %s; the expected answer is %s", f.Path, record.Mismatch(f), f.ExpectedPath)}, following(f.Differences, "...")...)
	case f.Unanswered:
		c.Problem = junit.Failure.Of(string(f.Verdict), record.Unanswered)
	case len(deviations) > 0:
		c.Problem = junit.Failure.Of("deviation", deviations[0])
		c.File, c.Line = placeOf(f, deviations[0])
	case f.Verdict == store.Unchecked:
		c.Problem = junit.Skipped.Of(string(f.Verdict), "solved, but it has no expected answer")
	}
	for _, deviation := range deviations {
		details = append(details, f.Path+": "+deviation)
	}
	if len(details) > 0 {
		c.Problem.Detail = strings.Join(details, "\n")
	}
	t.Add(c)
}

func (t *testReport) addTrial(solution, file string, trial check.Trial, detail string) {
	c := t.caseFor(solution, file)
	switch c.Time = junit.Seconds(trial.Time); trial.Outcome {
	case check.Accepted:
	case check.NotTried:
		c.Problem = junit.Skipped.Of(string(trial.Outcome), trial.Detail) // the input has an error of its own
	default:
		c.Problem = junit.Failure.Of(string(trial.Outcome), trial.Detail)
		c.Problem.Detail = detail
	}
	t.Add(c)
}

// placeOf reads a deviation as the view files has it, "code: line:column: what was found". Any other text has no line.
func placeOf(f store.File, deviation string) (file string, line int) {
	code, position, _ := strings.Cut(deviation, ": ")
	number, _, _ := strings.Cut(position, ":")
	line, _ = strconv.Atoi(number)
	if code == "answer-format" {
		return f.ExpectedPath, line
	}
	return f.Path, line
}

// addUnchecked adds an error for whatever may have kept a test of a batch from being checked.
func (t *testReport) addUnchecked(b store.Batch, faults []store.Skip, foundNothing bool) {
	for _, skip := range faults {
		c := t.caseFor(b.Name, skip.Path)
		if c.Problem = junit.Error.Of("unreadable", skip.Reason); !skip.Unreadable {
			c.Problem = junit.Error.Of("unpaired", skip.Reason+"; "+skip.Advice)
		}
		c.Problem.Detail = faultText(skip)
		t.Add(c)
	}
	if b.State == store.Interrupted || b.State == store.Enqueueing {
		t.addSourceError(b.Name, string(b.State), "the sources have not been read to their end")
	} else if foundNothing && len(faults) == 0 {
		t.addSourceError(b.Name, "empty", "no puzzle files were found")
	}
}

func (t *testReport) addSourceError(batch, sort, message string) {
	t.Add(junit.Case{Suite: batch, Name: "(sources)", Problem: junit.Error.Of(sort, message)})
}
