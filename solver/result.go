package solver

import (
	"io"
	"iter"
	"strconv"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// maxLine is enough bytes for any line of the judge format.
const maxLine = 64

// A Result holds the answers of one file. [Result.Mazes] and [Result.Pairs] give them as typed values,
// and [Result.Rows] as plain numbers. The methods need only Kind, Cases and Values, so a Result can be
// rebuilt from stored rows.
type Result struct {
	Kind  Kind
	Cases int // mazes or boards; a board with no pairs counts here, but has no rows
	// Values holds the rows end to end, in the order of the file. There is a row for each maze or pair, with one
	// value for each of Kind.Columns().
	Values   []int32
	Warnings []Warning
	// Deviations has the first deviation of each code. It is empty for a file in the contest's exact format.
	Deviations []Deviation
}

// Rows yields each row, with its values in the order of [Kind.Columns]. The slices share memory with Values.
func (r *Result) Rows() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		d := r.Kind.definition()
		if d == nil {
			return
		}
		size := len(d.Columns)
		for rest := r.Values; len(rest) >= size && yield(rest[:size:size]); {
			rest = rest[size:]
		}
	}
}

// WriteJudge writes the answers in the judge format: the exact output that the contest's judge expects.
func (r *Result) WriteJudge(w io.Writer) error {
	const flushSize = 32 << 10
	buf := make([]byte, 0, min(16*len(r.Values), flushSize)+maxLine)
	d := r.Kind.definition()
	for line := range r.judgeLines(d) {
		if buf = line.appendTo(buf, d); len(buf) >= flushSize {
			if _, err := w.Write(buf); err != nil {
				return err
			}
			buf = buf[:0]
		}
	}
	if len(buf) == 0 {
		return nil
	}
	_, err := w.Write(buf)
	return err
}

// A judgeLine is a case's heading, one of its rows, or the blank line that closes it.
type judgeLine struct {
	caseNo  int
	row     []int32
	closing bool
}

func (r *Result) judgeLines(d *puzzle.Definition) iter.Seq[judgeLine] {
	return func(yield func(judgeLine) bool) {
		if d == nil {
			return
		}
		rest, size := r.Values, len(d.Columns)
		for caseNo := 1; caseNo <= r.Cases; caseNo++ {
			if !yield(judgeLine{caseNo: caseNo}) {
				return
			}
			for ; len(rest) >= size && int(rest[0]) == caseNo; rest = rest[size:] {
				if !yield(judgeLine{caseNo: caseNo, row: rest[:size]}) {
					return
				}
			}
			if !yield(judgeLine{caseNo: caseNo, closing: true}) {
				return
			}
		}
	}
}

func (l judgeLine) appendTo(dst []byte, d *puzzle.Definition) []byte {
	switch {
	case l.row != nil:
		return d.AppendJudge(dst, l.row)
	case l.closing:
		return append(dst, '\n')
	}
	dst = strconv.AppendInt(append(dst, d.Heading...), int64(l.caseNo), 10)
	return append(dst, ":\n"...)
}

// pairNumber returns the number of a row's pair, or 0 for a nil row or a kind without pairs.
func pairNumber(d *puzzle.Definition, row []int32) int {
	if row == nil || !d.HasPairs() {
		return 0
	}
	return int(row[1])
}

// place names a case or one of its pairs: "maze 2", "board 1, pair 3".
func place(d *puzzle.Definition, caseNo, pairNo int) string {
	name := d.Noun + " " + strconv.Itoa(caseNo)
	if pairNo > 0 {
		name += ", pair " + strconv.Itoa(pairNo)
	}
	return name
}
