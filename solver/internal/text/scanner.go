package text

import (
	"bytes"
	"context"
)

// pollBytes is how many bytes are read between checks of the context.
const pollBytes = 1 << 16

// A Scanner returns the lines of decoded text. A line ends with LF, CRLF or CR.
//
// When its context ends, a Scanner acts as if the text ended, so that parsers need no checks of their own. Its creator
// must therefore check Err before using the result or the error of a parse.
type Scanner struct {
	ctx      context.Context
	data     []byte
	at       Mark
	unpolled int
	err      error
	warnings
	deviations
	collapse collapse
}

// A Mark is a place between two lines.
type Mark struct{ offset, line int }

// NewScanner returns a Scanner at the start of data, which Decode returned.
func NewScanner(ctx context.Context, data []byte) Scanner {
	return Scanner{ctx: ctx, data: data}
}

// Trial returns a Scanner at the same place, without the warnings and deviations so far. It is for a tentative parse
// that may be thrown away.
func (s *Scanner) Trial() Scanner { return Scanner{ctx: s.ctx, data: s.data, at: s.at, err: s.err} }

// Err returns the context's error if the Scanner stopped because of it.
func (s *Scanner) Err() error { return s.err }

// Line returns the number of the line read last.
func (s *Scanner) Line() int { return s.at.line }

// Mark returns the current place, for Rewind.
func (s *Scanner) Mark() Mark { return s.at }

// Rewind goes back to m.
func (s *Scanner) Rewind(m Mark) { s.at = m }

// Text returns the whole text, read or not.
func (s *Scanner) Text() []byte { return s.data }

// Rest returns the text not yet read.
func (s *Scanner) Rest() []byte {
	if s.err != nil {
		return nil
	}
	return s.data[s.at.offset:]
}

// Skip advances by size bytes of Rest, which hold the given number of lines.
func (s *Scanner) Skip(size, lines int) {
	s.at.offset += size
	s.at.line += lines
	s.Spend(size)
}

// Spend counts size bytes of work, and checks the context every pollBytes. It returns false once the context has ended.
func (s *Scanner) Spend(size int) bool {
	if s.unpolled += size; s.unpolled >= pollBytes {
		s.unpolled, s.err = 0, s.ctx.Err()
	}
	return s.err == nil
}

// Next returns the next line without its end, or false at the end of the text.
func (s *Scanner) Next() ([]byte, bool) {
	rest := s.Rest()
	if len(rest) == 0 {
		return nil, false
	}
	// Search a small window at a time. Otherwise, in a file with CR line ends, each line would search the whole file
	// for LF.
	const windowSize = 256
	length := 0
	for length < len(rest) && LineEnd(rest[length:]) == 0 {
		window := rest[length:min(length+windowSize, len(rest))]
		if i := bytes.IndexByte(window, '\n'); i >= 0 {
			window = window[:i]
		}
		if i := bytes.IndexByte(window, '\r'); i >= 0 {
			window = window[:i]
		}
		length += len(window)
		if !s.Spend(len(window)) {
			return nil, false
		}
	}
	if length < len(rest) && rest[length] == '\r' {
		s.sawCR = true
	}
	s.Skip(length+LineEnd(rest[length:]), 1)
	return rest[:length], true
}

// NextFilled returns the next line that is not blank.
func (s *Scanner) NextFilled() ([]byte, bool) {
	for {
		line, ok := s.Next()
		if !ok || s.Indent(line) < len(line) {
			return line, ok
		}
	}
}

// TakeFilled is NextFilled, and also notes skipped blank lines as a deviation. It is for a caller that will not rewind.
func (s *Scanner) TakeFilled() ([]byte, bool) {
	next := s.Line() + 1
	line, ok := s.NextFilled()
	if s.Line() > next || !ok && s.Line() == next {
		s.BlankLine(next)
	}
	return line, ok
}

// Cut reports whether all of the text has been read, and its last line has no line end.
func (s *Scanner) Cut() bool {
	return len(s.Rest()) == 0 && len(s.data) > 0 && LineEnd(s.data[len(s.data)-1:]) == 0
}

// Indent returns the size in bytes of the blanks at the start of line.
func (s *Scanner) Indent(line []byte) int {
	for i := 0; ; {
		size := Blank(line[i:])
		if size == 0 || !s.Spend(size) {
			return i
		}
		i += size
	}
}

// LineEnd returns the size of the line end at the start of b, or 0.
func LineEnd(b []byte) int {
	switch {
	case len(b) == 0:
		return 0
	case b[0] == '\n':
		return 1
	case b[0] != '\r':
		return 0
	case len(b) > 1 && b[1] == '\n':
		return 2
	}
	return 1
}

// Blank returns the size of the space, tab or no-break space at the start of b, or 0. The no-break space may be in
// UTF-8 or Latin-1.
func Blank(b []byte) int {
	switch {
	case len(b) == 0:
		return 0
	case b[0] == ' ' || b[0] == '\t' || b[0] == 0xA0:
		return 1
	case b[0] == 0xC2 && len(b) > 1 && b[1] == 0xA0:
		return 2
	}
	return 0
}
