package text

import "bytes"

// A collapse collects signs that each run of spaces has become one space, as in text copied from a web page, which
// moves a board's pieces. There are two signs: a short row that ends in a space, and an endpoint on an empty square.
// Both are required, since either alone also fits a file that an editor has stripped or padded.
type collapse struct {
	rowLine, rowColumn int // the end of the first short row that still ends in a space
	endpointLine       int // the line of the first endpoint on an empty square
	refuted            bool
}

// SawShortRow notes that the line read last is a row with fewer squares than its grid is wide.
func (s *Scanner) SawShortRow(line []byte) {
	if c := &s.collapse; c.rowLine == 0 && endsInSpace(line) {
		c.rowLine, c.rowColumn = s.Line(), Column(line, len(line)-1)
	}
}

// SawEmptyEndpoint notes that the line read last names an empty square. It ignores a line that ends in a space: the
// file is then padded, so a space at the end of a row means nothing.
func (s *Scanner) SawEmptyEndpoint(line []byte) {
	if c := &s.collapse; c.endpointLine == 0 && !endsInSpace(line) {
		c.endpointLine = s.Line()
	}
}

func endsInSpace(line []byte) bool { return len(line) > 0 && line[len(line)-1] == ' ' }

// CheckSpaces returns an error if the text has shown both signs of a collapse, and nowhere has two spaces in a row.
func (s *Scanner) CheckSpaces() error {
	c := &s.collapse
	if c.rowLine == 0 || c.endpointLine == 0 || c.refuted {
		return nil
	}
	if c.refuted = bytes.Contains(s.data, []byte("  ")); c.refuted {
		return nil
	}
	return Errorf(c.rowLine, c.rowColumn, "this row is short but ends in a space, and line %d names an empty square; "+
		"were runs of spaces collapsed, as by a web page? Get the file itself, or write empty squares as dots", c.endpointLine)
}
