package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// fileFields describes a file that has its Result.
func fileFields(format table.Format, f store.File, strict bool) []field {
	return new(speller).appendFields(nil, format, &f, answerList{Result: f.Result}, strict)
}

// appendFields describes a file and its answers: whole in CSV and JSON, and briefly, from its Result, in a table.
// Only JSON has the deviations without strict.
func (s *speller) appendFields(fields []field, format table.Format, f *store.File, answers answerList, strict bool) []field {
	cases := table.Null()
	if f.State == store.Solved {
		cases = table.Int(int64(f.Cases))
	}
	fields = append(fields, field{"path", table.Text(f.Path)}, field{"kind", textOrNull(f.Kind)},
		field{"state", textOrNull(f.State)}, field{"verdict", textOrNull(f.Verdict)}, field{"cases", cases})
	if format == table.Table {
		return append(fields, field{"result", table.Text(s.gist(*f, strict))})
	}
	fields = append(fields, field{"answers", s.cell(format, answers)}, field{"error", textOrNull(f.Error)},
		field{"difference", textOrNull(f.Difference)}, field{"warnings", table.List(f.Warnings)})
	if format == table.JSON || strict {
		fields = append(fields, deviationsField(f))
	}
	return fields
}

func deviationsField(f *store.File) field {
	if f.State != store.Solved || f.Unexamined {
		return field{"deviations", table.Null()}
	}
	return field{"deviations", table.List(f.Deviations)}
}

// gist is what a person most needs to know of a file: what is wrong, or else its first answers.
func gist(f store.File, strict bool) string { return new(speller).gist(f, strict) }

func (s *speller) gist(f store.File, strict bool) string {
	text := cmp.Or(strings.TrimPrefix(f.Error, f.Path+":"), f.Difference)
	if deviations := deviationsOf(f); strict && len(deviations) > 0 {
		// Each warning is also a deviation.
		text, f.Warnings = strings.TrimPrefix(text+"; "+strings.Join(deviations, "; "), "; "), nil
	}
	if text == "" && f.Result != nil {
		text = s.brief(f.Result)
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

// writeAnswerRows writes a table with a row for each answer, up to limit, and returns how many there are in all.
func writeAnswerRows(w io.Writer, answers answerList, limit int) (rows int, err error) {
	var names []string
	for _, column := range answers.Kind.Columns() {
		names = append(names, column.Name)
	}
	out := table.New(w, table.Table, names...)
	values := make([]table.Value, len(names))
	err = answers.each(func(_ int, row []int32) bool {
		if row == nil {
			return true
		}
		if rows++; rows > limit {
			return true
		}
		for i, value := range row {
			if values[i] = table.Int(int64(value)); value == solver.None {
				values[i] = table.Text("none")
			}
		}
		return out.Row(values...) == nil
	})
	return rows, cmp.Or(err, out.Close())
}
