package answers

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strconv"
	"strings"
)

// WriteJudge writes the answers as the contest's judge expects them. The solver
// can do that only for a whole result, so for one in pieces it is asked row by row.
func (a List) WriteJudge(w io.Writer) error {
	if a.piece == nil || a.Cases == 0 {
		return a.Result.WriteJudge(w)
	}
	var lines bytes.Buffer
	// In every kind, a case is a heading with its number, a line for each row, and a blank line.
	judgeAlone := func(row []int32) []byte {
		lines.Reset()
		_ = alone(a.Kind, row).WriteJudge(&lines) // a buffer takes every write
		return bytes.TrimSuffix(lines.Bytes(), []byte("\n"))
	}
	firstHeading := string(judgeAlone(nil))
	number := strings.LastIndexByte(firstHeading, '1')
	beforeNumber, afterNumber := firstHeading[:number], firstHeading[number+1:]

	out, open := bufio.NewWriter(w), 0
	err := a.Each(func(caseNo int, row []int32) bool {
		text := out.AvailableBuffer()
		if caseNo != open {
			if open > 0 {
				text = append(text, '\n')
			}
			text = append(strconv.AppendInt(append(text, beforeNumber...), int64(caseNo), 10), afterNumber...)
			open = caseNo
		}
		_, err := out.Write(append(text, judgeAlone(row)[len(firstHeading):]...))
		return err == nil
	})
	if err == nil && open > 0 {
		_ = out.WriteByte('\n') // a failure sticks, and Flush reports it
	}
	return cmp.Or(err, out.Flush())
}
