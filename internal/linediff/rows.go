package linediff

// None stands for no line, and for no change.
const None = -1

// A Row has a line of each text side by side, and the index of the change that they are in.
type Row struct{ Old, New, Change int }

func (c Change) rows() int { return max(c.Old.Len(), c.New.Len()) }

// RowOfChange returns the first row of changes[i].
func RowOfChange(changes []Change, i int) int {
	row := changes[i].New.First
	for _, c := range changes[:i] {
		row += c.rows() - c.New.Len()
	}
	return row
}

// RowOfNew returns the row that holds a line of the new text.
func RowOfNew(changes []Change, line int) int {
	row := line
	for _, c := range changes {
		if c.New.End > line {
			break
		}
		row += c.rows() - c.New.Len()
	}
	return row
}

// Rows returns n rows from the first on, as if both texts went on for ever after the last change.
func Rows(changes []Change, first, n int) []Row {
	rows := make([]Row, 0, n)
	var i, oldGaps, newGaps int // the next change, and the rows before it that lack a line
	for row := first; row < first+n; row++ {
		for ; i < len(changes) && changes[i].New.First+newGaps+changes[i].rows() <= row; i++ {
			oldGaps += changes[i].rows() - changes[i].Old.Len()
			newGaps += changes[i].rows() - changes[i].New.Len()
		}
		r := Row{row - oldGaps, row - newGaps, None}
		if i < len(changes) && r.New >= changes[i].New.First {
			r = Row{changes[i].Old.keep(r.Old), changes[i].New.keep(r.New), i}
		}
		rows = append(rows, r)
	}
	return rows
}

func (s Span) keep(line int) int {
	if line >= s.End {
		return None
	}
	return line
}
