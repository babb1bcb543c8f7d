package game

import (
	"fmt"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// readBoard reads the lines between a header and the first line of numbers.
//
// An empty line there is ambiguous: it is either a row whose spaces were stripped, or mere spacing. With exactly as
// many lines as rows, each line is a row. With more lines, there are two readings: the first lines are the rows and
// only blank ones follow, or the rows are the lines that are not empty. If both readings fit and an empty line comes
// before a piece, they give different boards, so the file is refused.
func readBoard(s *text.Scanner, c *puzzle.Case, width, height int) error {
	start := s.Mark()
	if len(s.Rest()) > width*height {
		c.Grid.Reset(width, height)
		if alphabet.ReadClean(s, &c.Grid, 0) == height && len(s.Rest()) > 0 && text.IsDigit(s.Rest()[0]) {
			return nil
		}
		s.Rewind(start)
	}

	header := s.Line()
	block, err := surveyBlock(s, c.Number, width)
	if err != nil {
		return err
	}
	skipEmpty, err := block.chooseReading(header, c.Number, height)
	if err != nil {
		return err
	}
	end := s.Mark()
	s.Rewind(start)
	c.Grid.Reset(width, height)
	s.Spend(len(c.Grid.Bits))
	for y := 0; y < height; {
		line, ok := s.Next()
		if !ok {
			return s.Err()
		}
		if len(line) == 0 && skipEmpty {
			s.BlankLine(s.Line())
			continue
		}
		noteRow(s, line, scanRow(s, line, width, &c.Grid, y), width)
		y++
	}
	if s.Mark() != end {
		s.BlankLine(s.Line() + 1)
	}
	s.Rewind(end)
	return nil
}

// noteRow notes the deviations of the row read last.
func noteRow(s *text.Scanner, line []byte, row scannedRow, width int) {
	if row.odd < len(line) && s.Obeys(text.Characters) {
		s.Deviate(text.Characters, s.Line(), row.odd+1, "found "+text.Character(line[row.odd:])+" in a board, expected X or a space")
	}
	if row.squares < width {
		s.SawShortRow(line)
	}
	if row.end < len(line) {
		s.Stray(line, row.end, "at the end of the row")
	} else if row.squares < width && s.Obeys(text.Spacing) {
		s.Deviate(text.Spacing, s.Line(), row.squares+1, fmt.Sprintf("found a row with %d of its %s", row.squares, text.Count(width, "character")))
	}
}

// A block summarises the lines that may be a board's rows. firstEmpty, lastFilled and lastPiece are line numbers
// within the block, from 1, or 0 for none.
type block struct {
	lines      int
	nonEmpty   int
	firstEmpty int
	lastFilled int // the last line that is not blank
	lastPiece  int
	next       []byte // the line of numbers that ends the block, or nil
}

func surveyBlock(s *text.Scanner, number, width int) (block, error) {
	var b block
	for {
		before := s.Mark()
		line, ok := s.Next()
		if !ok {
			return b, nil
		}
		indent := s.Indent(line)
		if opensWithNumber(line[indent:]) {
			s.Rewind(before)
			b.next = line
			return b, nil
		}
		b.lines++
		row := scanRow(s, line, width, nil, 0)
		if row.stop < len(line) {
			return b, rowError(s.Line(), line, row, number, width)
		}
		if row.squares < width && s.Cut() {
			return b, text.Errorf(s.Line(), row.squares+1, "row %d has %d of %d characters; is the file cut short?",
				b.lines, row.squares, width)
		}
		if len(line) > 0 {
			b.nonEmpty++
		} else if b.firstEmpty == 0 {
			b.firstEmpty = b.lines
		}
		if indent < len(line) {
			b.lastFilled = b.lines
		}
		if row.hasPiece {
			b.lastPiece = b.lines
		}
	}
}

func opensWithNumber(b []byte) bool {
	if len(b) > 1 && (b[0] == '-' || b[0] == '+') {
		b = b[1:]
	}
	return len(b) > 0 && text.IsDigit(b[0])
}

// chooseReading reports whether the block's empty lines are spacing rather than rows.
func (b *block) chooseReading(header, number, height int) (skipEmpty bool, err error) {
	firstLinesFit, nonEmptyLinesFit := b.lastFilled <= height, b.nonEmpty == height
	switch {
	case b.lines < height && b.next == nil:
		return false, text.Errorf(header+b.lines, 1, "the file ends after %d of the %s of board %d; is it cut short?",
			b.lines, text.Count(height, "row"), number)
	case b.lines < height:
		return false, text.Errorf(header+b.lines+1, 1,
			"found %s after %d of the %s of board %d; was an empty row dropped, or is the height wrong?",
			text.Quote(b.next), b.lines, text.Count(height, "row"), number)
	case firstLinesFit && nonEmptyLinesFit && b.firstEmpty > 0 && b.firstEmpty < b.lastPiece:
		return false, text.Errorf(header+b.firstEmpty, 1,
			"board %d has %d lines for %s, and this empty line may or may not be a row; remove the spare lines, or write empty squares as dots",
			number, b.lines, text.Count(height, "row"))
	case !firstLinesFit && !nonEmptyLinesFit:
		return false, text.Errorf(header+b.lastFilled, 1,
			"board %d has %d lines, %d of them not empty, expected %s; is the height wrong, or are there spare lines?",
			number, b.lines, b.nonEmpty, text.Count(height, "row"))
	}
	return !firstLinesFit, nil
}

type scannedRow struct {
	squares  int
	hasPiece bool
	// These are offsets, or the length of the line for none.
	odd  int // the first square that is neither X nor a space
	end  int // what follows the squares
	stop int // the first wrong character
}

// scanRow checks a row in any accepted form and, unless g is nil, stores it as row y.
func scanRow(s *text.Scanner, line []byte, width int, g *puzzle.Grid, y int) scannedRow {
	row := scannedRow{odd: len(line)}
	// A tab is of unknown width, so only blanks may follow it.
	for ; row.stop < len(line) && row.squares < width && line[row.stop] != '\t' && s.Spend(1); row.squares++ {
		size := 1
		switch line[row.stop] {
		case ' ':
		case '.':
			row.odd = min(row.odd, row.stop)
		case 'x':
			row.odd = min(row.odd, row.stop)
			fallthrough
		case 'X':
			row.hasPiece = true
			if g != nil {
				g.Set(row.squares, y)
			}
		default:
			if size = text.Blank(line[row.stop:]); size == 0 {
				return row
			}
			row.odd = min(row.odd, row.stop)
		}
		row.stop += size
	}
	row.end = row.stop
	if end := row.stop + s.Indent(line[row.stop:]); end == len(line) || row.squares == width {
		row.stop = end
	}
	return row
}

func rowError(lineNo int, line []byte, row scannedRow, number, width int) error {
	found, column := text.Character(line[row.stop:]), text.Column(line, row.stop)
	switch {
	case row.squares == width:
		return text.Errorf(lineNo, column, "found %s past the %s of board %d; is the row indented, or the width wrong?",
			found, text.Count(width, "column"), number)
	case line[row.stop] == '\t':
		return text.Errorf(lineNo, column, "found a tab in a row of board %d, expected X or a space; did an editor turn spaces into tabs?", number)
	}
	return text.Errorf(lineNo, column, "found %s in a row of board %d, expected X for a piece, or a space or dot for an empty square", found, number)
}
