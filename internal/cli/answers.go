package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// briefAnswers is how many of a file's answers fit a line of a table.
const briefAnswers = 3

// fileFields describes a file and its answers: briefly in a table, and whole in CSV and JSON.
// Only JSON has the deviations without strict.
func fileFields(format table.Format, f store.File, strict bool) []field {
	fields := append(make([]field, 0, 10),
		field{"path", table.Text(f.Path)}, field{"kind", textOrNull(f.Kind)},
		field{"state", textOrNull(f.State)}, field{"verdict", textOrNull(f.Verdict)})
	cases := table.Null()
	if f.State == store.Solved {
		cases = table.Int(int64(f.Cases))
	}
	fields = append(fields, field{"cases", cases})
	if format == table.Table {
		return append(fields, field{"result", table.Text(gist(f, strict))})
	}
	fields = append(fields, field{"answers", answersValue(format, f.Result)}, field{"error", textOrNull(f.Error)},
		field{"difference", textOrNull(f.Difference)}, field{"warnings", table.List(f.Warnings)})
	if format == table.JSON || strict {
		fields = append(fields, deviationsField(f))
	}
	return fields
}

func deviationsField(f store.File) field {
	if f.State != store.Solved || f.Unexamined {
		return field{"deviations", table.Null()}
	}
	return field{"deviations", table.List(f.Deviations)}
}

// gist is what a person most needs to know of a file: what is wrong, or else its first answers.
func gist(f store.File, strict bool) string {
	text := cmp.Or(strings.TrimPrefix(f.Error, f.Path+":"), f.Difference)
	if deviations := deviationsOf(f); strict && len(deviations) > 0 {
		// Each warning is also a deviation.
		text, f.Warnings = strings.TrimPrefix(text+"; "+strings.Join(deviations, "; "), "; "), nil
	}
	if text == "" && f.Result != nil {
		text = strings.Join(answersInWords(f.Result, briefAnswers), "; ")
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

// answersInWords gives at most limit answers, or all for 0, and marks that there are more.
func answersInWords(result *solver.Result, limit int) []string {
	var words []string
	for answer := range solver.Diff(nil, result) {
		if len(words) == limit && limit > 0 {
			return append(words, "...")
		}
		place := "#" + strconv.Itoa(answer.Case)
		if answer.Pair > 0 {
			place += "." + strconv.Itoa(answer.Pair)
		}
		words = append(words, place+" "+answer.New)
	}
	return words
}

func answersValue(format table.Format, result *solver.Result) table.Value {
	switch {
	case result == nil:
		return table.Null()
	case format != table.JSON:
		return table.List(answersInWords(result, 0))
	}
	columns := result.Kind.Columns()
	array := make([]byte, 0, 16*len(result.Values)+2)
	array = append(array, '[')
	for row := range result.Rows() {
		if len(array) > 1 {
			array = append(array, ',')
		}
		separator := byte('{')
		for i, value := range row {
			array = append(append(append(array, separator, '"'), columns[i].Name...), '"', ':')
			if separator = ','; value == solver.None {
				array = append(array, "null"...)
			} else {
				array = strconv.AppendInt(array, int64(value), 10)
			}
		}
		array = append(array, '}')
	}
	return table.RawJSON(string(append(array, ']')))
}

// writeAnswerRows writes a table with a row for each answer, up to limit, and returns how many it left out.
func writeAnswerRows(w io.Writer, result *solver.Result, limit int) (left int, err error) {
	var names []string
	for _, column := range result.Kind.Columns() {
		names = append(names, column.Name)
	}
	out := table.New(w, table.Table, names...)
	values := make([]table.Value, len(names))
	left = len(result.Values) / len(names)
	for row := range result.Rows() {
		for i, value := range row {
			if values[i] = table.Int(int64(value)); value == solver.None {
				values[i] = table.Text("none")
			}
		}
		if err := out.Row(values...); err != nil {
			return 0, err
		}
		if left, limit = left-1, limit-1; limit == 0 {
			break
		}
	}
	return left, out.Close()
}
