package text

import "bytes"

// A collapse gathers the signs that each run of spaces has become one space, as in text that is copied from a web page.
// The pieces of a board have then moved. Any one sign also fits a file that an editor has stripped or padded.
type collapse struct {
	rowLine, rowColumn int // the end of the first short row that still ends in a space
	endpointLine       int // of the first endpoint on an empty square
	refuted            bool
}

// SawShortRow notes that the line read last is a row with fewer squares than its grid is wide.
func (s *Scanner) SawShortRow(line []byte) {
	if c := &s.collapse; c.rowLine == 0 && endsInSpace(line) {
		c.rowLine, c.rowColumn = s.Line(), Column(line, len(line)-1)
	}
}

// SawEmptyEndpoint notes that the line read last names an empty square. If that line is padded, so are the rows, and their ends tell nothing.
func (s *Scanner) SawEmptyEndpoint(line []byte) {
	if c := &s.collapse; c.endpointLine == 0 && !endsInSpace(line) {
		c.endpointLine = s.Line()
	}
}

func endsInSpace(line []byte) bool { return len(line) > 0 && line[len(line)-1] == ' ' }

// CheckSpaces refuses a text that has shown both signs, and has no two spaces in a row anywhere.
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
