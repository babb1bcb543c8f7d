package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
)

// A checking follows one check from the first file to the exit status.
type checking struct {
	*app
	*check.Check
	flags   checkFlags
	summary checkSummary
	rows    *record.Listing // for CSV and JSON
	files   []check.File    // for JUnit
	// failure is the failing file that will be shrunk.
	failure *check.File

	done, failed atomic.Int64
}

func (c *checking) run(ctx context.Context) (err error) {
	began := time.Now()
	var read atomic.Int64
	stop := c.animate(ctx, func(context.Context) (progress, error) {
		return progress{text: "reading: " + count(read.Load(), "file")}, nil
	})
	c.Check, err = check.Open(ctx, c.flags.check, func(files int) { read.Store(int64(files)) })
	if stop(); err != nil {
		return err
	}
	defer c.Close()
	for _, warning := range c.Warnings {
		c.stderr.say("puzzleq: %s", warning)
	}
	c.summary = newCheckSummary(c.Check, c.flags.strict)
	if c.Random.Files > 0 && c.flags.format != table.Table {
		c.stderr.say("Generating %s", c.summary.generatedText())
	}
	if err := c.examineAll(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	// After Ctrl-C, the findings so far are still shown and saved. No test report is written, since it would look complete.
	c.summary.elapsed, c.summary.interrupted = time.Since(began), ctx.Err() != nil
	if c.flags.format == table.Table {
		err = c.summary.writeTo(c.stdout)
	} else {
		c.sayWhatRowsLack()
	}
	example, exampleErr := c.showExample(ctx)
	if err = cmp.Or(err, exampleErr); c.flags.format == junitFormat && !c.summary.interrupted {
		err = cmp.Or(c.writeTestReport(example), err)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	c.advise()
	return problemsIf(c.summary.hasProblems(), nil)
}

func (c *checking) examineAll(ctx context.Context) error {
	if format := c.flags.format; format == table.CSV || format == table.JSON {
		c.rows = record.NewListing(c.stdout, format, c.fields(check.File{Trials: make([]check.Trial, len(c.Solutions()))}, 0))
	}
	// Rows on the same terminal would break the bar.
	if total := int64(c.Files()); c.rows == nil || !isTerminal(c.stdout) {
		defer c.animate(ctx, func(context.Context) (progress, error) {
			text := countText(c.done.Load(), total)
			if failed := c.failed.Load(); failed > 0 {
				text += fmt.Sprintf(", %d not accepted", failed)
			}
			return progress{c.done.Load(), total, text}, nil
		})()
	}
	err := c.Each(ctx, c.note)
	if c.rows != nil {
		err = c.rows.Close(err)
	}
	return err
}

func (c *checking) note(f check.File) (err error) {
	c.done.Add(1)
	c.summary.add(f)
	if slices.ContainsFunc(f.Trials, func(t check.Trial) bool { return t.Outcome != check.Accepted }) {
		c.failed.Add(1)
	}
	if len(c.Program.Args) > 0 && f.ShowsMoreThan(c.failure) {
		c.failure = new(f)
	}
	if c.flags.format == junitFormat {
		c.files = append(c.files, f)
	}
	for i := 0; c.rows != nil && i < max(len(f.Trials), 1) && err == nil; i++ {
		err = c.rows.Add(c.fields(f, i))
	}
	return err
}

// fields describes a file, and how the solution with this index did on it, if there is any.
func (c *checking) fields(f check.File, solution int) []record.Field {
	fields := record.Checked(&f.File)
	if len(f.Trials) == 0 {
		return fields
	}
	t := f.Trials[solution]
	return slices.Concat([]record.Field{record.Text("solution", c.Solutions()[solution]), fields[0], record.Text("outcome", t.Outcome),
		record.Of("seconds", secondsOf(t.Time)), record.IntOrNull("case_no", t.Case), record.IntOrNull("pair_no", t.Pair),
		record.TextOrNull("detail", t.Detail), record.TextOrNull("stderr", t.Stderr), record.Bool("passes_clean", t.PassesClean),
		record.TextOrNull("output_path", t.OutputPath),
	}, fields[1:])
}

// secondsOf is null for no time, as of an output that was written earlier.
func secondsOf(d time.Duration) table.Value {
	if d == 0 {
		return table.Null()
	}
	return table.Number(fmt.Sprintf("%.3f", d.Seconds()))
}

func (c *checking) sayWhatRowsLack() {
	for _, fault := range c.Tally.Faults {
		c.stderr.say("%s", faultText(fault))
	}
	if b := c.summary.counts(); c.flags.strict && b.Unanswered > 0 {
		c.stderr.say("%s", unansweredText(b.Unanswered, c.summary.unchecked, true))
	}
	if left := c.summary.leftText(); left != "" {
		c.stderr.say("Not tried: %s", left)
	}
}

func (c *checking) advise() {
	s := &c.summary
	switch {
	case s.foundNothing():
		c.stderr.say("No puzzle files were found.")
	case s.solvesOneKindOnly():
		c.stderr.say("The tests are of more than one puzzle. To check only one, give --kind maze or --kind game.")
	case len(c.Solutions()) > 0 && s.acceptsAll() && s.hasProblems():
		c.stderr.say("Every output is accepted. The exit status is 1 because of the tests themselves.")
	}
	if slices.ContainsFunc(s.scores, func(s score) bool { return s.passesClean > 0 }) {
		c.stderr.say("To bring tests to the contest's format: puzzleq run SOURCE --name BATCH, and then puzzleq export BATCH DEST --clean")
	}
}
