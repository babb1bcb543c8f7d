package maze

import (
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

func read(s *text.Scanner, c *puzzle.Case, width, height int) error {
	// Allocate no more than the rest of the file could fill. A file that is too short for its header
	// fails below anyway.
	c.Grid.Reset(min(width, len(s.Rest())+1), min(height, len(s.Rest())/width+1))
	for y := 0; y < height; y++ {
		if y = alphabet.ReadClean(s, &c.Grid, y); y == height {
			break
		}
		if err := readRow(s, c, y, width, height); err != nil {
			return err
		}
	}
	c.Values = append(c.Values, int32(c.Number), int32(width), int32(height), 0, 0)
	return nil
}

func write(dst []byte, c *puzzle.Case) []byte { return alphabet.AppendRows(dst, &c.Grid) }

// readRow reads a row in any accepted form, or says what is wrong with it.
func readRow(s *text.Scanner, c *puzzle.Case, y, width, height int) error {
	line, ok := s.TakeFilled()
	if !ok {
		return text.Errorf(s.Line(), 1, "the file ends after %d of the %s of maze %d; is it cut short?",
			y, text.Count(height, "row"), c.Number)
	}
	start := s.Indent(line)
	end := start
	for ; end < len(line) && (line[end] == '/' || line[end] == '\\') && s.Spend(1); end++ {
		if line[end] == '/' && end-start < width {
			c.Grid.Set(end-start, y)
		}
	}
	length := end - start
	filled := end+s.Indent(line[end:]) < len(line)
	if length == width && !filled {
		if start > 0 {
			s.Stray(line, 0, "before the row")
		} else if end < len(line) {
			s.Stray(line, end, "after the row")
		}
		return nil
	}

	var numbers text.Numbers
	s.Split(line, &numbers)
	column := text.Column(line, start) + min(length, width)
	switch {
	case numbers.Are(2):
		return text.Errorf(s.Line(), column, "found %s after %d of the %s of maze %d; is a row missing, or the height wrong?",
			text.Quote(line), y, text.Count(height, "row"), c.Number)
	case filled:
		end += s.Indent(line[end:]) * min(length/width, 1)
		return text.Errorf(s.Line(), text.Column(line, end), `found %s in row %d of maze %d, expected %s, each / or \`,
			text.Character(line[end:]), y+1, c.Number, text.Count(width, "character"))
	case length == height && y == 0 && !s.Cut():
		return text.Errorf(s.Line(), column, "row 1 has %s, expected %d; are width and height swapped in the header?",
			text.Count(length, "character"), width)
	case length > width:
		return text.Errorf(s.Line(), column, "row %d has %d characters, expected %d; is the width wrong, or a line end lost?",
			y+1, length, width)
	case len(s.Rest()) == 0:
		return text.Errorf(s.Line(), column, "row %d has %d of %d characters; is the file cut short?", y+1, length, width)
	}
	return text.Errorf(s.Line(), column, "row %d has %d of %d characters; is the width wrong, or a backslash lost to escaping?",
		y+1, length, width)
}
