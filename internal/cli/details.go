package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// answersShown is how many answers show lists for a person.
	answersShown = 200
	// excerptReach is how many characters an excerpt has on each side of its caret.
	excerptReach = 50
)

// details is all that show tells of a file.
type details struct {
	store.File
	answers  answerList
	attempts []store.Attempt
	versions []store.File
	run      store.Run // zero if none was recorded
	batch    store.Batch
	badLine  string
}

func readDetails(ctx context.Context, db *store.Store, file store.File) (d details, err error) {
	d.File, d.answers = file, storedAnswers(ctx, db, &file)
	if d.attempts, err = db.Attempts(ctx, file); err != nil {
		return d, err
	}
	if d.batch, err = db.Batch(ctx, file.Batch); err != nil {
		return d, err
	}
	if file.Run != 0 {
		if d.run, err = db.Run(ctx, file.Batch, file.Run); err != nil {
			return d, err
		}
	}
	if d.versions, err = db.Versions(ctx, file.Batch, file.Path); err != nil || file.State != store.Invalid {
		return d, err
	}
	data, err := db.Input(ctx, file)
	if errors.Is(err, store.ErrNotFound) {
		return d, nil
	}
	d.badLine = solver.Line(data, file.ErrorLine)
	return d, err
}

func (d details) fields(format table.Format) []field {
	missing := table.Bool(d.Missing)
	if d.batch.MissingUnknown && !d.Missing {
		missing = table.Null()
	}
	fields := new(speller).appendFields([]field{{"batch", table.Text(d.Batch)}}, format, &d.File, d.answers, false)
	fields = append(fields, []field{
		{"cause", textOrNull(d.Cause)}, {"expected_path", textOrNull(d.ExpectedPath)}, {"sha256", textOrNull(d.SHA256)},
		{"size", table.Int(d.Size)}, {"version", table.Int(int64(d.Version))}, {"is_current", table.Bool(d.Current)},
		{"solver_version", textOrNull(d.SolverVersion)}, {"enqueued_at", table.Time(d.EnqueuedAt)},
		{"finished_at", timeOrNull(d.FinishedAt)},
		{"attempts", nested(d.attempts, attemptFields)}, {"versions", nested(d.versions, versionFields)},
		{"other_problem", table.Bool(d.OtherProblem)}, {"missing", missing},
		{"run", intOrNull(d.Run)}, {"reason", textOrNull(d.Reason)}, {"expected_sha256", textOrNull(d.ExpectedSHA256)},
		{"superseded_at", timeOrNull(d.SupersededAt)}, {"removed_at", timeOrNull(d.RemovedAt)},
	}...)
	if format == table.CSV {
		fields = append(fields, deviationsField(&d.File)) // last, so that the other columns keep their places
	}
	return fields
}

func (d details) page() (*page, error) {
	var p page
	p.item("File", d.Path+" in "+d.Batch)
	p.item("Kind", string(d.Kind))
	p.item("State", string(d.State))
	if d.OtherProblem {
		p.item("", "it looks like another problem's input")
	}
	if !d.RemovedAt.IsZero() {
		p.item("Removed", "from the batch at "+d.RemovedAt.Format(table.TimeLayout))
	} else if d.Current && d.Missing {
		p.item("Missing", "the last whole reading of the source lacked it; --sync removes it")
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
	for _, warning := range d.Warnings {
		p.item("Warning", warning)
	}
	for _, deviation := range d.Deviations {
		p.item("Deviation", deviation)
	}
	if d.Unexamined {
		p.item("Deviations", "unknown: it was "+unexaminedText)
	}
	p.item("Size", count(d.Size, "byte"))
	p.item("SHA-256", d.SHA256)
	p.item("Version", fmt.Sprintf("%d of %d, enqueued %s", d.Version, d.versions[len(d.versions)-1].Version, d.EnqueuedAt.Format(table.TimeLayout)))
	p.item("Reason", string(d.Reason))
	p.item("Run", d.describeRun())
	if d.State == store.Solved {
		p.item("Solver", fmt.Sprintf("version %s, %s in %v", d.SolverVersion, count(int64(d.Cases), "case"), d.SolveTime.Round(time.Microsecond)))
		if err := d.addAnswers(&p); err != nil {
			return nil, err
		}
	}
	section(&p, "Attempts", d.attempts, attemptFields)
	if len(d.versions) > 1 {
		section(&p, "Versions", d.versions, versionFields)
	}
	return &p, nil
}

func (d details) addAnswers(p *page) error {
	var shown bytes.Buffer
	rows, err := writeAnswerRows(&shown, d.answers, answersShown)
	if rows > 0 {
		p.WriteString("\nAnswers\n" + shown.String())
	}
	if rows > answersShown {
		p.line("... and %s; --format judge or json gives them all", count(int64(rows-answersShown), "more answer"))
	}
	return err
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

func attemptFields(a store.Attempt) []field {
	return []field{
		{"attempt", table.Int(int64(a.Number))}, {"worker", table.Text(a.Worker)}, {"started_at", table.Time(a.StartedAt)},
		{"finished_at", table.Time(a.FinishedAt)}, {"outcome", table.Text(a.Outcome)}, {"counted", table.Bool(a.Counted)},
		{"error", textOrNull(a.Error)},
	}
}

func versionFields(f store.File) []field {
	return []field{
		{"version", table.Int(int64(f.Version))}, {"enqueued_at", table.Time(f.EnqueuedAt)}, {"state", table.Text(string(f.State))},
		{"verdict", textOrNull(f.Verdict)}, {"size", table.Int(f.Size)}, {"solver_version", textOrNull(f.SolverVersion)},
		{"run", intOrNull(f.Run)}, {"reason", textOrNull(f.Reason)}, {"removed_at", timeOrNull(f.RemovedAt)},
	}
}
