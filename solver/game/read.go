package game

import (
	"fmt"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

func read(s *text.Scanner, c *puzzle.Case, width, height int) error {
	if err := readBoard(s, c, width, height); err != nil {
		return err
	}
	if err := readPairs(s, c); err != nil {
		return err
	}
	return s.CheckSpaces()
}

func readPairs(s *text.Scanner, c *puzzle.Case) error {
	var n text.Numbers
	for number := 1; ; number++ {
		switch {
		case !s.NextNumbers(&n):
			warnUnclosed(s)
			return nil
		case n.Are(4) && n.Zeros():
			s.Take(&n, 4)
			return nil
		case !n.Are(4):
			return endEarly(s, &n)
		}
		s.Take(&n, 4)
		if err := checkPair(s, &c.Grid, &n); err != nil {
			return err
		}
		appendPair(c, number, Pair{X1: n.Values[0], Y1: n.Values[1], X2: n.Values[2], Y2: n.Values[3]})
	}
}

func write(dst []byte, c *puzzle.Case) []byte {
	dst = alphabet.AppendRows(dst, &c.Grid)
	for row := range slices.Chunk(c.Values, rowSize) {
		p := pairOf(row)
		dst = fmt.Appendf(dst, "%d %d %d %d\n", p.X1, p.Y1, p.X2, p.Y2)
	}
	return append(dst, "0 0 0 0\n"...)
}

func warnUnclosed(s *text.Scanner) {
	s.WarnEnd(s.Line(), 1, `the file ends without "0 0 0 0"; is it cut short?`)
	s.Deviate(text.Frame, s.Line(), 1, `the file ends without "0 0 0 0"`)
}

// endEarly handles a line among the pairs that is not four numbers. It is an error, unless the line is
// only zeros and ends the file.
func endEarly(s *text.Scanner, n *text.Numbers) error {
	const expected = `a pair "x1 y1 x2 y2" or "0 0 0 0"`
	line, after := s.Line(), s.Mark()
	_, more := s.NextFilled()
	s.Rewind(after)
	switch {
	case !n.Are(n.Count):
		return n.Mismatch(line, 4, expected)
	case !more && n.Zeros():
		warnUnclosed(s)
		s.Take(n, n.Count)
		s.TakeFilled()
		return nil
	case !more:
		return n.Mismatch(line, 4, expected+"; is the file cut short?")
	case n.Count == 2:
		return n.Mismatch(line, 4, expected+`; is the "0 0 0 0" of this board missing?`)
	}
	return n.Mismatch(line, 4, expected)
}

func checkPair(s *text.Scanner, g *puzzle.Grid, n *text.Numbers) error {
	v := &n.Values
	for i, limit := range [4]int{g.Width, g.Height, g.Width, g.Height} {
		if v[i] < 1 || v[i] > limit {
			return offBoard(s.Line(), g, n, i, limit)
		}
	}
	if 10*v[3] <= g.Height && s.Cut() && text.IsDigit(n.Line[len(n.Line)-1]) {
		return text.Errorf(s.Line(), n.Column(3), `the file stops in this number, which may have lost a digit, since the board has %d rows; `+
			`if the file is whole, end it with "0 0 0 0" and "0 0"`, g.Height)
	}
	if v[0] == v[2] && v[1] == v[3] {
		s.Warn(s.Line(), n.Column(0), "both endpoints are the same square, which takes 0 segments")
		s.Deviate(text.Endpoint, s.Line(), n.Column(0), "found a pair whose two squares are the same")
		return nil
	}
	for i := 0; i < len(v); i += 2 {
		if !g.At(v[i]-1, v[i+1]-1) {
			s.Warn(s.Line(), n.Column(i), "this endpoint is an empty square, not a piece")
			s.Deviate(text.Endpoint, s.Line(), n.Column(i), "found an endpoint on an empty square")
			s.SawEmptyEndpoint(n.Line)
		}
	}
	return nil
}

func offBoard(line int, g *puzzle.Grid, n *text.Numbers, i, limit int) error {
	v, hint := &n.Values, ""
	if v[i] == 0 {
		hint = "; coordinates count from 1"
	} else if max(v[0], v[2]) <= g.Height && max(v[1], v[3]) <= g.Width {
		hint = "; are column and row swapped?"
	}
	return text.Errorf(line, n.Column(i), "%s is %s, off the %d x %d board, expected 1 to %d%s",
		[...]string{"x1", "y1", "x2", "y2"}[i], n.Text(i), g.Width, g.Height, limit, hint)
}
