package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/junit"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

// A testReport has a test case for each file, in a suite for its folder.
type testReport struct {
	junit.Report
	batch  string // the only one, or "" if suites begin with their batch's name
	strict bool
}

// writeTestReport is for the end of a run.
func (a *app) writeTestReport(ctx context.Context, db *store.Store, r report) error {
	tests := testReport{batch: r.name, strict: r.strict}
	defer tests.Close()
	for file, err := range db.Files(ctx, store.Filter{Batch: r.name, Scope: r.scopedRun()}) {
		if err == nil {
			err = tests.addFile(file)
		}
		if err != nil {
			return err
		}
	}
	if _, err := tests.addUnread(ctx, db, r.batch); err != nil {
		return err
	}
	if r.foundNothing() && r.batch.Unreadable == 0 && r.batch.State != store.Interrupted {
		if err := tests.addSourceError(r.name, "empty", "no puzzle files were found"); err != nil {
			return err
		}
	}
	return tests.Write(a.stdout, r.name)
}

// writeTestReport is for results. What was not read has no state, kind or past, so any such filter leaves it out.
func (r *reading) writeTestReport(ctx context.Context) error {
	tests := testReport{batch: r.filter.Batch, strict: r.filter.Strict}
	defer tests.Close()
	if err := r.each(ctx, tests.addFile); err != nil {
		return err
	}
	batches, err := r.db.Batches(ctx)
	if err != nil {
		return err
	}
	f := r.filter
	unfiltered := f == store.Filter{Batch: f.Batch, Problems: f.Problems, Strict: f.Strict, Ours: f.Ours}
	for _, b := range batches {
		switch {
		case f.Batch != "" && f.Batch != b.Name:
		case unfiltered:
			added, err := tests.addUnread(ctx, r.db, b)
			if err != nil {
				return err
			}
			r.failed = r.failed || added && f.Strict
		case b.Unreadable > 0:
			r.sayUnreadable(b)
		}
	}
	if err := tests.Write(r.stdout, cmp.Or(f.Batch, "puzzleq")); err != nil {
		return err
	}
	return r.mentionUnlisted(ctx)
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

func (t *testReport) addFile(f store.File) error {
	c := t.caseFor(f.Batch, f.Path)
	c.Time = f.SolveTime
	var deviations, details []string
	if t.strict {
		deviations = record.Deviations(f)
	}
	switch {
	case f.State == store.Invalid:
		c.Outcome, c.Type, c.Message, c.Line = junit.Error, string(f.State), f.Error, f.ErrorLine
		details = []string{f.Error}
	case f.State == store.Failed:
		c.Outcome, c.Type, c.Message = junit.Error, string(f.Cause), f.Error
		details = []string{fmt.Sprintf("%s: failed by %s after %s: %s", f.Path, f.Cause, count(int64(f.Attempts), "attempt"), f.Error)}
	case f.State != store.Solved:
		// A file that was never solved must not pass for one that needs no check.
		c.Outcome, c.Type, c.Message = junit.Error, string(f.State), "not solved: it is "+cmp.Or(string(f.State), "in an unknown state")
	case f.Verdict == store.Mismatch:
		c.Outcome, c.Type, c.Message = junit.Failure, string(f.Verdict), f.Difference
		details = []string{fmt.Sprintf("%s: %s; the expected answer is %s", f.Path, f.Difference, f.ExpectedPath)}
	case len(deviations) > 0:
		c.Outcome, c.Type, c.Message = junit.Failure, "deviation", deviations[0]
		c.File, c.Line = placeOf(f, deviations[0])
	case f.Verdict == store.Unchecked:
		c.Outcome, c.Type, c.Message = junit.Skipped, string(f.Verdict), "solved, but it has no expected answer"
	}
	for _, deviation := range deviations {
		details = append(details, f.Path+": "+deviation)
	}
	c.Detail = strings.Join(details, "\n")
	return t.Add(c)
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

// addUnread adds an error for whatever may have kept files out of a batch.
func (t *testReport) addUnread(ctx context.Context, db *store.Store, b store.Batch) (added bool, err error) {
	unreadable, err := db.Unreadable(ctx, b, int(b.Unreadable))
	for _, skip := range unreadable {
		c := t.caseFor(b.Name, skip.Path)
		c.Outcome, c.Type, c.Message, c.Detail = junit.Error, "unreadable", skip.Reason, skip.Path+" "+skip.Reason
		err = cmp.Or(err, t.Add(c))
	}
	partial := b.State == store.Interrupted || b.State == store.Enqueueing
	if err == nil && partial {
		err = t.addSourceError(b.Name, string(b.State), "the sources have not been read to their end")
	}
	return partial || len(unreadable) > 0, err
}

func (t *testReport) addSourceError(batch, sort, message string) error {
	return t.Add(junit.Case{Suite: batch, Name: "(sources)", Outcome: junit.Error, Type: sort, Message: message})
}
