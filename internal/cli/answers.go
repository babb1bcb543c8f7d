package cli

import (
	"cmp"
	"io"

	"github.com/puzzleq/puzzleq/internal/answers"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
)

// writeAnswerRows writes a table with a row for each answer, up to limit, and returns how many there are in all.
func writeAnswerRows(w io.Writer, list answers.List, limit int) (rows int, err error) {
	var names []string
	for _, column := range list.Kind.Columns() {
		names = append(names, column.Name)
	}
	out := table.New(w, table.Table, names...)
	values := make([]table.Value, len(names))
	err = list.Each(func(_ int, row []int32) bool {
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
