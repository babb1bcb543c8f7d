package text

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A Code is one way to depart from the contest's format.
type Code uint8

// The codes, in the order in which a file's deviations are listed.
const (
	Size Code = iota
	Encoding
	LineEnds
	Spacing
	Characters
	Frame
	Endpoint
	AnswerFormat
)

func (c Code) String() string {
	return [...]string{"size", "encoding", "line-ends", "spacing", "characters", "frame", "endpoint", "answer-format"}[c]
}

// A Deviation is the first place where a file departs from the contest's format in one way.
type Deviation struct {
	Code         string
	Line, Column int
	Message      string
}

// String returns "code: line:column: message".
func (d Deviation) String() string {
	return fmt.Sprintf("%s: %d:%d: %s", d.Code, d.Line, d.Column, d.Message)
}

// deviations keeps the first deviation of each code. Parsers note them only on their slow paths, and only for lines
// that they consume, so a clean file costs almost nothing.
type deviations struct {
	noted uint8 // a bit for each code
	list  []Deviation
	sawCR bool
}

// Obeys reports whether no deviation of this code has been noted yet. Callers use it to avoid building a message that
// would be dropped.
func (d *deviations) Obeys(code Code) bool { return d.noted&(1<<code) == 0 }

// Deviate notes a deviation, unless there is an earlier one of its code.
func (d *deviations) Deviate(code Code, line, column int, message string) {
	if d.Obeys(code) {
		at := bits.OnesCount8(d.noted & (1<<code - 1))
		d.list = slices.Insert(d.list, at, Deviation{code.String(), line, column, message})
		d.noted |= 1 << code
	}
}

// IgnoreDeviations turns off the noting of deviations, to save work for a caller that does not need them.
func (d *deviations) IgnoreDeviations() { d.noted |= ^d.noted }

// SawCR notes that a line passed over with Skip ends with CR or CRLF.
func (d *deviations) SawCR() { d.sawCR = true }

// BlankLine notes that a line is blank and need not be there.
func (d *deviations) BlankLine(line int) { d.Deviate(Spacing, line, 1, "found a blank line") }

// Stray notes a spacing deviation for the blank or separator at offset in the line read last.
func (s *Scanner) Stray(line []byte, offset int, where string) {
	if s.Obeys(Spacing) {
		s.Deviate(Spacing, s.Line(), Column(line, offset), "found "+Character(line[offset:])+" "+where)
	}
}

// Spotless reports whether a text that was read to its end has no deviation. It need not scan the bytes, because
// parsers note something for every byte outside ASCII that they pass.
func (s *Scanner) Spotless() bool { return s.noted == 0 && !s.sawCR && !s.Cut() }

// Deviations returns the noted deviations, plus those of line ends and encoding, which it scans the bytes for. whole is
// the text including any padding that decoding removed.
func (s *Scanner) Deviations(whole []byte) []Deviation {
	if at := bytes.IndexByte(whole, '\r'); at >= 0 {
		line, column := Position(whole, at)
		s.Deviate(LineEnds, line, column, "found "+LineEndName(whole[at:])+", expected LF")
	} else if !bytes.HasSuffix(s.data, []byte("\n")) && !bytes.HasSuffix(whole, []byte("\n")) {
		line, column := Position(s.data, len(s.data))
		s.Deviate(LineEnds, line, column, "the last line has no newline")
	}
	if at := slices.IndexFunc(whole, func(c byte) bool { return c >= utf8.RuneSelf || c == ctrlZ }); at >= 0 {
		line, column := Position(whole, at)
		s.Deviate(Encoding, line, column, "found "+Character(whole[at:])+", expected plain ASCII")
	}
	return s.list
}

// LineEndName returns the name of the line end at the start of b.
func LineEndName(b []byte) string {
	switch {
	case b[0] == '\n':
		return "LF"
	case LineEnd(b) == 2:
		return "CRLF"
	}
	return "CR"
}

// Position returns the line and the column of the byte at offset in a text.
func Position(data []byte, offset int) (line, column int) {
	before := data[:offset]
	ends := bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	return ends + 1, utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:]) + 1
}
