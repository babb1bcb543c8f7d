package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// answersShown is how many answers show lists for a person.
	answersShown = 200
	// differencesShown is how many differences of a file it lists, as does a test report.
	differencesShown = 50
	// excerptReach is how many characters an excerpt has on each side of its caret.
	excerptReach = 50
)

// details is all that show tells a person of a file.
type details struct {
	record.Details
	run     store.Run // zero if none was recorded
	badLine string
}

func readDetails(ctx context.Context, db *store.Store, file store.File) (d details, err error) {
	if d.Details, err = record.ReadDetails(ctx, db, file); err != nil {
		return d, err
	}
	if file.Run != 0 {
		if d.run, err = db.Run(ctx, file.Batch, file.Run); err != nil {
			return d, err
		}
	}
	if file.State != store.Invalid {
		return d, nil
	}
	data, err := db.Input(ctx, file)
	if errors.Is(err, store.ErrNotFound) {
		return d, nil
	}
	d.badLine = solver.Line(data, file.ErrorLine)
	return d, err
}

func (d details) page() *page {
	var p page
	p.item("File", d.Path+" in "+d.Batch)
	p.item("Kind", string(d.Kind))
	p.item("State", string(d.State))
	if d.OtherProblem {
		p.item("", "it looks like an input of another puzzle")
	}
	if !d.RemovedAt.IsZero() {
		p.item("Removed", "from the batch at "+d.RemovedAt.Format(table.TimeLayout))
	} else if d.Current && d.Missing {
		p.item("Missing", "it is no longer in the source; run --sync removes it from the batch")
	}
	p.item("Cause", string(d.Cause))
	p.item("Error", d.Error)
	if d.badLine != "" {
		text, caret := excerpt(d.badLine, d.ErrorColumn)
		p.item("", text)
		p.item("", caret)
	}
	p.item("Verdict", string(d.Verdict))
	p.item("Expected", d.ExpectedPath)
	p.item("Difference", d.Difference)
	rest := "... and more; --format json and the view differences have the first " + humanize.Comma(int64(len(d.Differences)))
	for _, line := range following(d.Differences, rest) {
		p.item("", line)
	}
	for _, warning := range d.Warnings {
		p.item("Warning", warning)
	}
	for _, deviation := range d.Deviations {
		p.item("Deviation", deviation)
	}
	if d.Unexamined {
		p.item("Deviations", "unknown: it was "+record.Unexamined)
	}
	p.item("Size", count(d.Size, "byte"))
	p.item("SHA-256", d.SHA256)
	p.item("Version", fmt.Sprintf("%d of %d, enqueued %s", d.Version, d.Versions[len(d.Versions)-1].Version, d.EnqueuedAt.Format(table.TimeLayout)))
	p.item("Reason", string(d.Reason))
	p.item("Moved from", d.MovedFrom)
	p.item("Run", d.describeRun())
	if len(d.Tries) == 1 {
		p.item("Attempt", describeAttempt(d.Tries[0], d.Error))
	}
	if d.State == store.Solved {
		p.item("Solver", fmt.Sprintf("version %s, %s in %v", d.SolverVersion, count(int64(d.Cases), "case"), d.SolveTime.Round(time.Microsecond)))
		describeAnswers(&p, d.Result)
	}
	if len(d.Tries) > 1 {
		section(&p, "Attempts", d.Tries, record.Attempt)
	}
	if len(d.Versions) > 1 {
		section(&p, "Versions", d.Versions, record.Version)
	}
	section(&p, "Versions before it was moved", d.Forerunners, record.Forerunner)
	return &p
}

// following describes the differences after the first, as many as a person would read, and ends with rest if there are more.
func following(differences solver.Differences, rest string) (lines []string) {
	for i := 1; i < min(len(differences), differencesShown); i++ {
		lines = append(lines, differences[i].Description)
	}
	if len(differences) > differencesShown {
		lines = append(lines, rest)
	}
	return lines
}

func describeAnswers(p *page, result *solver.Result) {
	columns := result.Kind.Columns()
	var shown [][]int32
	rows := 0
	for row := range result.Rows() {
		if rows++; rows <= answersShown {
			shown = append(shown, row)
		}
	}
	section(p, "Answers", shown, func(row []int32) []record.Field {
		fields := make([]record.Field, len(columns))
		for i, value := range row {
			if fields[i] = record.Int(columns[i].Name, int(value)); value == solver.None {
				fields[i].Value = table.Text("none")
			}
		}
		return fields
	})
	if rows > answersShown {
		p.line("... and %s; --format judge or json gives them all", count(int64(rows-answersShown), "more answer"))
	}
}

// describeAttempt leaves out an error that the file's own line has already given.
func describeAttempt(a store.Attempt, shownError string) string {
	text := fmt.Sprintf("%s, on worker %s at %s", a.Outcome, a.Worker, a.FinishedAt.Format(table.TimeLayout))
	if a.Error != "" && a.Error != shownError {
		text += ": " + a.Error
	}
	return text
}

func (d details) describeRun() string {
	if d.run.ID == 0 {
		return ""
	}
	text := fmt.Sprintf("%d, %s by %s", d.run.ID, d.run.Command, d.run.StartedBy)
	if d.run.Note != "" {
		text += ": " + d.run.Note
	}
	return text
}

// excerpt returns the part of a line around a column, and a caret to go under it.
func excerpt(line string, column int) (text, caret string) {
	runes := []rune(line[:min(len(line), 4*(column+excerptReach))])
	at := min(max(column-1, 0), len(runes))
	from, to := max(at-excerptReach, 0), min(at+excerptReach, len(runes))
	before := table.Safe(string(runes[from:at]))
	if from > 0 {
		before = "..." + before
	}
	return before + table.Safe(string(runes[at:to])), strings.Repeat(" ", runewidth.StringWidth(before)) + "^"
}
