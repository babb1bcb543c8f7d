package record

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/puzzleq/puzzleq/internal/answers"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// Unexamined says why a file's deviations are not known.
const Unexamined = "solved before deviations were recorded"

// Unanswered says why --strict fails a file that is unchecked.
const Unanswered = "it has no expected answer, though other inputs have"

// AppendFile describes a file and its answers: whole in CSV and JSON, and briefly in a table.
// Only JSON has the deviations without strict.
func AppendFile(fields []Field, format table.Format, f *store.File, strict bool) []Field {
	fields = append(fields, Text("path", f.Path), TextOrNull("kind", f.Kind),
		TextOrNull("state", f.State), TextOrNull("verdict", f.Verdict), casesField(f))
	if format == table.Table {
		return append(fields, Text("result", Gist(*f, strict)))
	}
	fields = append(fields, Of("answers", answers.Cell(format, f.Result)), TextOrNull("error", f.Error),
		TextOrNull("difference", f.Difference), Of("warnings", table.List(f.Warnings)))
	if format == table.JSON || strict {
		fields = append(fields, deviationsField(f))
	}
	return fields
}

// Checked describes a file that was checked and not stored. The path comes first.
func Checked(f *store.File) []Field {
	return []Field{
		Text("path", f.Path), TextOrNull("kind", f.Kind), Text("state", f.State), TextOrNull("verdict", f.Verdict), casesField(f),
		TextOrNull("expected_path", f.ExpectedPath), TextOrNull("error", f.Error), TextOrNull("difference", f.Difference),
		Of("warnings", table.List(f.Warnings)), deviationsField(f), Bool("other_problem", f.OtherProblem),
	}
}

func casesField(f *store.File) Field {
	if f.State != store.Solved {
		return Of("cases", table.Null())
	}
	return Int("cases", f.Cases)
}

// Origin says which version a file is, where a listing has others than the current ones.
func Origin(f *store.File) []Field {
	return []Field{Int("version", f.Version), IntOrNull("run", f.Run), TextOrNull("reason", f.Reason)}
}

func deviationsField(f *store.File) Field {
	if f.State != store.Solved || f.Unexamined {
		return Of("deviations", table.Null())
	}
	return Of("deviations", table.List(f.Deviations))
}

// Gist is what a person most needs to know of a file: what is wrong, or else its first answers.
func Gist(f store.File, strict bool) string {
	text := cmp.Or(strings.TrimPrefix(f.Error, f.Path+":"), f.Difference)
	if f.Unanswered {
		text = Unanswered
	}
	if deviations := Deviations(f); strict && len(deviations) > 0 {
		// Each warning is also a deviation.
		text, f.Warnings = strings.TrimPrefix(text+"; "+strings.Join(deviations, "; "), "; "), nil
	}
	if text == "" && f.Result != nil {
		text = answers.Brief(f.Result)
	}
	if f.Missing {
		text = strings.TrimSpace("(missing) " + text)
	}
	switch len(f.Warnings) {
	case 0:
		return text
	case 1:
		return text + " (warning " + f.Warnings[0] + ")"
	}
	return fmt.Sprintf("%s (%d warnings, the first %s)", text, len(f.Warnings), f.Warnings[0])
}

// Deviations lists what --strict holds against a solved file.
func Deviations(f store.File) []string {
	if f.Unexamined {
		return []string{Unexamined}
	}
	return f.Deviations
}

// Mismatch describes the first difference of a file, and says how many follow if they were read.
func Mismatch(f store.File) string { return cmp.Or(f.Differences.String(), f.Difference) }

// Difference describes a wrong, missing or extra line, as the view differences does, and in words.
func Difference(d solver.Difference) []Field {
	return []Field{
		IntOrNull("case_no", d.Case), IntOrNull("pair_no", d.Pair), TextOrNull("expected", d.Expected), TextOrNull("actual", d.Actual),
		Text("description", d.Description),
	}
}
